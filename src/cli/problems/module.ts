import { InputError } from '../../core/errors.js';
import { toJson } from '../output.js';
import type { Subject } from '../subject.js';

export const isModulePath = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);

function readParams(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new InputError(`--params must be JSON, such as '{"n": 8}': ${(error as Error).message}`);
  }
}

export async function loadModule(path: string, params: string | undefined): Promise<Subject> {
  const { fromModule, moduleAt } = await import('../../problems/custom/from-module.js');
  const given = params === undefined ? undefined : readParams(params);
  const problem = await fromModule(path, given);
  const { render, picture } = (await moduleAt(path)).exports;
  return {
    problem,
    picture: typeof picture === 'function' ? (state) => picture(state, given ?? {}) : undefined,
    isPlainData: typeof render !== 'function',
    mayColor: typeof render === 'function',
    render(solution: unknown): string {
      const shown = typeof render === 'function' ? render(solution) : solution;
      return `${typeof shown === 'string' ? shown : toJson(shown)}\n`;
    },
  };
}
