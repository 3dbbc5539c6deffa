import { offer } from '../../core/job.js';
import type { Offers, Tree } from '../../core/protocol.js';
import { Deepening } from '../../jobs/deepening.js';
import { KeyedFind } from '../../jobs/keyed-search.js';

/** A search that can have neither a key nor a bound gets none, and so pays nothing. */
export function withOffers<Solution>(
  tree: Tree<Solution>,
  mayHaveKey: boolean,
  mayHaveBound: boolean,
): Tree<Solution> {
  if (!mayHaveKey && !mayHaveBound) return tree;
  const offers: Offers<Solution> = {
    find: (question) => (mayHaveKey ? [offer(new KeyedFind(tree, question))] : []),
    best: (question) => [offer(new Deepening(tree, question))],
  };
  return Object.assign(tree, { offers });
}
