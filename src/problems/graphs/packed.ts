// A numbered network and its rules, as they cross to other threads.
import type { Recipe, Tree } from '../../core/protocol.js';
import type { Step } from './graph.js';
import type { Network } from './network.js';
import type { Rules } from './path-plan.js';

/** A network and its rules as plain data. The factories take one in place of a graph. */
export interface Packed<PackedRules> {
  readonly packed: Omit<Network, 'size'>;
  readonly rules: PackedRules;
}

export const isPacked = (graph: unknown): boolean =>
  typeof (graph as Packed<unknown>)?.packed?.kind === 'string';

export function unpack<PackedRules>(graph: unknown): [network: Network, names: number[], rules: PackedRules] {
  const { packed, rules } = graph as Packed<PackedRules>;
  const size = packed.starts.length - 1;
  return [{ ...packed, size }, [...Array(size).keys()], rules];
}

export function recipeFor<Solution>(
  factory: string,
  network: Network,
  names: readonly unknown[],
  rules: unknown,
  revive: (solution: never) => Solution,
): () => Recipe<Solution> {
  const { kind, starts, ends, edgeIds, weights } = network;
  return () => ({
    factory,
    args: [{ packed: { kind, starts, ends, edgeIds, weights }, rules }],
    names,
    revive,
  });
}

function renaming(names: readonly unknown[]): (solution: (number | Step<number>)[]) => unknown[] {
  const rename = (part: number | Step<number>): unknown =>
    typeof part === 'number' ? names[part] : { ...part, from: names[part.from], to: names[part.to] };
  return (solution) => solution.map(rename);
}

/** For paths and cycles. */
export function recipesFor(
  factory: string,
  network: Network,
  names: readonly unknown[],
  rules: Rules & { readonly maxWeight?: number },
): Pick<Tree<unknown[]>, 'recipe' | 'unweightedRecipe'> {
  const recipeOf = (weights: Float64Array): Recipe<unknown[]> =>
    recipeFor(factory, { ...network, weights }, names, rules, renaming(names))();
  return {
    recipe: () => recipeOf(network.weights),
    ...(rules.maxWeight === undefined && { unweightedRecipe: () => recipeOf(network.weights.map(() => 1)) }),
  };
}
