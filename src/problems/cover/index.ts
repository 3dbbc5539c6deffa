import { requireArity } from '../../core/arguments.js';
import { requireKnownKeys } from '../../core/errors.js';
import { type Job, offer } from '../../core/job.js';
import type { Goal, Space } from '../../core/protocol.js';
import { openedBy } from '../../core/protocol.js';
import { justValue, lazily, type Steps } from '../../core/steps.js';
import { BranchAndBound } from '../../jobs/branch-and-bound.js';
import { rankByWalk } from '../../jobs/rank.js';
import { requireGoal, scoreOf } from '../../jobs/score.js';
import { findWithRestarts } from '../../jobs/with-restarts.js';
import { problemFrom } from '../../verbs/listing.js';
import type { CountedAs } from '../../verbs/marginals.js';
import type { Problem } from '../../verbs/problem.js';
import { CoverCounting } from './counting.js';
import type { Chosen, CoverDefinition, CoverOption } from './definition.js';
import { Links } from './links.js';
import type { OptionDecoder } from './matrix.js';
import { openCover, openLinked } from './open.js';
import { isPackedCover, numbered, type PackedCover, unpackCover } from './packed.js';
import { PricedSpace, type Pricing } from './priced-space.js';
import { pricesFor } from './prices.js';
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

function decoderOf({
  matrix: { starts, itemAt, colorAt },
  names,
  colorNames,
  data,
}: Cover): OptionDecoder<unknown[]> {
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

/**
 * The sets of options that cover each primary item exactly once, or as often as it says, and each
 * secondary item at most once, or in one color. A solution lists the options' data, in their order.
 *
 * @example
 * const cover = exactCover({ primary: ['a', 'b'], options: [['a'], ['b'], ['a', 'b']] });
 * [...cover]; // [[['a'], ['b']], [['a', 'b']]]
 */
export function exactCover<Option extends CoverOption>(
  definition: CoverDefinition<Option>,
): Problem<Chosen<Option>[]> & CountedAs<bigint[]> {
  requireArity('exactCover', 1, arguments);
  if (isPackedCover(definition))
    return coverProblem(unpackCover(definition), definition.goal) as Problem<Chosen<Option>[]>;
  requireKnownKeys('exactCover', definition, ['primary', 'secondary', 'options', 'goal']);
  requireGoal(definition.goal);
  const cover = readCover(definition);
  return coverProblem(cover, definition.goal ?? (cover.costs && 'minimize')) as Problem<Chosen<Option>[]>;
}

function coverProblem(cover: Cover, goal: Goal | undefined): Problem<unknown[]> {
  const { matrix, costs } = cover;
  const decoder = decoderOf(cover);
  const pricing = goal && pricingOf(cover, goal);

  function* openInOrder(isCheapestFirst: boolean): Steps<Space<unknown[]>> {
    if (!pricing) return yield* openCover(matrix, decoder);
    const order = isCheapestFirst ? (yield* pricing.prices.inSteps()).cheapestFirst : undefined;
    return new PricedSpace(matrix, decoder, yield* Links.of(matrix, order), pricing);
  }
  // Good solutions then come early.
  const cheapestFirst = { scheme: 'cover/cheapest-first/1', goal, ...openedBy(() => openInOrder(true)) };
  const counting = new CoverCounting(matrix);
  const problem: Problem<unknown[]> = problemFrom({
    scheme: 'cover/1',
    goal,
    notes: cover.notes,
    recipe: () => ({
      factory: 'exactCover',
      args: [{ packed: matrix, costs, goal } satisfies PackedCover],
      names: cover.data,
      revive: (options: number[]): unknown[] => decoder.solution(options),
      sampledArgs: () => justValue([numbered(cover, goal)]),
    }),
    ...openedBy(() => openInOrder(false)),
    traced: () => (pricing ? problem : { ...problem, ...openedBy(() => openLinked(matrix, decoder)) }),
    offers: {
      sample: (drawing) => [
        {
          *open() {
            return (yield* counting.draw(drawing)).map(decoder.solution);
          },
        },
      ],
      *marginals(effort) {
        const counted = yield* counting.marginals(effort);
        if (counted !== 'memory') for (const place of cover.ignored ?? []) counted.value.splice(place, 0, 0n);
        return counted;
      },
      histogram: (effort) => counting.histogram(costs ?? new Float64Array(matrix.options), effort),
      ranked: (effort) => [{ open: () => rankByWalk(cheapestFirst, effort) }],
      count: (question) => [offer(counting.job(question) as Job<never>)],
      find: (question) => [findWithRestarts(problem, question, matrix.primaries)],
      best: (question) => [offer(new BranchAndBound(cheapestFirst, { ...question, seed: undefined }))],
    },
  });
  return problem;
}

function pricingOf({ matrix, costs = new Float64Array(matrix.options) }: Cover, goal: Goal): Pricing {
  const prices = lazily(() =>
    pricesFor(
      matrix,
      costs.map((cost) => scoreOf(cost, goal)),
    ),
  );
  return { goal, costs, prices };
}
