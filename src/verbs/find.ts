import { requireArity } from '../core/arguments.js';
import type { Budget, Outcome } from '../core/job.js';
import type { Entry } from '../core/ledger.js';
import type { Position } from '../core/position.js';
import type { Assumption } from '../core/protocol.js';
import type { FindResult, StopReason } from '../core/result.js';
import { Walk } from '../core/walk.js';
import { type FindOptions, withHint } from './hint.js';
import { SEARCH_OPTION_NAMES } from './options.js';
import type { Problem } from './problem.js';
import { type Findings, Search } from './search.js';
import { answerNow, type SearchVerb } from './search-verb.js';

class FindSearch<Solution> extends Search<Solution, FindResult<Solution>> {
  private held: Findings<Solution>['held'];

  counted(): bigint {
    return this.held ? 1n : 0n;
  }

  answer(stoppedBy: StopReason | null): FindResult<Solution> {
    return this.held
      ? Object.assign(this.result(this.held.solution, null, 1), { found: true as const })
      : Object.assign(this.result(undefined, stoppedBy, 0), { found: false as const });
  }

  protected record({ solutions }: Outcome<Solution>): void {
    if (solutions.length > 0) this.held ??= { solution: solutions[0] };
  }

  override ending(): StopReason | null | undefined {
    return this.held ? null : super.ending();
  }

  override budget(): Budget {
    return { ...super.budget(), solutions: 1 };
  }

  override findings(): Findings<Solution> {
    return { count: String(this.counted()), held: this.held };
  }

  override restore({ held }: Findings<Solution>): void {
    this.held = held;
  }

  override isFinishedAt(position: Position): boolean {
    return this.held !== undefined || super.isFinishedAt(position);
  }

  /** The task that held the solution stays in the position, so that a solution that could not be stored is found again. */
  override retire(entry: Entry, outcome: Outcome<Solution>): void {
    super.retire(
      entry,
      outcome.solutions.length > 0
        ? { ...outcome, reached: entry.task.from, cut: null, isDetour: true }
        : outcome,
    );
  }

  protected override isCoveredBy(assumption: Assumption): boolean {
    return this.held !== undefined || assumption.coversSomeBelow(Infinity);
  }

  protected override isPart(): boolean {
    return !this.held && super.isPart();
  }
}

export const FIND: SearchVerb = {
  name: 'find',
  optionNames: [...SEARCH_OPTION_NAMES, 'hint', 'memoMegabytes'],
  complete: withHint,
  wants: 'solutions',
  isQueued: true,
  walk: (tree, question) => new Walk(tree, question),
  open: (tree, question, job) => new FindSearch(tree, question, job),
  pickPart: (parts) => parts.find(({ hasSolution }) => hasSolution),
};

/**
 * Finds any one solution, by the quickest way, and the same one each time.
 *
 * @example
 * find(queens(4)).value; // [1, 3, 0, 2]
 * find(queens(3)).found; // false
 */
export function find<Solution>(
  problem: Problem<Solution>,
  options: FindOptions<Solution> = {},
): FindResult<Solution> {
  requireArity('find', 2, arguments);
  return answerNow(FIND, problem, options) as FindResult<Solution>;
}
