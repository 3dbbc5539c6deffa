// Colorings that differ only in the names of their colors are searched once, as a partition of the vertices into classes.
import type { Drawing, Effort, Ranking } from '../../core/effort.js';
import { openedBy, type Space, type Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import type { Lazy, Steps } from '../../core/steps.js';
import { Walk } from '../../core/walk.js';
import { drawByWalk } from '../../jobs/draw.js';
import { rankByWalk } from '../../jobs/rank.js';
import { type ColoringDecoder, type ColoringPlan, ColoringSpace, NUMBERED } from './coloring-space.js';

/** A new color is always the next one. */
class PartitionSpace extends ColoringSpace<number[]> {
  override expand(exhaustive: boolean): number {
    return Math.min(super.expand(exhaustive), this.colorsUsed + 1);
  }
}

/** Counts each partition once, times the ways to name its classes. */
class PartitionCount extends Walk<number[]> {
  private readonly namingsOf: (space: Space<unknown>) => bigint;

  constructor(tree: Tree<number[]>, question: Question, namingsOf: (space: Space<unknown>) => bigint) {
    super(tree, question);
    this.namingsOf = namingsOf;
  }

  protected override countsInBulk(): boolean {
    return true;
  }

  protected override bulk(): bigint {
    return this.namingsOf(this.last?.space as Space<unknown>);
  }

  protected override weightOf(space: Space<unknown>): number {
    return Number(this.namingsOf(space));
  }
}

export class Partitions<Solution> {
  private readonly tree: Tree<number[]>;
  private readonly decoder: ColoringDecoder<Solution>;
  private readonly colors: number;
  /** By the number of classes. */
  private readonly namings: bigint[] = [1n];

  constructor(plan: Lazy<ColoringPlan<unknown>>, decoder: ColoringDecoder<Solution>, colors: number) {
    function* openInSteps(): Steps<Space<number[]>> {
      return new PartitionSpace({ ...(yield* plan.inSteps()), decoder: NUMBERED });
    }
    this.tree = { scheme: 'colorings/partitions/1', goal: 'minimize', ...openedBy(openInSteps) };
    this.decoder = decoder;
    this.colors = colors;
  }

  counter(question: Question): Walk<number[]> {
    return new PartitionCount(this.tree, question, (space) => this.namingsOf(space.cost?.() as number));
  }

  draw(drawing: Drawing): Steps<Solution[]> {
    return drawByWalk(this.tree, this.counter(drawing.question), drawing, {
      countAt: (space) => this.namingsOf(space.cost?.() as number),
      pick: (space, rank) => this.named(space.solution(), space.cost?.() as number, rank),
    });
  }

  *rank(effort: Effort): Ranking<Solution> {
    for (const item of rankByWalk(this.tree, effort)) {
      if (!item) yield;
      for (let rank = 0n; item && rank < this.namingsOf(item.cost); rank++)
        yield { solution: this.named(item.solution, item.cost, rank), cost: item.cost };
    }
  }

  private namingsOf(classes: number): bigint {
    const { namings, colors } = this;
    for (let known = namings.length - 1; known < classes; known++)
      namings.push(namings[known] * BigInt(colors - known));
    return namings[classes];
  }

  /** The digits of the rank say which swaps of a shuffle give the classes their colors. */
  private named(classOf: readonly number[], classes: number, rank: bigint): Solution {
    const swapped = new Map<number, number>();
    let rest = rank;
    const names = Array.from({ length: classes }, (_, place) => {
      const left = BigInt(this.colors - place);
      const other = place + Number(rest % left);
      const name = swapped.get(other) ?? other;
      swapped.set(other, swapped.get(place) ?? place);
      rest /= left;
      return name;
    });
    return this.decoder.solution(classOf.map((own) => names[own]));
  }
}
