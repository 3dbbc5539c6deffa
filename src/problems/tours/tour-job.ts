import { type Budget, detour, type Job, type Outcome, type Point, type Task } from '../../core/job.js';
import type { Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { mix, mixText, seededRandom } from '../../core/random.js';
import { runStepsFor, type Steps } from '../../core/steps.js';
import { LEAST_SET_UP_MS, Walk } from '../../core/walk.js';
import { BranchAndBound } from '../../jobs/branch-and-bound.js';
import type { ReadFleet } from '../../model/tours/definition.js';
import { costOf } from './check.js';
import { Planner } from './planner.js';
import { pathTo, TourSpace } from './tour-space.js';

/** The tree gets one node for so many of the planner's, and a smaller tree gets far more. */
const [NODES_PER_TREE_NODE, FEW_STOPS] = [200, 12];
const LEAST_TREE_NODES = 20;

/**
 * The job of `find` and `best` on tours. The planner finds the plans, and most proofs. Only the walk of the tree has points, so it
 * takes a few turns too, and a search that is resumed again and again still ends.
 */
export class TourJob implements Job<number[][]> {
  readonly scheme: string;
  readonly isPortfolio = true;
  private readonly read: ReadFleet;
  private readonly question: Question;
  private readonly walk: Walk<number[][]>;
  private starting: Steps<Planner> | undefined;
  private planner: Planner | undefined;
  /** The nodes that the tree is owed. */
  private credit = LEAST_TREE_NODES;

  constructor(read: ReadFleet, tree: Tree<number[][]>, question: Question) {
    const unseeded = { ...question, seed: undefined };
    this.read = read;
    this.question = question;
    this.walk = question.verb === 'best' ? new BranchAndBound(tree, unseeded) : new Walk(tree, unseeded);
    this.scheme = this.walk.scheme;
  }

  run(task: Task, budget: Budget): Outcome<number[][]> {
    const { fleet, scale } = this.read;
    // A hint and a seed must be heard before any plan is found.
    const isSteered =
      !this.planner && task.from.length === 0 && (this.question.hint || this.question.seed !== undefined);
    if (!budget.seat && this.credit >= LEAST_TREE_NODES && !(isSteered && budget.nodes > LEAST_TREE_NODES)) {
      const outcome = this.walk.run(task, {
        ...budget,
        nodes: Math.min(Math.ceil(budget.nodes / 2), Math.ceil(this.credit)),
      });
      if (!outcome.isDetour) this.credit = 0;
      return { ...outcome, cut: null };
    }
    const deadline = performance.now() + budget.ms;
    this.starting ??= Planner.of(
      fleet,
      this.question,
      seededRandom(task.from.reduce(mix, mixText(budget.seat ?? 0, String(this.question.seed)))),
      budget.seat ?? 0,
    );
    this.planner ??= runStepsFor(this.starting, Math.max(budget.ms, LEAST_SET_UP_MS)).value || undefined;
    const { planner } = this;
    if (!planner) return detour(task);
    const known = Math.round((budget.scoreToBeat ?? Infinity) * scale);
    if (budget.pointToBeat && known < planner.cost) planner.adopt(this.planAt(budget.pointToBeat));
    const nodesBefore = planner.nodes;
    const stopAt = nodesBefore + Math.min(budget.nodes, 1000 + nodesBefore / 8);
    do planner.turn(stopAt);
    while (
      planner.nodes < stopAt &&
      planner.cost >= known &&
      planner.bound < planner.cost &&
      performance.now() < deadline
    );
    const nodes = planner.nodes - nodesBefore;
    this.credit += fleet.stops.length <= FEW_STOPS ? nodes : nodes / NODES_PER_TREE_NODE;
    const plan = planner.cost < known ? planner.plan() : undefined;
    const isOver = planner.bound >= planner.cost || (plan !== undefined && this.question.verb !== 'best');
    return {
      ...detour(task),
      ...(plan && this.deliver(plan, planner.cost)),
      ...(isOver && { reached: null, isDetour: false }),
      nodes,
      wholeBound: Math.min(planner.bound, planner.cost) / scale,
      tallies: planner.takeTallies(),
    };
  }

  divide(pieces: number): Steps<Point[]> {
    return this.walk.divide(pieces);
  }

  recall(point: Point): Steps<Outcome<number[][]>> {
    return (this.walk as BranchAndBound<number[][]>).recall(point);
  }

  private deliver(plan: number[][], cost: number): Pick<Outcome<number[][]>, 'count' | 'solutions' | 'best'> {
    const { fleet, scale } = this.read;
    if (costOf(fleet, plan) !== cost)
      throw new Error('a plan breaks a rule or has another cost, which is a fault in Tremaux');
    const best =
      this.question.verb === 'best' ? { score: cost / scale, point: pathTo(fleet, plan) } : undefined;
    return { count: 1n, solutions: [plan], best };
  }

  private planAt(point: Point): number[][] {
    const space = new TourSpace(this.read, this.read.fleet.demands);
    for (const child of point) space.enter(child);
    return space.solution();
  }
}
