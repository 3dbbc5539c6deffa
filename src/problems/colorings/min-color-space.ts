import type { Point } from '../../core/job.js';
import { shuffledPoint } from '../../core/shuffle.js';
import type { Incumbent } from '../../jobs/score.js';
import { type ColoringPlan, ColoringSpace } from './coloring-space.js';

/**
 * Enough colorings to hold one with the fewest colors, for `find` and `best`. Vertices ranked past the hard
 * ones have too few earlier neighbors to need a new color, so they come last and take the first that is free.
 * The hard ones may fall into parts that do not touch. Within each part, a new color is always the next one.
 */
export class MinColorSpace<Solution> extends ColoringSpace<Solution> {
  private readonly hard: number;
  private readonly incumbent: Incumbent;
  /** By level: the colors that the current part has used, and whether a part starts here and is searched whole. */
  private readonly usedInPart = new Int32Array(this.vertices.length + 1);
  private readonly startsPart = new Uint8Array(this.vertices.length + 1);
  /** Everything passed over so far had at least this many colors. */
  private ceiling = this.plan.colors + 1;
  /** No coloring has fewer. */
  private floor = this.plan.clique.length;

  constructor(plan: ColoringPlan<Solution>, hard: number, incumbent: Incumbent) {
    super(plan);
    this.hard = hard;
    this.incumbent = incumbent;
  }

  override expand(exhaustive: boolean): number {
    const expanded = super.expand(exhaustive);
    const { depth } = this;
    if (expanded < 0) this.ceiling = Math.min(this.ceiling, this.colorsUsed);
    if (depth >= this.hard) return Math.min(expanded, 1);
    if (this.saturations[this.vertices[depth]] === 0) {
      this.usedInPart[depth] = 0;
      this.startsPart[depth] = Number(exhaustive);
    }
    return Math.min(expanded, this.usedInPart[depth] + 1);
  }

  override enter(index: number): boolean {
    const { depth } = this;
    let color = index;
    if (depth >= this.hard) while (this.sees(this.vertices[depth], color)) color++;
    if (this.floor > this.plan.colors || !super.enter(color)) return false;
    this.usedInPart[depth + 1] = Math.max(this.usedInPart[depth], color + 1);
    this.startsPart[depth + 1] = 0;
    return true;
  }

  /** If the parts before this one were not to blame, then recoloring them cannot help. */
  override leave(): void {
    if (this.incumbent.score < this.ceiling) this.ceiling = this.incumbent.score;
    if (this.startsPart[this.depth] === 1 && this.colorsUsed < this.ceiling)
      this.floor = Math.max(this.floor, this.ceiling);
    super.leave();
  }

  override bound(): number {
    return Math.max(this.colorsUsed, this.floor);
  }

  /** From the root, goes down to a solution that has no more colors than this coloring. Returns its point. */
  descendTo(coloring: readonly number[], seed: number | undefined): Point {
    const [path, widths]: number[][] = [[], []];
    const renamed = new Map<number, number>();
    for (let width = this.expand(false); width >= 0; width = this.expand(false)) {
      widths.push(width);
      const vertex = this.vertices[this.depth];
      if (this.saturations[vertex] === 0) renamed.clear();
      if (!renamed.has(coloring[vertex])) renamed.set(coloring[vertex], renamed.size);
      path.push(this.depth < this.hard ? (renamed.get(coloring[vertex]) as number) : 0);
      this.enter(path[path.length - 1]);
    }
    return shuffledPoint(path, widths, seed);
  }

  protected override urgency(vertex: number): number {
    return this.ranks[vertex] < this.hard ? super.urgency(vertex) : 0;
  }
}
