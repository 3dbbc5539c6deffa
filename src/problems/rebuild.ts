import type { Recipe } from '../core/protocol.js';
import type { Restriction } from '../core/question.js';
import { numberedModel } from '../model/tree.js';
import type { Problem } from '../verbs/problem.js';
import * as problems from './index.js';
import { packedTours } from './tours/index.js';

type Factory = (...args: readonly unknown[]) => Problem<unknown> | Promise<Problem<unknown>>;

const FACTORIES = { ...problems, numberedModel, packedTours } as unknown as Record<string, Factory>;

const TAKING_CODE = ['backtrack', 'problem', 'tree', 'Model', 'fromModule'];

/** Whether a factory is built in, and takes nothing but data. */
export const isPlainFactory = (name: string): boolean =>
  Object.hasOwn(FACTORIES, name) && !TAKING_CODE.includes(name);

/** Makes a problem again from its recipe. Only a module takes a promise. */
export function rebuild({ factory, args }: Recipe<unknown>): ReturnType<Factory> {
  if (factory !== 'fromModule' || args[2] === undefined) return FACTORIES[factory](...args);
  return problems
    .fromModule(args[0] as string, args[1])
    .then((model) => model.narrow?.(args[2] as Restriction) as Problem<unknown>);
}
