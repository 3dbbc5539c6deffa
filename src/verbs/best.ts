import { requireFunction } from '../core/errors.js';
import type { Budget, Job, Outcome, Point } from '../core/job.js';
import type { Position } from '../core/position.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { BestResult, StopReason } from '../core/result.js';
import type { Steps } from '../core/steps.js';
import { BranchAndBound, scoreOf } from '../jobs/branch-and-bound.js';
import { type Options, SEARCH_OPTION_NAMES } from './options.js';
import type { Problem } from './problem.js';
import { type Findings, foreignPositionError, Search } from './search.js';
import { answerNow, type SearchVerb } from './search-verb.js';

/** Options of `best`. */
export interface BestOptions<Solution> extends Options {
  /** Called with each solution that is better than all before it. */
  readonly onImprove?: (solution: Solution, cost: number) => void;
}

class BestSearch<Solution> extends Search<Solution, BestResult<Solution>> {
  private readonly onImprove: BestOptions<Solution>['onImprove'];
  private incumbent:
    | { readonly score: number; readonly point: Point; readonly solution: Solution }
    | undefined;
  private improvements = 0;

  constructor(
    tree: Tree<Solution>,
    question: Question,
    job: Job<Solution>,
    { onImprove }: BestOptions<Solution>,
  ) {
    super(tree, question, job);
    requireFunction('onImprove', onImprove, true);
    this.onImprove = onImprove;
  }

  counted(): bigint {
    return BigInt(this.improvements);
  }

  answer(stoppedBy: StopReason | null): BestResult<Solution> {
    const { incumbent } = this;
    return incumbent
      ? Object.assign(this.result(incumbent.solution, stoppedBy, this.improvements), {
          found: true as const,
          cost: this.costOf(incumbent.score),
        })
      : Object.assign(this.result(undefined, stoppedBy, 0), { found: false as const, cost: undefined });
  }

  protected record({ best, solutions: [solution] }: Outcome<Solution>): void {
    // Another thread may have done better in the meantime.
    if (!best || (this.incumbent && best.score >= this.incumbent.score)) return;
    this.incumbent = { ...best, solution };
    this.improvements++;
    this.onImprove?.(solution, this.costOf(best.score));
  }

  override budget(): Budget {
    return { ...super.budget(), scoreToBeat: this.incumbent?.score, pointToBeat: this.incumbent?.point };
  }

  override findings(): Findings<Solution> {
    const { incumbent } = this;
    const held = incumbent && { solution: incumbent.solution, cost: this.costOf(incumbent.score) };
    return { count: held ? '1' : '0', held };
  }

  override position(): Position {
    const { incumbent } = this;
    const best = incumbent && { point: [...incumbent.point], score: String(incumbent.score) };
    return { ...super.position(), ...(best && { best }) };
  }

  /** Finds the position's best solution again, so that it need not be taken on trust. */
  override *resume(position: Position): Steps<void> {
    yield* super.resume(position);
    if (!position.best) return;
    const { point, score } = position.best;
    const outcome = this.job.recall && (yield* this.job.recall(point));
    if (!outcome?.best || String(outcome.best.score) !== score) throw foreignPositionError();
    this.incumbent = { score: outcome.best.score, point, solution: outcome.solutions[0] };
  }

  private costOf(score: number): number {
    return scoreOf(score, this.tree.goal);
  }
}

export const BEST: SearchVerb = {
  name: 'best',
  optionNames: [...SEARCH_OPTION_NAMES, 'onImprove'],
  wants: 'solutions',
  isQueued: true,
  hasCost: true,
  walk: (tree, question) => new BranchAndBound(tree, question),
  open: (tree, question, job, options) => new BestSearch(tree, question, job, options),
  pickPart: (parts) =>
    parts
      .filter(({ hasSolution }) => hasSolution)
      .sort((a, b) => Number(a.position.best?.score) - Number(b.position.best?.score))
      .at(0),
};

/** Finds a solution of the most favorable cost, by branch and bound. */
export function best<Solution>(
  problem: Problem<Solution>,
  options: BestOptions<Solution> = {},
): BestResult<Solution> {
  return answerNow(BEST, problem, options) as BestResult<Solution>;
}
