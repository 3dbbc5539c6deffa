import { requireArity } from '../core/arguments.js';
import type { Costs } from '../core/costs.js';
import { InputError, requireFunction, show } from '../core/errors.js';
import { type Budget, isBetter, type Job, type Outcome, type Scored } from '../core/job.js';
import type { Position } from '../core/position.js';
import type { Assumption, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { BestResult, StopReason } from '../core/result.js';
import type { Steps } from '../core/steps.js';
import { BranchAndBound } from '../jobs/branch-and-bound.js';
import { requireCost, scoreOf } from '../jobs/score.js';
import { type FindOptions, withHint } from './hint.js';
import { SEARCH_OPTION_NAMES } from './options.js';
import type { Problem } from './problem.js';
import { type Findings, foreignPositionError, Search } from './search.js';
import { answerNow, type SearchVerb } from './search-verb.js';

const LEAST_GAP_NODES = 200;

/** Options of `best`. */
export interface BestOptions<Solution> extends FindOptions<Solution> {
  /** Stop at a cost this good. */
  readonly target?: number;
  /** Stop once the cost is within this share of the bound, such as 0.01. */
  readonly gap?: number;
  /** Called with each solution that is better than all before it. */
  readonly onImprove?: (solution: Solution, cost: number) => void;
}

class BestSearch<Solution> extends Search<Solution, BestResult<Solution>> {
  private readonly onImprove: BestOptions<Solution>['onImprove'];
  private incumbent: (Scored & { readonly solution: Solution }) | undefined;
  private improvements = 0;
  private readonly targetScore: number;
  private readonly gap: number | undefined;
  /** No solution has a lower score, unless the incumbent has. */
  private floor = -Infinity;

  constructor(
    tree: Tree<Solution>,
    question: Question,
    job: Job<Solution>,
    { onImprove, target, gap }: BestOptions<Solution>,
  ) {
    super(tree, question, job);
    requireCost(tree);
    requireFunction('onImprove', onImprove, true);
    if (target !== undefined && (typeof target !== 'number' || Number.isNaN(target)))
      throw new InputError(`target must be a number, not ${show(target)}`);
    if (gap !== undefined && !(typeof gap === 'number' && gap >= 0 && gap < Infinity))
      throw new InputError(`gap must be a share of 0 or more, such as 0.01 for 1%, not ${show(gap)}`);
    this.gap = gap;
    this.onImprove = onImprove;
    this.targetScore = target === undefined ? Number.NaN : this.costOf(target);
  }

  counted(): bigint {
    return BigInt(this.improvements);
  }

  answer(stoppedBy: StopReason | null): BestResult<Solution> {
    const { incumbent } = this;
    const { bound } = this.progress();
    if (!incumbent) {
      const none = { found: false as const, cost: undefined, bound, provedRanks: 0 };
      return Object.assign(this.result(undefined, stoppedBy, 0), none);
    }
    const result = this.result(incumbent.solution, stoppedBy, this.improvements);
    const costs = this.costsOf(incumbent);
    const [open] = this.ledger.open;
    return Object.assign(result, {
      found: true as const,
      cost: this.costOf(incumbent.score),
      bound,
      ...costs,
      provedRanks: result.complete
        ? costs.costs.length
        : ((open && this.job.ranksProvedBefore?.(open.task)) ?? 0),
    });
  }

  override progress(): { cost: number | null; bound: number | null } {
    const bound = this.bound();
    const isKnown = Number.isFinite(bound) || bound === this.incumbent?.score;
    return {
      cost: this.incumbent ? this.costOf(this.incumbent.score) : null,
      bound: isKnown && (this.tree.assumption?.coversSomeBelow(bound) ?? true) ? this.costOf(bound) : null,
    };
  }

  override ending(): StopReason | null | undefined {
    const ending = super.ending();
    if (ending === null || !this.incumbent) return ending;
    if (this.incumbent.score <= this.targetScore) return 'target';
    return this.isWithinGap() ? 'gap' : ending;
  }

  protected record({ best, solutions: [solution], wholeBound = -Infinity }: Outcome<Solution>): void {
    this.floor = Math.max(this.floor, wholeBound);
    // Another thread may have done better in the meantime.
    if (!best || (this.incumbent && !isBetter(best, this.incumbent))) return;
    this.incumbent = { ...best, solution };
    this.improvements++;
    this.onImprove?.(solution, this.costOf(best.score));
  }

  override budget(): Budget {
    const { incumbent, gap, ledger } = this;
    const budget = {
      ...super.budget(),
      scoreToBeat: incumbent?.score,
      pointToBeat: incumbent?.point,
      laterScoresToBeat: incumbent?.laterScores,
    };
    // A job tells its bound only when a slice ends.
    return gap && incumbent
      ? { ...budget, nodes: Math.min(budget.nodes, LEAST_GAP_NODES + Math.ceil(ledger.nodes / 50)) }
      : budget;
  }

  override findings(): Findings<Solution> {
    const { incumbent } = this;
    const held = incumbent && { solution: incumbent.solution, ...this.costsOf(incumbent) };
    return { count: held ? '1' : '0', held };
  }

  override position(): Position {
    const { incumbent } = this;
    const best = incumbent && { point: [...incumbent.point], score: String(incumbent.score) };
    const bound = this.bound();
    return {
      ...super.position(),
      ...(best && { best }),
      ...(Number.isFinite(bound) && { bound: String(bound) }),
    };
  }

  /** Finds the position's best solution again, so that it need not be taken on trust. */
  override *resume(position: Position): Steps<void> {
    yield* super.resume(position);
    this.floor = Number(position.bound ?? -Infinity);
    if (!position.best) return;
    const { point, score } = position.best;
    const outcome = this.job.recall && (yield* this.job.recall(point));
    if (!outcome?.best || String(outcome.best.score) !== score) throw foreignPositionError();
    this.incumbent = { ...outcome.best, point, solution: outcome.solutions[0] };
  }

  protected override isCoveredBy(assumption: Assumption): boolean {
    return assumption.coversSomeBelow(this.incumbent?.score ?? Infinity);
  }

  /** A cost that has met its bound is left to be proved, which takes no time unless other objectives follow it. */
  private isWithinGap(): boolean {
    if (!this.gap) return false;
    const { cost, bound } = this.progress();
    if (cost === bound) return this.incumbent?.laterScores !== undefined;
    return bound !== null && Math.abs((cost as number) - bound) <= this.gap * Math.abs(bound);
  }

  /** The open work's own bounds say nothing of other shards. */
  private bound(): number {
    if (!this.isPart())
      this.floor = Math.max(
        this.floor,
        this.ledger.open.reduce((least, { bound = -Infinity }) => Math.min(least, bound), Infinity),
      );
    return Math.min(this.floor, this.incumbent?.score ?? Infinity);
  }

  private costsOf({ score, point }: Scored): Costs {
    return this.job.costsAt?.(point) ?? { costs: [this.costOf(score)], broken: [] };
  }

  private costOf(score: number): number {
    return scoreOf(score, this.tree.goal) + 0;
  }
}

export const BEST: SearchVerb = {
  name: 'best',
  optionNames: [...SEARCH_OPTION_NAMES, 'onImprove', 'target', 'gap', 'hint', 'memoMegabytes'],
  complete: withHint,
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

/**
 * Finds a solution of the most favorable cost, by branch and bound.
 *
 * @example
 * const routes = paths({ a: { b: 1, c: 4 }, b: { c: 1 } }, { from: 'a', to: 'c' });
 * const { value, cost, complete } = best(routes, { timeout: 5000 });
 * [value, cost, complete]; // [['a', 'b', 'c'], 2, true]
 */
export function best<Solution>(
  problem: Problem<Solution>,
  options: BestOptions<Solution> = {},
): BestResult<Solution> {
  requireArity('best', 2, arguments);
  return answerNow(BEST, problem, options) as BestResult<Solution>;
}
