import { depthError, misplacedError } from './errors.js';
import type { Point, Task } from './job.js';
import { BUSY, childCount, type Space } from './protocol.js';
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
 * The one search loop: walks a task's stretch of a space, depth first, with an explicit stack.
 *
 * Between calls the space stands at a node `depth` levels down. For each level up to there,
 * `widths` holds the node's number of children and `nexts` its first untried child, so the path
 * runs through child `nexts[level] - 1`. The task's end lies below the node at level `floor`, which
 * is never left, and whose children are tried only up to `floorEnd`.
 */
export class Cursor<Solution> {
  readonly hotMethods: readonly string[] = ['loop'];
  /** Called each time that the steps taken have doubled. */
  onMilestone: (steps: number) => void = () => {};
  private nextMilestone = 1;
  readonly space: Space<Solution>;
  /** Children entered, not counting the way back to the start of the task. */
  nodes = 0;
  /** Children tried: entered or refused. */
  steps = 0;
  depth = 0;
  private readonly maxDepth: number;
  private widths = new Int32Array(0);
  private nexts = new Int32Array(0);
  private floor = 0;
  private floorEnd = 0;
  private to: Point = BEYOND_EVERY_CHILD;
  private rootIsPending = true;

  /** Starts at the root of a fresh space, with the whole tree to walk. */
  constructor(space: Space<Solution>, maxDepth: number) {
    this.space = space;
    this.maxDepth = maxDepth;
    this.grow();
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
      this.onMilestone(this.steps);
    }
    if (!this.space.allowPauses) return this.loop(budget);
    // The loop records its place only when it returns, so a space that may throw is given one step at a time.
    let halt: Halt | typeof BUSY = this.loop(0);
    const step = (): Halt => this.loop(1);
    for (let left = budget; left > 0 && halt === 'paused'; left--) halt = unlessBusy(step);
    return halt === BUSY ? 'busy' : halt;
  }

  /** Uses nothing from this module, so that it can be copied: see specialize.ts. */
  private loop(budget: number): Halt {
    const { space } = this;
    let { depth, widths, nexts } = this;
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
      if (depth === nexts.length) {
        this.grow();
        ({ widths, nexts } = this);
      }
      index = 0;
      end = widths[depth] = expanded < 0 ? ~expanded : expanded;
      if (holdsTheEnd) end = this.setFloor(depth);
      if (expanded < 0) {
        halt = 'solution';
        break;
      }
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
    const { widths, nexts } = this;
    if (nexts.length > this.maxDepth) throw depthError(this.maxDepth);
    const levels = Math.min(2 * nexts.length + 64, this.maxDepth + 1);
    this.widths = new Int32Array(levels);
    this.nexts = new Int32Array(levels);
    this.widths.set(widths);
    this.nexts.set(nexts);
  }
}
