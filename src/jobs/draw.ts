// Fair draws from any tree: count its solutions, draw their ranks, and walk to those.
import { type Drawing, type Effort, nodesLeft } from '../core/effort.js';
import { InputError } from '../core/errors.js';
import type { FairRandom } from '../core/fair-random.js';
import { EVERYTHING, type Job, type Task } from '../core/job.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Steps } from '../core/steps.js';
import { KeyedCount } from './keyed-count.js';
import { SLICE_MS, visitSolutions } from './visit.js';

/** For a tree in which a solved node stands for several solutions. */
export interface Variants<Node, Solution> {
  countAt(space: Space<Node>): bigint;
  /** The one of them with this rank. */
  pick(space: Space<Node>, rank: bigint): Solution;
}

/** A count that is made a stretch at a time. */
export class Tally {
  private readonly job: Job<unknown>;
  private task: Task | null = EVERYTHING;
  private units = 0n;

  constructor(job: Job<unknown>) {
    this.job = job;
  }

  total(): bigint {
    return this.units / (this.job.unitsPerSolution ?? 1n);
  }

  /** Counts for up to so many more nodes. Returns whether it has ended. */
  *goOn(effort: Effort, nodes: number): Steps<boolean> {
    for (const stopAt = effort.nodes + nodes; this.task && effort.nodes < stopAt; ) {
      const allowed = Math.min(nodesLeft(effort), stopAt - effort.nodes);
      const outcome = this.job.run(this.task, { ms: SLICE_MS, nodes: allowed, solutions: Infinity });
      effort.nodes += outcome.nodes;
      this.units += outcome.count;
      this.task = outcome.reached && { from: outcome.reached, to: null };
      if (this.task) yield;
    }
    return !this.task;
  }
}

export function* drawRanks(random: FairRandom, total: bigint, draws: number): Steps<bigint[]> {
  const ranks: bigint[] = [];
  while (total > 0n && ranks.length < draws) if (ranks.push(random.bigBelow(total)) % 1024 === 0) yield;
  return ranks;
}

/** Skips each subtree whose count is known, unless a wanted rank lies in it. */
class Unranking<Solution> extends KeyedCount<Solution> {
  /** How many solutions lie before the next one that is wanted. */
  gap = 0n;

  skipped(): bigint | undefined {
    return this.bulk();
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    const wrapped = super.wrap(space);
    if (this.keyed) this.keyed.maySkip = (count) => count <= this.gap;
    return wrapped;
  }
}

/** `counter` is any job that counts the same solutions. */
export function* drawByWalk<Node, Solution = Node>(
  tree: Tree<Node>,
  counter: Job<unknown>,
  drawing: Drawing,
  variants?: Variants<Node, Solution>,
): Steps<Solution[]> {
  const count = new Tally(counter);
  yield* count.goOn(drawing, Infinity);
  return yield* drawRanked(tree, count.total(), drawing, drawing.draws, variants);
}

/** For a tree whose count is known. */
export function* drawRanked<Node, Solution = Node>(
  tree: Tree<Node>,
  total: bigint,
  drawing: Drawing,
  draws: number,
  variants: Variants<Node, Solution> = {
    countAt: () => 1n,
    pick: (space) => space.solution() as unknown as Solution,
  },
): Steps<Solution[]> {
  const ranks = yield* drawRanks(drawing.random, total, draws);
  if (ranks.length === 0) return [];
  const order = [...ranks.keys()].sort((a, b) => (ranks[a] < ranks[b] ? -1 : Number(ranks[a] > ranks[b])));
  const drawn = new Array<Solution>(ranks.length);
  const walk = new Unranking(tree, drawing.question);
  let next = 0;
  walk.gap = ranks[order[0]];
  yield* visitSolutions(walk, drawing, (space) => {
    const size = walk.skipped() ?? variants.countAt(space);
    while (walk.gap < size) {
      drawn[order[next]] = variants.pick(space, walk.gap);
      if (++next === order.length) return false;
      walk.gap += ranks[order[next]] - ranks[order[next - 1]];
    }
    walk.gap -= size;
    return true;
  });
  if (next < order.length)
    throw new InputError(
      'the problem had fewer solutions when it was searched again: its callbacks must depend only on the state',
    );
  return drawn;
}
