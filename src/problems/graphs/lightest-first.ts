// The job of `best` for paths.

import type { Budget, Outcome, Point, Task } from '../../core/job.js';
import { detour } from '../../core/job.js';
import type { Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { type Lazy, runStepsFor, type Steps } from '../../core/steps.js';
import { LEAST_SET_UP_MS } from '../../core/walk.js';
import { BranchAndBound } from '../../jobs/branch-and-bound.js';
import { scoreOf } from '../../jobs/score.js';
import { leastScores } from './least-scores.js';
import { reorder } from './network.js';
import { PathPlan } from './path-plan.js';

/** The same plan with the most promising arc first, so that good paths come early. */
export function* bestFirst(plan: PathPlan): Steps<PathPlan> {
  const { ends, weights } = plan.network;
  const sign = scoreOf(1, plan.rules.goal);
  const { distances, ranks } = yield* plan.weightBounds(sign).inSteps();
  const promise = (arc: number): number => sign * weights[arc] + (distances?.[ends[arc]] ?? 0);
  const compare = (arc: number, other: number): number =>
    promise(arc) - promise(other) || (ranks ? ranks[ends[arc]] - ranks[ends[other]] : 0) || arc - other;
  const reordered = yield* PathPlan.of(yield* reorder(plan.network, compare), plan.rules);
  reordered.shareBounds(plan);
  return reordered;
}

/**
 * The best path if no rule but its ends were to bind, where no cycle lowers a score. It is found forward, adding
 * weights in the path's own order. Rounding keeps sums in order, so no path of the listing can do better by it.
 */
function* unruledOptimum(
  plan: PathPlan,
): Steps<{ score: number; point: Point; mayKeepRules: boolean } | undefined> {
  const { from, goal, through, minLength, maxLength = Infinity, isFromAvoided } = plan.rules;
  const sign = scoreOf(1, goal);
  const { distances, allGains } = yield* plan.weightBounds(sign).inSteps();
  const tree =
    distances &&
    (yield* leastScores(plan, { sign, sources: [from], isBackward: false, hasNegative: allGains < 0 }));
  if (!tree) return undefined;
  const { scores, arcs, parents } = tree;
  const end = plan.targets.reduce((best, target) => (scores[target] < scores[best] ? target : best));
  const point: number[] = [];
  const missing = new Set(through);
  missing.delete(from);
  for (let vertex = end; vertex !== from; vertex = parents[vertex]) {
    // No target can be reached, or rounding has made a cycle of the tree.
    if (parents[vertex] < 0 || point.length === scores.length) return undefined;
    missing.delete(vertex);
    point.push(arcs[vertex] - plan.network.starts[parents[vertex]]);
  }
  const mayKeepRules =
    !isFromAvoided && missing.size === 0 && point.length >= minLength && point.length <= maxLength;
  return { score: scores[end], point: point.reverse(), mayKeepRules };
}

/** Branch and bound that first tries the unruled optimum, and is done as soon as any path equals that. */
export class LightestFirst<Solution> extends BranchAndBound<Solution> {
  private opening: Steps<Outcome<Solution> | undefined> | undefined;
  private floor = -Infinity;
  /** Set if the unruled optimum keeps the rules. */
  private optimum: Outcome<Solution> | undefined;

  constructor(tree: Tree<Solution>, question: Question, plan: Lazy<PathPlan>) {
    super(tree, question);
    this.opening = this.tryOptimum(plan);
  }

  override run(task: Task, budget: Budget): Outcome<Solution> {
    if (this.opening) {
      const { done, value } = runStepsFor(this.opening, Math.max(budget.ms, LEAST_SET_UP_MS));
      if (!done) return detour(task);
      this.opening = undefined;
      this.optimum = value;
    }
    const done = { reached: null, isDetour: false, cut: null, share: 0 };
    if (this.optimum) return { ...this.optimum, ...done };
    return (budget.scoreToBeat ?? Infinity) <= this.floor
      ? { ...detour(task), ...done }
      : super.run(task, budget);
  }

  private *tryOptimum(plan: Lazy<PathPlan>): Steps<Outcome<Solution> | undefined> {
    const optimum = yield* unruledOptimum(yield* plan.inSteps());
    if (!optimum) return undefined;
    this.floor = optimum.score;
    if (!optimum.mayKeepRules) return undefined;
    const outcome = yield* this.recall(optimum.point);
    return outcome.best?.score === optimum.score ? outcome : undefined;
  }
}
