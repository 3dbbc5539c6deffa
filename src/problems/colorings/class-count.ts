import type { Space } from '../../core/protocol.js';
import { openedBy } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import type { Lazy, Steps } from '../../core/steps.js';
import { Walk } from '../../core/walk.js';
import { type ColoringPlan, ColoringSpace } from './coloring-space.js';

/** One coloring of each set that differ only in the colors' names: a new color is always the next one. */
class PartitionSpace<Solution> extends ColoringSpace<Solution> {
  override expand(exhaustive: boolean): number {
    return Math.min(super.expand(exhaustive), this.colorsUsed + 1);
  }
}

/** Counts each partition of the vertices once, times the ways to name its classes. */
export class ClassCount<Solution> extends Walk<Solution> {
  private readonly colors: number;
  private readonly namings: bigint[] = [1n];

  constructor(plan: Lazy<ColoringPlan<Solution>>, colors: number, question: Question) {
    const openInSteps = function* (): Steps<Space<Solution>> {
      return new PartitionSpace(yield* plan.inSteps());
    };
    super({ scheme: 'colorings/partitions/1', ...openedBy(openInSteps) }, question);
    this.colors = colors;
  }

  protected override bulk(): bigint {
    return this.namingsOf(this.last?.space as Space<Solution>);
  }

  protected override weightOf(space: Space<Solution>): number {
    return Number(this.namingsOf(space));
  }

  private namingsOf(space: Space<Solution>): bigint {
    const { namings, colors } = this;
    const classes = space.cost?.() as number;
    for (let known = namings.length - 1; known < classes; known++)
      namings.push(namings[known] * BigInt(colors - known));
    return namings[classes];
  }
}
