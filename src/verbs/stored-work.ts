// Only work that earlier releases stored needs what is here.
//
// Release 0.1 wrote a fingerprint's sampled part alone, for every problem. Release 0.2 added the data part, wrote both for
// shards and queues, and knew no identity.
import type { Tree } from '../core/protocol.js';
import type { Steps } from '../core/steps.js';
import {
  agree,
  fingerprintOf,
  identityPartOf,
  isIdentified,
  sampledPart,
  sampledPartOf,
} from './fingerprint.js';

/** The tree that some stored work is for. */
export const treeFor = <Solution>(tree: Tree<Solution>, stored: string): Tree<Solution> =>
  tree.former && identityPartOf(stored) === undefined ? tree.former() : tree;

/** The tree's fingerprint, with a sampled part if the stored one has it. */
const comparableTo = (stored: string, tree: Tree<unknown>, verb: string): Steps<string> =>
  (sampledPartOf(stored) ? withSampledPart : fingerprintOf)(tree, verb);

/** Every shard has this too, since it may be merged with one from release 0.1. */
export function* withSampledPart(tree: Tree<unknown>, verb: string): Steps<string> {
  const own = yield* fingerprintOf(tree, verb);
  return sampledPartOf(own) ? own : (yield* sampledPart(tree, verb)) + own;
}

/** The fingerprint that stored work goes on under. Undefined if its data is not the tree's. */
export function* continuedFingerprint(
  stored: string,
  tree: Tree<unknown>,
  verb: string,
): Steps<string | undefined> {
  const own = yield* comparableTo(stored, tree, verb);
  // Work that has no identity keeps its own fingerprint, since a mark would end with this process.
  if (agree(stored, own)) return identityPartOf(stored) === undefined && !isIdentified(tree) ? stored : own;
  if (verb === 'best' || !tree.unweightedRecipe) return undefined;
  // Release 0.2 read fewer weights, which matters only where they play a part.
  const unweighted = { ...tree, recipe: tree.unweightedRecipe };
  return agree(stored, yield* comparableTo(stored, unweighted, verb)) ? stored : undefined;
}

/** What stood for a search's problem in the name that releases 0.1 and 0.2 gave it on a queue. */
export const formerQueueName = (tree: Tree<unknown>, verb: string): Steps<string> => sampledPart(tree, verb);
