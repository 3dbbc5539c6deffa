import { InputError, show } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { BaseOptions } from './options.js';
import { requireTree } from './problem.js';

/** The problem that a verb's `given` and `without` leave. */
export function narrowed<Kind extends Tree<unknown>>(tree: Kind, options: BaseOptions | undefined): Kind {
  requireTree(tree);
  if (options?.given === undefined && options?.without === undefined) return tree;
  const { given, without = [] } = options;
  if (!tree.narrow || !tree.readHint)
    throw new InputError(
      `${given === undefined ? 'without' : 'given'} is for a Model, and this problem is not one`,
    );
  if (!Array.isArray(without) || !without.every((name) => typeof name === 'string'))
    throw new InputError(`without must be a list of the names of constraints, not ${show(without)}`);
  const values = tree.readHint(given, (place, part, wanted) => {
    throw new InputError(`${place ? `the given ${place}` : 'given'} is ${show(part)}, not ${wanted}`);
  });
  return tree.narrow({ given: values, without }) as Kind;
}
