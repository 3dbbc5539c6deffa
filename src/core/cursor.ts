import { type DepthLimit, depthError, misplacedError } from './errors.js';
import type { Point, Task } from './job.js';
import { BUSY, childCount, type Dive, type Space } from './protocol.js';
import type { CopyOf } from './specialize.js';
import type { Steps } from './steps.js';

/** Why `advance` returned. `'paused'` means that the budget ran out, and `'busy'` that a node is taking long. */
export type Halt = 'solution' | 'paused' | 'busy' | 'done';

const BEYOND_EVERY_CHILD: Point = [2 ** 30];

function unlessBusy<Value>(action: () => Value): Value | typeof BUSY {
  try {
    return action();
  } catch (thrown) {
    if (thrown === BUSY) return BUSY;
    throw thrown;
  }
}

/**
 * The one search loop: walks a task's stretch of a space, depth first, with an explicit stack. A space that can dive
 * does all that lies below the floor by its own means, and hands its path back whenever it has to stop.
 *
 * Between calls the space stands at a node `depth` levels down. For each level up to there,
 * `widths` holds the node's number of children and `nexts` its first untried child, so the path
 * runs through child `nexts[level] - 1`. The task's end lies below the node at level `floor`, which
 * is never left, and whose children are tried only up to `floorEnd`.
 */
export class Cursor<Solution> {
  /** Called each time that the steps taken have doubled. */
  onMilestone: ((steps: number) => void) | undefined = undefined;
  private nextMilestone = 1;
  readonly space: Space<Solution>;
  /** Children entered, not counting the way back to the start of the task. */
  nodes = 0;
  /** Children tried, whether entered or refused. It may be too high, since a dive pays ahead. */
  steps = 0;
  depth = 0;
  /** How many more solutions `advance` is to go past without returning. */
  passesLeft = 0;
  private readonly limit: DepthLimit;
  private readonly widths: number[] = [0];
  private readonly nexts: number[] = [0];
  private readonly dive: Dive;
  private floor = 0;
  private floorEnd = 0;
  private to: Point = BEYOND_EVERY_CHILD;
  private rootIsPending = true;

  /** Starts at the root of a fresh space, with the whole tree to walk. */
  constructor(space: Space<Solution>, limit: DepthLimit) {
    const { widths, nexts } = this;
    this.space = space;
    this.limit = limit;
    this.dive = { floor: 0, stepsLeft: 0, passesLeft: 0, nodes: 0, isOnSolution: false, widths, nexts };
    space.allowPauses?.();
  }

  /** Goes to the start of a task. The nodes on the way come before it, so they are neither counted nor reported. */
  *startAt({ from, to }: Task): Steps<void> {
    this.rootIsPending = from.length === 0;
    for (let level = 0; level < from.length; level++) {
      const index = from[level];
      if (level === this.nexts.length) this.grow();
      this.depth = level;
      this.widths[level] = childCount(this.space.expand(false));
      if (index >= this.widths[level]) throw misplacedError();
      const isAncestor = level < from.length - 1;
      this.nexts[level] = isAncestor ? index + 1 : index;
      if (!isAncestor) break;
      let isEntered: boolean | typeof BUSY = BUSY;
      for (; isEntered === BUSY; yield) isEntered = unlessBusy(() => this.space.enter(index));
      if (!isEntered) break;
    }
    this.stopAt(to);
  }

  /** Searches until the next solution, the end of the task, or `budget` more steps. */
  advance(budget: number): Halt {
    if (this.rootIsPending && this.visitRoot()) return 'solution';
    if (this.steps >= this.nextMilestone) {
      this.nextMilestone = 2 * this.steps + 1;
      this.onMilestone?.(this.steps);
    }
    if (this.space.dive) return this.loopWithDives(budget);
    if (!this.space.allowPauses) return this.loop(budget);
    // The loop records its place only when it returns, so a space that may throw is given one step at a time.
    let halt: Halt | typeof BUSY = this.loop(0);
    const step = (): Halt => this.loop(1);
    for (let left = budget; left > 0 && halt === 'paused'; left--) halt = unlessBusy(step);
    return halt === BUSY ? 'busy' : halt;
  }

  specialize(copyOf: CopyOf): void {
    this.loop = copyOf(Cursor.prototype.loop);
    this.loopWithDives = copyOf(Cursor.prototype.loopWithDives);
  }

  /** This and `loop` use nothing from this module, so that they can be copied: see specialize.ts. */
  private loopWithDives(budget: number): Halt {
    const { dive, nexts } = this;
    for (let left = budget; ; ) {
      const { depth, floor } = this;
      if (depth === floor || depth === this.limit.levels || left <= 0) {
        const halt = this.loop(left > 0 ? 1 : 0);
        if (halt !== 'paused' || left-- <= 0) return halt;
        continue;
      }
      if (depth + 1 === nexts.length) this.grow();
      dive.floor = floor;
      dive.stepsLeft = left;
      dive.passesLeft = this.passesLeft;
      dive.nodes = 0;
      dive.isOnSolution = false;
      this.depth = (this.space as Required<Space<Solution>>).dive(dive, depth);
      this.steps += left - dive.stepsLeft;
      this.nodes += dive.nodes;
      this.passesLeft = dive.passesLeft;
      if (dive.isOnSolution) return 'solution';
      left = dive.stepsLeft;
    }
  }

  private loop(budget: number): Halt {
    const { space, widths, nexts } = this;
    let { depth } = this;
    let index = nexts[depth];
    let end = this.endAt(depth);
    let steps = 0;
    let nodes = 0;
    let halt: Halt = 'paused';

    for (;;) {
      if (index >= end) {
        if (depth === this.floor) {
          halt = 'done';
          break;
        }
        space.leave();
        index = nexts[--depth];
        end = this.endAt(depth);
        continue;
      }
      if (steps >= budget) break;
      steps++;
      if (!space.enter(index++)) continue;
      nodes++;

      const holdsTheEnd = depth === this.floor && index > this.to[depth];
      const expanded = space.expand(!holdsTheEnd);
      if (expanded === 0 && !holdsTheEnd) {
        space.leave();
        continue;
      }
      nexts[depth++] = index;
      if (depth === nexts.length) this.grow();
      index = 0;
      end = widths[depth] = expanded < 0 ? ~expanded : expanded;
      if (holdsTheEnd) end = this.setFloor(depth);
      if (expanded >= 0) continue;
      if (this.passesLeft === 0) {
        halt = 'solution';
        break;
      }
      this.passesLeft--;
    }

    nexts[depth] = index;
    this.depth = depth;
    this.steps += steps;
    this.nodes += nodes;
    return halt;
  }

  /** Moves the end of the task closer, as when the rest was given away. */
  stopAt(to: Point | null): void {
    this.to = to ?? BEYOND_EVERY_CHILD;
    let level = this.floor;
    while (level < this.depth && this.nexts[level] - 1 === this.to[level]) level++;
    this.setFloor(level);
  }

  /** The next node to try, or null if the task is done. */
  point(): Point | null {
    if (this.rootIsPending) return [];
    const level = this.deepestOpenLevel();
    return level < this.floor ? null : this.pathTo(level, this.nexts[level]);
  }

  /** The way to the node where the space stands. */
  path(): Point {
    return this.depth === 0 ? [] : this.pathTo(this.depth - 1, this.nexts[this.depth - 1] - 1);
  }

  /** The part of the tree that lies before this place, were siblings all of one size. */
  share(): number {
    let share = 0;
    let childShare = 1;
    for (let level = 0; level <= this.depth && childShare > 1e-18; level++) {
      if (this.widths[level] === 0) return this.rootIsPending ? 0 : share + childShare;
      childShare /= this.widths[level];
      share += childShare * (this.nexts[level] - (level < this.depth ? 1 : 0));
    }
    return share;
  }

  /** A point that halves what remains, or lies about `reach` ahead (as a share) if that is nearer. */
  cut(reach: number): Point | null {
    const deepest = this.deepestOpenLevel();
    let childShare = 1;
    let cutLevel = -1;
    let cutIndex = 0;
    for (let level = 0; level <= deepest; level++) {
      childShare /= this.widths[level];
      // The very next node stays on this side, so that neither part is empty.
      const first = this.nexts[level] + (level === deepest ? 1 : 0);
      const spare = this.endAt(level) - first;
      if (level < this.floor || spare <= 0) continue;
      cutLevel = level;
      cutIndex = first + Math.min(spare >> 1, Math.floor(reach / childShare));
      if (childShare <= reach) break;
    }
    return cutLevel < 0 ? null : this.pathTo(cutLevel, cutIndex);
  }

  /** All that remains of the task lies below the node of the path at this level. */
  shallowestOpenLevel(): number {
    let level = this.floor;
    while (level < this.depth && this.nexts[level] >= this.endAt(level)) level++;
    return level;
  }

  private visitRoot(): boolean {
    this.rootIsPending = false;
    const expanded = this.space.expand(this.to === BEYOND_EVERY_CHILD);
    this.widths[0] = childCount(expanded);
    this.setFloor(0);
    return expanded < 0;
  }

  private setFloor(level: number): number {
    const endIsDeeper = level < this.to.length - 1;
    this.floor = level;
    this.floorEnd = Math.min(this.widths[level], this.to[level] + (endIsDeeper ? 1 : 0));
    return this.floorEnd;
  }

  private endAt(level: number): number {
    return level === this.floor ? this.floorEnd : this.widths[level];
  }

  private deepestOpenLevel(): number {
    let level = this.depth;
    while (level >= this.floor && this.nexts[level] >= this.endAt(level)) level--;
    return level;
  }

  private pathTo(level: number, index: number): Point {
    const path = new Array<number>(level + 1);
    for (let above = 0; above < level; above++) path[above] = this.nexts[above] - 1;
    path[level] = index;
    return path;
  }

  /** The stack never has room past the depth limit, so the loop needs no check of its own. */
  private grow(): void {
    const { widths, nexts, limit } = this;
    if (nexts.length > limit.levels) throw depthError(limit);
    for (const levels = Math.min(nexts.length + 16, limit.levels + 1); nexts.length < levels; widths.push(0))
      nexts.push(0);
  }
}
