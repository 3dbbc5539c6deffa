import type { Decider } from '../learning/deciders.js';
import { type Fact, factOf } from '../learning/facts.js';
import { NO_LITERAL } from '../learning/kernel/codes.js';
import type { Tour } from '../learning/propagators/tour-bound.js';
import type { Store } from '../learning/store.js';

/** Extends a tour from its first node by the cheapest arc. Times are then exact along the path, so a missed window shows early. */
export class PathDecider implements Decider {
  private readonly store: Store;
  private readonly tour: Tour;

  constructor(store: Store, tour: Tour) {
    this.store = store;
    this.tour = tour;
  }

  next(): Fact | undefined {
    const { domains, values } = this.store;
    const { next, names, costs } = this.tour;
    let from = 0;
    for (let steps = 0; domains.isFixed(next[from]); from = names.indexOf(domains.min(next[from])))
      if (++steps === next.length) return undefined;
    let [cheapest, least] = [0, Infinity];
    for (const [to, name] of names.entries()) {
      const cost = costs[from * next.length + to];
      if (cost < least && domains.has(next[from], name)) [cheapest, least] = [name, cost];
    }
    const literal = values.get(next[from], cheapest);
    return literal === NO_LITERAL ? undefined : factOf(literal);
  }
}
