// `best` on a model with several objectives. Each stage optimizes one of them, among the solutions that are as good as the
// best in all those before it. A point is the rank of a stage, followed by a point of that stage's own job.

import type { Costs } from '../../core/costs.js';
import { misplacedError } from '../../core/errors.js';
import {
  type Budget,
  detour,
  EVERYTHING,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from '../../core/job.js';
import { once } from '../../core/once.js';
import type { Question } from '../../core/question.js';
import type { Steps } from '../../core/steps.js';
import { scoreOf } from '../../jobs/score.js';
import { boundOnScore, objectivesOf } from '../program/objective.js';
import type { Objective, Program } from '../program/program.js';
import { LearningJob, type LearningPlan } from './learning-job.js';

/** A stage that may never end must not leave the later costs to chance. They get this last share of a timeout, or of `maxNodes`. */
const LATE_SHARE = 0.12;
/** They also get this share of the nodes, once the stage has gone without a gain for as long as it ran before that. */
const STALLED_SHARE = 0.25;
const LEAST_TURN_NODES = 20_000;

interface Stage<Solution> {
  /** The scores of the earlier objectives, which its solutions must match. */
  readonly limits: string;
  readonly job: LearningJob<Solution>;
  isExhausted: boolean;
}

/** Threads may be in different stages, so each batch of lemmas comes after its rank and its length. */
function lemmasFor(rank: number, batches: readonly number[]): number[] {
  const own: number[][] = [];
  for (let start = 0; start < batches.length; start += 2 + batches[start + 1])
    if (batches[start] === rank) own.push(batches.slice(start + 2, start + 2 + batches[start + 1]));
  return own.flat();
}

export class StagedJob<Solution> implements Job<Solution> {
  readonly scheme = 'model/stages/1';
  readonly isPortfolio = true;
  private readonly plan: LearningPlan<Solution>;
  private readonly question: Question;
  private readonly objectives: readonly Objective[];
  /** It only reads solutions from their points. */
  private readonly reader: LearningJob<Solution>;
  private readonly stages: (Stage<Solution> | undefined)[] = [];
  private readonly startedAt = performance.now();
  /** The nodes of the task's own stage: in all, and at its last gain. Then those of later stages since that gain. */
  private nodes = { rank: 0, score: Infinity, own: 0, atGain: 0, later: 0 };
  private allNodes = 0;
  private lastStop: { readonly from: string; readonly resumeAt: Point | undefined } | undefined;

  constructor(plan: LearningPlan<Solution>, question: Question) {
    this.plan = plan;
    this.question = question;
    this.objectives = objectivesOf(plan.program);
    this.reader = new LearningJob(plan, question);
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    const [rank = 0] = task.from;
    const scores =
      budget.scoreToBeat === undefined ? [] : [budget.scoreToBeat, ...(budget.laterScoresToBeat ?? [])];
    if (task.to !== null || rank >= Math.max(1, scores.length)) throw misplacedError();
    if (rank !== this.nodes.rank) this.nodes = { rank, score: Infinity, own: 0, atGain: 0, later: 0 };
    if (scores[rank] < this.nodes.score)
      this.nodes = { ...this.nodes, score: scores[rank], atGain: this.nodes.own, later: 0 };
    this.stages.fill(undefined, 0, rank);
    const later = scores.findIndex((_, each) => each > rank && !this.stageAt(each, scores).isExhausted);
    if (later < 0) return this.advance(task, budget, scores);
    const { own, atGain, later: spent } = this.nodes;
    const { timeout, maxNodes } = this.question;
    const elapsedMs = performance.now() - this.startedAt;
    const msUntilLate = elapsedMs > timeout ? Infinity : (1 - LATE_SHARE) * timeout - elapsedMs;
    const nodesUntilLate = Math.ceil((1 - LATE_SHARE) * maxNodes) - this.allNodes;
    const isLate = msUntilLate <= 0 || nodesUntilLate <= 0;
    const isDue = isLate || spent < STALLED_SHARE * (own - 2 * atGain - LEAST_TURN_NODES);
    const nodes = Math.min(budget.nodes, LEAST_TURN_NODES + Math.ceil(own / 16));
    if (isDue && own > 0) return this.lookAhead(task, later, { ...budget, nodes }, scores);
    const untilLate = isLate
      ? {}
      : { ms: Math.min(budget.ms, msUntilLate), nodes: Math.min(nodes, nodesUntilLate) };
    return this.advance(task, { ...budget, nodes, ...untilLate }, scores);
  }

  *recall(point: Point): Steps<Outcome<Solution>> {
    return this.withAllScores(yield* this.reader.recall(point));
  }

  costsAt(point: Point): Costs {
    return this.reader.costsAt(point);
  }

  ranksProvedBefore({ from: [rank = 0] }: Task): number {
    return rank;
  }

  /** A slice of the task's own stage. */
  private advance(task: Task, budget: Budget, scores: readonly number[]): Outcome<Solution> {
    const [rank = 0, ...from] = task.from;
    const lemmas = budget.lemmas && lemmasFor(rank, budget.lemmas);
    const outcome = this.stageAt(rank, scores).job.run(
      { from, to: null },
      { ...budget, lemmas, scoreToBeat: scores[rank] },
    );
    const { reached, isDetour } = outcome;
    const next = rank + 1 < scores.length ? [rank + 1] : null;
    const resumeAt = outcome.resumeAt && [rank, ...outcome.resumeAt];
    const stop = isDetour ? task.from : reached ? [rank, ...reached] : next;
    this.nodes.own += outcome.nodes;
    this.allNodes += outcome.nodes;
    this.lastStop = { from: String(stop), resumeAt };
    return {
      ...this.withAllScores(outcome),
      reached: stop,
      resumeAt,
      wholeBound: rank === 0 ? outcome.wholeBound : scores[0],
      lemmas: outcome.lemmas && [rank, outcome.lemmas.length].concat(outcome.lemmas),
    };
  }

  /** A slice of a later stage, which may improve the best solution, but proves nothing yet. */
  private lookAhead(task: Task, rank: number, budget: Budget, scores: readonly number[]): Outcome<Solution> {
    const stage = this.stageAt(rank, scores);
    const outcome = stage.job.run(EVERYTHING, {
      ...budget,
      lemmas: budget.lemmas && [],
      scoreToBeat: scores[rank],
    });
    const { count, solutions, best, nodes, tallies } = this.withAllScores(outcome);
    const resumeAt = this.lastStop?.from === String(task.from) ? this.lastStop.resumeAt : undefined;
    stage.isExhausted = outcome.reached === null;
    this.nodes.later += nodes;
    this.allNodes += nodes;
    return { ...detour(task), count, solutions, best, nodes, tallies, resumeAt };
  }

  /** A stage begins afresh whenever an earlier score improves. */
  private stageAt(rank: number, scores: readonly number[]): Stage<Solution> {
    const { plan, objectives, stages } = this;
    const earlier = scores.slice(0, rank);
    const limits = String(earlier);
    if (stages[rank]?.limits === limits) return stages[rank];
    const bounds = earlier.map((score, each) =>
      boundOnScore(objectives[each], 1, Math.round(score * (objectives[each].scale ?? 1))),
    );
    const staged = (program: Program): Program => ({
      ...program,
      objective: objectives[rank],
      rules: program.rules.concat(bounds),
    });
    const { program, expanded } = plan;
    const own = { ...plan, program: staged(program), expanded: expanded && once(() => staged(expanded())) };
    stages[rank] = { limits, job: new LearningJob(own, this.question), isExhausted: false };
    return stages[rank];
  }

  private withAllScores(outcome: Outcome<Solution>): Outcome<Solution> {
    if (!outcome.best) return outcome;
    const { point } = outcome.best;
    const [score, ...laterScores] = this.costsAt(point).costs.map(
      (cost, rank) => scoreOf(cost, this.objectives[rank].goal) + 0,
    );
    return { ...outcome, best: { score, laterScores, point } };
  }
}
