// Makes a problem of the visitor's TypeScript. This runs in the worker, which has no network, and which Stop ends.
import { transform } from 'sucrase';
import { InputError } from '../../core/errors.js';
import type { Picture } from '../../core/picture.js';
import * as tremaux from '../../index.js';
import { locatedBacktrack } from '../../problems/custom/backtrack.js';
import { problemOf } from '../../problems/custom/from-module.js';
import { jsonReplacer } from '../../problems/custom/returns.js';
import type { Subject } from './subject.js';

/** What stack traces call the code. Sucrase keeps every line where it was. */
const FILE = 'your-code.ts';
const FRAME = /your-code\.ts:(\d+):/;

/** The line of the visitor's code where an error began. */
export function lineOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  const { loc } = error as { loc?: { line: number } };
  return loc?.line ?? lineOf(error.cause) ?? (Number(FRAME.exec(error.stack ?? '')?.[1]) || undefined);
}

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : String(JSON.stringify(value, jsonReplacer));

/** Finding the line of each choice takes far longer than the choice, so a count does without. */
export async function subjectFromCode(source: string, tracksLines: boolean): Promise<Subject> {
  const currentLine = (): number | undefined => lineOf(new Error());
  const library = tracksLines ? { ...tremaux, backtrack: locatedBacktrack.bind(null, currentLine) } : tremaux;
  const require = (name: string): unknown => {
    if (name !== 'tremaux') throw new InputError(`only 'tremaux' can be imported here, and not '${name}'`);
    return library;
  };
  const { code } = transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true });
  const exports: Record<string, unknown> = {};
  // biome-ignore lint/security/noGlobalEval: running the visitor's code is the purpose, and eval alone keeps its line numbers.
  globalThis.eval(`(function (require, exports) {${code}\n})\n//# sourceURL=${FILE}`)(require, exports);
  const { render = (solution: unknown): unknown => solution, picture } = exports as {
    render?(solution: unknown): unknown;
    picture?(state: unknown, params: object): Picture;
  };
  return {
    problem: await problemOf(exports.default, 'the code'),
    title: 'your own code',
    render: (solution) => asText(render(solution)),
    picture: picture && ((state) => picture(state, {})),
  };
}
