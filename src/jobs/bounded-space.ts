import { SearchError } from '../core/errors.js';
import { ForwardingSpace } from '../core/forwarding-space.js';
import { type Cutoff, childCount, type Dive, type Goal, type Space } from '../core/protocol.js';
import { type Incumbent, scoreOf, showCost } from './score.js';

/** Open work lies near the root, so deeper bounds would seldom tighten what is reported. */
const BOUNDED_LEVELS = 64;

/** Shows only solutions that improve on the incumbent. It refuses children, and so renumbers none. */
export class BoundedSpace<Solution> extends ForwardingSpace<Solution> {
  private readonly goal: Goal | undefined;
  private readonly incumbent: Incumbent;
  /** By level, near the root: the highest bound that is known for the node there, as a score. */
  private readonly floors = new Array<number>(BOUNDED_LEVELS).fill(-Infinity);
  readonly cutoff: Cutoff;
  private depth = 0;
  /** The bound of the child that was last tried, if it was asked for one. */
  latestBound: number | undefined = undefined;
  /** The cost of the node that was last expanded, if it is a solution but no improvement. */
  private passedCost: number | undefined = undefined;
  readonly dive: Space<Solution>['dive'];

  constructor(inner: Space<Solution>, goal: Goal | undefined, incumbent: Incumbent) {
    super(inner);
    this.goal = goal;
    // What lies below a node now depends on the incumbent too.
    this.key = undefined;
    this.incumbent = incumbent;
    this.cutoff = { sign: scoreOf(1, goal), incumbent, floors: this.floors, leastCut: Infinity };
    inner.heed?.(this.cutoff);
    this.dive = inner.heed && inner.dive && this.diveWithinBounds;
  }

  override expand(exhaustive: boolean): number {
    const expanded = this.inner.expand(exhaustive && this.incumbent.isShared === true);
    this.passedCost = undefined;
    if (expanded >= 0) return expanded;
    const cost = this.inner.cost?.() as number;
    if (scoreOf(cost, this.goal) >= this.incumbent.score) {
      this.passedCost = cost;
      this.cutoff.leastCut = Math.min(this.cutoff.leastCut, scoreOf(cost, this.goal));
      return childCount(expanded);
    }
    this.incumbent.score = scoreOf(cost, this.goal);
    return expanded;
  }

  override enter(index: number): boolean {
    const { inner } = this;
    const { score } = this.incumbent;
    this.latestBound = undefined;
    if (!inner.enter(index)) return false;
    if (!Number.isNaN(score)) this.latestBound = inner.bound?.();
    const floor = this.latestBound === undefined ? -Infinity : scoreOf(this.latestBound, this.goal);
    if (floor >= score && inner.bound) {
      this.cutoff.leastCut = Math.min(this.cutoff.leastCut, floor);
      inner.leave();
      return false;
    }
    if (++this.depth < BOUNDED_LEVELS) this.floors[this.depth] = Math.max(floor, this.floors[this.depth - 1]);
    return true;
  }

  override leave(): void {
    this.depth--;
    this.inner.leave();
  }

  override reason(index: number): string | undefined {
    const { latestBound, goal } = this;
    if (latestBound === undefined) return super.reason(index);
    if (!Number.isFinite(latestBound)) return 'its bound shows that no solution follows';
    return this.besideBest(
      `${goal === 'maximize' ? 'it can reach at most' : 'it must cost at least'} ${showCost(latestBound)}`,
    );
  }

  override deadEnd(): string | undefined {
    const { passedCost } = this;
    return passedCost === undefined
      ? super.deadEnd()
      : this.besideBest(`this solution comes to ${showCost(passedCost)}`);
  }

  private besideBest(clause: string): string {
    return `${clause}, and the best so far is ${showCost(scoreOf(this.incumbent.score, this.goal))}`;
  }

  private diveWithinBounds(dive: Dive, level: number): number {
    const { inner, floors } = this;
    this.depth = (inner as Required<Space<Solution>>).dive(dive, level);
    for (let below = 1; below <= this.depth && below < floors.length; below++)
      floors[below] = Math.max(floors[below], floors[below - 1]);
    if (dive.isOnSolution) this.incumbent.score = scoreOf(inner.cost?.() as number, this.goal);
    return this.depth;
  }

  /** A score that nothing is below, at or under the node of the path at this level. */
  floorAt(level: number): number {
    return this.floors[Math.min(level, BOUNDED_LEVELS - 1)];
  }

  /** Must come before the first `expand`. The search itself never asks for the root's bound, so a user's function need not have one. */
  boundRoot(): this {
    try {
      this.floors[0] = scoreOf(this.inner.bound?.() ?? scoreOf(-Infinity, this.goal), this.goal);
    } catch (error) {
      if (!(error instanceof SearchError)) throw error;
    }
    return this;
  }
}
