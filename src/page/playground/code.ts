// Makes a problem of the visitor's TypeScript. This runs in the worker, which has no network, and which Stop ends.
import { parse } from '@babel/parser';
import { transform } from 'sucrase';
import { InputError } from '../../core/errors.js';
import type { Picture } from '../../core/picture.js';
import * as tremaux from '../../index.js';
import { locatedBacktrack } from '../../problems/custom/backtrack.js';
import { problemOf } from '../../problems/custom/from-module.js';
import { nearestName } from '../../support/nearest-name.js';
import type { Figure } from '../answers/answer.js';
import { figuresOf } from '../answers/figures.js';
import { asPlainText } from '../answers/tables.js';
import type { Subject } from './subject.js';

/** What stack traces call the code. Sucrase keeps every line where it was. */
const FILE = 'your-code.ts';
const FRAME = /your-code\.ts:(\d+):/;
const VERBS = ['best', 'count', 'explain', 'find', 'ranked', 'sample', 'solutions'] as const;

/** The line of the visitor's code where an error began. */
export function lineOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  const { loc } = error as { loc?: { line: number } };
  return loc?.line ?? lineOf(error.cause) ?? (Number(FRAME.exec(error.stack ?? '')?.[1]) || undefined);
}

/** Sucrase blames the start of an arrow function for a mistake inside it, and `eval` names no line. Babel's parser names the right one. */
function compile(source: string): (require: unknown, exports: unknown) => void {
  try {
    const { code } = transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true });
    // biome-ignore lint/security/noGlobalEval: running the visitor's code is the purpose, and eval alone keeps its line numbers.
    return globalThis.eval(`(function (require, exports) {${code}\n})\n//# sourceURL=${FILE}`);
  } catch (error) {
    parse(source, { sourceType: 'module', plugins: ['typescript'] });
    throw error;
  }
}

/** Asking it for a name that it lacks is an error. Sucrase itself asks for `__esModule`. */
const strict = (library: object): object =>
  new Proxy(library, {
    get(_, name): unknown {
      if (name in library || typeof name !== 'string' || name === '__esModule')
        return Reflect.get(library, name);
      const names = Object.keys(library);
      const nearest = names[nearestName(name, names)];
      throw new InputError(`'tremaux' has no ${name}${nearest ? `: did you mean ${nearest}?` : ''}`);
    },
  });

/** Finding the line of each choice takes far longer than the choice, so only a recording does it. */
export async function subjectFromCode(source: string, tracksLines: boolean): Promise<Subject> {
  const library: Record<string, unknown> = { ...tremaux };
  if (tracksLines) library.backtrack = locatedBacktrack.bind(null, () => lineOf(new Error()));
  // A whole program, such as those in the manual, exports nothing. It stands for the first problem that it asks about.
  let firstAsked: unknown;
  for (const verb of VERBS) {
    const own = library[verb] as (...args: unknown[]) => unknown;
    library[verb] = (...args: unknown[]): unknown => {
      firstAsked ??= args[0];
      return own(...args);
    };
  }
  const require = (name: string): unknown => {
    if (name !== 'tremaux') throw new InputError(`only 'tremaux' can be imported here, and not '${name}'`);
    return strict(library);
  };
  const exports: {
    default?: unknown;
    render?(solution: unknown): unknown;
    picture?(state: unknown, params: object): Picture;
  } = {};
  compile(source)(require, exports);
  const { render, picture } = exports;
  const problem = await problemOf(exports.default ?? firstAsked, 'the code');
  const textOf = (solution: unknown): string => asPlainText(render ? render(solution) : solution);
  function draw(solution: unknown): Figure[] {
    const figures = figuresOf(problem, solution);
    return render
      ? [...figures.filter(({ kind }) => kind !== 'text'), { kind: 'text', text: textOf(solution) }]
      : figures;
  }
  return {
    problem,
    title: 'your own code',
    render: textOf,
    draw,
    picture: picture && ((state) => picture(state, {})),
  };
}
