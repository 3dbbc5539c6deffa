// Counts a cover, in all, by option or by cost. Keys remember equal remainders, but an item that is covered many times ties
// all its options together, so such a cover is also counted as a program.
import type { Drawing, Effort, Histogram } from '../../core/effort.js';
import type { Job, Point } from '../../core/job.js';
import { openedBy, type Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { lazily, type Steps } from '../../core/steps.js';
import { Walk } from '../../core/walk.js';
import { AdaptiveCount } from '../../jobs/adaptive-count.js';
import { CountByParts, descend } from '../../jobs/count-by-parts.js';
import { diagramByKeys } from '../../jobs/diagram/by-keys.js';
import type { Counted } from '../../jobs/diagram/diagram.js';
import { drawFrom } from '../../jobs/diagram/queries.js';
import {
  countFirst,
  histogramByWalk,
  histogramOf,
  itemCountsOf,
  MOST_ENUMERATED,
  visitAll,
} from '../../jobs/distributions.js';
import { drawRanked } from '../../jobs/draw.js';
import type { Bounds } from '../../solver/counting/counter.js';
import { type CountingForm, countingFormOf } from '../../solver/counting/counting-form.js';
import { ProgramCounter } from '../../solver/counting/program-counter.js';
import type { Sum } from '../../solver/program/program.js';
import { scaleFor } from '../../support/decimals.js';
import { programOf } from './as-program.js';
import { layOutKeys } from './key-layout.js';
import { KeyedCoverSpace } from './keyed-space.js';
import { type CoverSpace, type Matrix, NO_OPTION, type OptionDecoder } from './matrix.js';
import { openCover } from './open.js';

const NUMBERS: OptionDecoder<number[]> = { solution: (options) => options, option: String, item: String };

interface Weighed {
  readonly total: bigint;
  readonly isDense: boolean;
  /** Present if it was counted as a program. */
  readonly whole?: { readonly counted: Counted; readonly form: CountingForm };
}

const itemOf = (space: CoverSpace<unknown>, index: number): number => space.optionOf(index);

export class CoverCounting {
  private readonly matrix: Matrix;
  /** Their solutions are lists of the options' numbers. */
  private readonly plain: Tree<number[]>;
  private readonly keyed: Tree<number[]>;

  constructor(matrix: Matrix) {
    const layout = lazily(() => layOutKeys(matrix));
    this.matrix = matrix;
    this.plain = { scheme: 'cover/1', ...openedBy(() => openCover(matrix, NUMBERS)) };
    this.keyed = {
      ...this.plain,
      ...openedBy<number[]>(function* () {
        const [space, keys] = [yield* openCover(matrix, NUMBERS), yield* layout.inSteps()];
        return keys ? new KeyedCoverSpace(space, matrix, keys) : space;
      }),
    };
  }

  job(
    question: Question,
    gateMegabytes = 0,
    tallied?: Sum,
    onWhole?: (counted: Counted, form: CountingForm) => void,
  ): Job<unknown> {
    const { matrix, plain, keyed } = this;
    if (question.memoMegabytes === 0) return new Walk(plain, question);
    if (!matrix.times?.most.some((most) => most > 1)) return new AdaptiveCount(plain, keyed, question);
    const half = { ...question, memoMegabytes: question.memoMegabytes / 2 };
    const counter = new ProgramCounter({
      size: matrix.options + matrix.items,
      form: lazily(() => countingFormOf(programOf(matrix), [], tallied)).inSteps,
      boundsAt: (path, widths) => this.boundsAt(path, widths),
      megabytes: half.memoMegabytes,
      gateMegabytes,
      onWhole,
    });
    return new CountByParts(new AdaptiveCount(plain, keyed, half), counter, question);
  }

  *draw(drawing: Drawing): Steps<number[][]> {
    const { total, whole } = yield* this.weigh(drawing);
    if (!whole) return yield* drawRanked(this.keyed, total, drawing, drawing.draws);
    const draws: number[][] = [];
    for (; total > 0n && draws.length < drawing.draws; yield)
      draws.push(
        [...drawFrom(whole.counted, drawing.random)].flatMap(([option, value]) =>
          value === 1 ? option : [],
        ),
      );
    return draws;
  }

  *marginals(effort: Effort): Steps<{ total: bigint; value: bigint[] } | 'memory'> {
    const { options } = this.matrix;
    const { total, isDense, whole } = yield* this.weigh(effort);
    const counted =
      whole?.counted ?? (isDense ? undefined : yield* diagramByKeys(this.keyed, { itemOf }, effort));
    if (counted) return { total, value: yield* itemCountsOf(counted, options) };
    if (!isDense && total > MOST_ENUMERATED) return 'memory';
    const counts = new Float64Array(options);
    yield* visitAll(this.plain, effort, (space) => {
      for (const option of space.solution()) counts[option]++;
    });
    return { total, value: Array.from(counts, BigInt) };
  }

  *histogram(given: Float64Array, effort: Effort): Steps<Histogram | 'memory'> {
    const scale = scaleFor(given) ?? Number.NaN;
    const costs = given.map((cost) => Math.round(cost * scale));
    if (Number.isSafeInteger(costs.reduce((sum, cost) => sum + Math.abs(cost), 0))) {
      const { isDense, whole } = yield* this.weigh(effort, {
        variables: [...costs.keys()],
        coefficients: [...costs],
        constant: 0,
      });
      if (whole)
        return histogramOf(whole.counted, (exponent) => whole.form.carried.talliedAt(exponent) / scale);
      const counted = isDense ? undefined : yield* diagramByKeys(this.keyed, { itemOf, costs }, effort);
      if (counted) return histogramOf(counted, (exponent) => exponent / scale);
    }
    return yield* histogramByWalk(this.plain, effort, (space) =>
      space.solution().reduce((sum, option) => sum + given[option], 0),
    );
  }

  private *weigh(effort: Effort, tallied?: Sum): Steps<Weighed> {
    const { question } = effort;
    let whole: Weighed['whole'];
    const job = this.job(question, tallied ? 0 : question.memoMegabytes / 4, tallied, (counted, form) => {
      if (tallied || counted.diagram.gates) whole = { counted, form };
    });
    return { ...(yield* countFirst(job, effort)), whole };
  }

  /** A child takes its own option, and none of its earlier siblings'. */
  private *boundsAt(path: Point, widths: number[]): Steps<Bounds | undefined> {
    const bounds: Bounds[number][] = [];
    if (path.length === 0) return bounds;
    const space = yield* openCover(this.matrix, NUMBERS);
    const exists = descend(space, path, widths, (index) => {
      for (let sibling = 0; sibling <= index; sibling++) {
        const [option, value] = [space.optionOf(sibling), Number(sibling === index)];
        if (option !== NO_OPTION) bounds.push([option, value, value]);
      }
    });
    return exists ? bounds : undefined;
  }
}
