import { requireKnownKeys } from '../../core/errors.js';
import type { Job } from '../../core/job.js';
import { once } from '../../core/once.js';
import type { Goal, Space } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { BranchAndBound, requireGoal, scoreOf } from '../../jobs/branch-and-bound.js';
import { findWithRestarts } from '../../jobs/scouted.js';
import { type Problem, problemFrom } from '../../verbs/verbs.js';
import type { Chosen, CoverDefinition, CoverOption, DetailedOption, MultipleItem } from './definition.js';
import type { Legend } from './matrix.js';
import { openCover } from './open.js';
import { PricedSpace, type Pricing } from './priced-space.js';
import { type Prices, pricesFor } from './prices.js';
import { type Cover, readCover } from './read.js';

export type { CoverDefinition, CoverOption };

/** Up to here, insertion is quicker than a call of `sort`. */
const MOST_INSERTED = 32;

function ascending(numbers: number[]): number[] {
  if (numbers.length > MOST_INSERTED) return numbers.sort((a, b) => a - b);
  for (let next = 1; next < numbers.length; next++) {
    const value = numbers[next];
    let place = next;
    for (; place > 0 && numbers[place - 1] > value; place--) numbers[place] = numbers[place - 1];
    numbers[place] = value;
  }
  return numbers;
}

function legendOf({
  matrix: { starts, itemAt, colorAt },
  names,
  colorNames,
  data,
}: Cover): Legend<unknown[]> {
  return {
    solution(options: number[]): unknown[] {
      const chosen: unknown[] = ascending(options);
      for (let index = 0; index < chosen.length; index++) chosen[index] = data[options[index]];
      return chosen;
    },
    item: (item) => names[item],
    option(option: number): string {
      const words: string[] = [];
      for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
        words.push(names[itemAt[entry]] + (colorAt[entry] === 0 ? '' : `:${colorNames[colorAt[entry]]}`));
      }
      return words.join(' ');
    },
  };
}

/** The same problem with numbers for its names and data. */
function numbered({ matrix, costs }: Cover, goal: Goal | undefined): CoverDefinition {
  const { primaries, items, starts, itemAt, colorAt, times } = matrix;
  const numbers = [...Array(items).keys()];
  const primary = numbers
    .slice(0, primaries)
    .map((name): number | MultipleItem =>
      times ? { name, times: [times.least[name], times.most[name]] } : name,
    );
  const options = Array.from({ length: matrix.options }, (_: unknown, option: number): DetailedOption => {
    const named: number[] = [];
    const colors: Record<number, number> = {};
    for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
      named.push(itemAt[entry]);
      if (colorAt[entry] !== 0) colors[itemAt[entry]] = colorAt[entry];
    }
    return {
      items: named,
      data: option,
      ...(matrix.colors > 0 && { colors }),
      ...(costs && { cost: costs[option] }),
    };
  });
  return { primary, secondary: numbers.slice(primaries), options, goal };
}

function pricingOf({ matrix, costs = new Float64Array(matrix.options) }: Cover, goal: Goal): Pricing {
  const scores = costs.map((cost: number): number => scoreOf(cost, goal));
  return { goal, costs, prices: once((): Prices => pricesFor(matrix, scores)) };
}

/**
 * The sets of options that cover each primary item exactly once, or as often as it says, and each
 * secondary item at most once, or in one color. A solution lists the options' data, in their order.
 */
export function exactCover<Option extends CoverOption>(
  definition: CoverDefinition<Option>,
): Problem<Chosen<Option>[]> {
  requireKnownKeys('exactCover', definition, ['primary', 'secondary', 'options', 'goal']);
  requireGoal(definition.goal);
  const cover = readCover(definition);
  const legend = legendOf(cover);
  const goal = definition.goal ?? (cover.costs && 'minimize');
  const pricing = goal && pricingOf(cover, goal);
  const { matrix } = cover;
  const problem: Problem<unknown[]> = problemFrom({
    scheme: 'cover/1',
    goal,
    notes: cover.notes,
    recipe: once(() => ({
      factory: 'exactCover',
      args: [numbered(cover, goal)],
      names: cover.data,
      revive: (options: number[]): unknown[] => legend.solution(options),
    })),
    open: () => (pricing ? new PricedSpace(matrix, legend, pricing) : openCover(matrix, legend)),
    shortcut(question: Question): Job<unknown[]> | undefined {
      if (!pricing || question.verb !== 'best') return findWithRestarts(problem, question, matrix.primaries);
      // Good solutions then come early.
      const open = (): Space<unknown[]> =>
        new PricedSpace(matrix, legend, pricing, pricing.prices().cheapestFirst);
      return new BranchAndBound(
        { scheme: 'cover/cheapest-first/1', goal, open },
        { ...question, seed: undefined },
      );
    },
  });
  return problem as Problem<Chosen<Option>[]>;
}
