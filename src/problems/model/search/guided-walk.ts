import { divide } from '../../../core/divide.js';
import {
  type Budget,
  comparePoints,
  detour,
  EVERYTHING,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from '../../../core/job.js';
import type { Space } from '../../../core/protocol.js';
import type { Question } from '../../../core/question.js';
import type { Steps } from '../../../core/steps.js';
import { Walk } from '../../../core/walk.js';
import { BranchAndBound } from '../../../jobs/branch-and-bound.js';
import type { DecisionSpace, Plan } from './decision-space.js';
import { decodeRoute, encodeRoute, requireOneTree, routeTo } from './decisions.js';

/** Walks a space of decisions, with points that record them. A best solution's point is its values. */
export class GuidedWalk<Solution> implements Job<Solution> {
  readonly scheme = 'model/decisions/1';
  private readonly open: () => DecisionSpace<Solution>;
  private readonly question: Question;
  private readonly plan: Plan;
  /** Where the last slice stopped, and the ends that the same walk could go on to. */
  private last: { walk: Walk<Solution>; reached: Point; ends: (Point | null)[] } | undefined;

  constructor(open: () => DecisionSpace<Solution>, question: Question, plan: Plan) {
    this.open = open;
    this.question = { ...question, seed: undefined };
    this.plan = plan;
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    const { last } = this;
    const space = this.open();
    const { program } = space.solver;
    const [from, to] = [task.from, task.to ?? []].map((point) => decodeRoute(program, point));
    requireOneTree(task);
    const goesOn =
      last &&
      comparePoints(last.reached, task.from) === 0 &&
      last.ends.some((end) => comparePoints(end, task.to) === 0);
    const walk = goesOn ? last.walk : this.walkBy({ ...this.plan, routes: [from, to] });
    const outcome = walk.run({ from: from.children, to: task.to && to.children }, budget);
    if (outcome.isDetour) {
      this.last = { walk, reached: task.from, ends: [task.to] };
      return detour(task);
    }

    const [reached, cut] = [outcome.reached, outcome.cut].map(
      (children) => children && encodeRoute(program, { decisions: space.decisions, children }),
    );
    this.last = reached ? { walk, reached, ends: [task.to, cut ?? task.to] } : undefined;
    const point =
      outcome.best && encodeRoute(program, routeTo(program, space.solver.valuesOf(program.decisions)));
    return { ...outcome, reached, cut, best: outcome.best && point && { ...outcome.best, point } };
  }

  divide(pieces: number): Steps<Point[]> {
    const space = this.open().restart(this.plan);
    const { program } = space.solver;
    return divide(space, pieces, (path) => {
      const first = encodeRoute(program, { decisions: space.decisions, children: [...path, 0] });
      return (child) => first.with(-1, child);
    });
  }

  *recall(point: Point): Steps<Outcome<Solution>> {
    yield;
    const { decisions } = decodeRoute(this.open().solver.program, point);
    this.last = undefined;
    const budget = { ms: Infinity, nodes: decisions.length + 1, solutions: 1 };
    return this.walkBy({ assumptions: decisions }).run(EVERYTHING, budget);
  }

  private walkBy(plan: Plan): Walk<Solution> {
    const space = this.open();
    const tree = {
      scheme: this.scheme,
      goal: space.solver.program.objective?.goal,
      open: (): Space<Solution> => space.restart(plan),
    };
    return this.question.verb === 'best'
      ? new BranchAndBound(tree, this.question, space.incumbent)
      : new Walk(tree, this.question);
  }
}
