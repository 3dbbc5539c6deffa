import { requireArity } from '../core/arguments.js';
import type { Outcome } from '../core/job.js';
import type { Position } from '../core/position.js';
import type { Assumption } from '../core/protocol.js';
import type { Result, StopReason } from '../core/result.js';
import type { Steps } from '../core/steps.js';
import { KeyedCount } from '../jobs/keyed-count.js';
import { type Options, SEARCH_OPTION_NAMES } from './options.js';
import type { Problem } from './problem.js';
import { Search } from './search.js';
import { answerNow, type SearchVerb } from './search-verb.js';

/** Options of `count`. */
export interface CountOptions extends Options {
  /** The most memory, on each thread, for remembering the counts of equal states. The default is 512. */
  readonly memoMegabytes?: number;
}

export class CountSearch extends Search<unknown, Result<bigint>> {
  /** In the job's units, with what earlier runs counted. */
  private units = 0n;
  private countedAtStart = 0n;

  counted(): bigint {
    return this.units / (this.job.unitsPerSolution ?? 1n);
  }

  answer(stoppedBy: StopReason | null): Result<bigint> {
    const counted = this.counted();
    const value = counted > this.question.limit ? BigInt(this.question.limit) : counted;
    return this.result(value, stoppedBy, Math.max(0, Number(value - this.countedAtStart)));
  }

  protected record({ count }: Outcome<unknown>): void {
    this.units += count;
  }

  protected override isCoveredBy(assumption: Assumption): boolean {
    return this.units === 0n && !this.isPart()
      ? assumption.coversSomeBelow(Infinity)
      : assumption.coversAllBelow(Infinity);
  }

  override position(): Position {
    return { ...super.position(), count: String(this.units) };
  }

  override *resume(position: Position): Steps<void> {
    yield* super.resume(position);
    this.units = BigInt(position.count);
    this.countedAtStart = this.counted();
  }
}

export const COUNT: SearchVerb<CountSearch> = {
  name: 'count',
  optionNames: [...SEARCH_OPTION_NAMES, 'memoMegabytes'],
  wants: 'totals',
  isQueued: true,
  walk: (tree, question) => new KeyedCount(tree, question),
  open: (tree, question, job) => new CountSearch(tree, question, job),
};

/**
 * Counts the solutions.
 *
 * @example
 * count(queens(8)).value; // 92n
 * count(queens(8), { limit: 2 }).complete; // false
 */
export function count(problem: Problem<unknown>, options: CountOptions = {}): Result<bigint> {
  requireArity('count', 2, arguments);
  return answerNow(COUNT, problem, options) as Result<bigint>;
}
