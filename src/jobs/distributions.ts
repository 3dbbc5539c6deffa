// What the problems share in answering `marginals` and `histogram`.
import type { Effort, Histogram } from '../core/effort.js';
import type { Job } from '../core/job.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';
import type { Counted } from './diagram/diagram.js';
import { visitMarginals } from './diagram/queries.js';
import { Tally } from './draw.js';
import { visitSolutions } from './visit.js';

/** A distribution with more values than this is given up for lack of memory. */
export const MOST_VALUES = 4_000_000;
/** So many solutions can be gone through, if remembering has run out of memory. */
export const MOST_ENUMERATED = 20_000_000n;

export function addCount<Value>(counts: Map<Value, bigint>, value: Value, count: bigint): void {
  counts.set(value, (counts.get(value) ?? 0n) + count);
}

export function visitAll<Solution>(
  tree: Tree<Solution>,
  effort: Effort,
  visit: (space: Space<Solution>) => void,
): Steps<void> {
  return visitSolutions(new Walk(tree, effort.question), effort, (space) => {
    visit(space);
    return true;
  });
}

/** `isDense` says that it took about a node for each solution, so that to go through them all is as quick as any other way. */
export function* countFirst(job: Job<unknown>, effort: Effort): Steps<{ total: bigint; isDense: boolean }> {
  const [tally, { nodes }] = [new Tally(job), effort];
  yield* tally.goOn(effort, Infinity);
  return { total: tally.total(), isDense: tally.total() <= 4 * (effort.nodes - nodes) };
}

/** Sums of fractions differ in their last digits by the order of their terms, so those digits are dropped. */
export function* histogramByWalk<Solution>(
  tree: Tree<Solution>,
  effort: Effort,
  costOf: (space: Space<Solution>) => number = (space) => space.cost?.() as number,
): Steps<Histogram | 'memory'> {
  const counts: Histogram = new Map();
  yield* visitSolutions(new Walk(tree, effort.question), effort, (space) => {
    const cost = costOf(space);
    addCount(counts, Number.isInteger(cost) ? cost : Number(cost.toPrecision(14)), 1n);
    return counts.size <= MOST_VALUES;
  });
  return counts.size <= MOST_VALUES ? counts : 'memory';
}

export function histogramOf({ root, accepts }: Counted, costAt: (exponent: number) => number): Histogram {
  const histogram: Histogram = new Map();
  for (const [term, exponent] of root.counts.exponents.entries())
    if (accepts(exponent)) addCount(histogram, costAt(exponent), root.counts.counts[term]);
  return histogram;
}

/** For variables that are items: how many solutions have each. */
export function* itemCountsOf(counted: Counted, items: number): Steps<bigint[]> {
  const counts = new Array<bigint>(items).fill(0n);
  yield* visitMarginals(counted, (item, _, max, solutions) => {
    if (max === 1) counts[item] += solutions;
  });
  return counts;
}
