import type { Costs } from '../../core/costs.js';
import {
  type Budget,
  comparePoints,
  detour,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from '../../core/job.js';
import type { Question } from '../../core/question.js';
import { mix, mixText, seededRandom } from '../../core/random.js';
import { runStepsFor, type Steps } from '../../core/steps.js';
import type { Tallies } from '../../core/tallies.js';
import { LEAST_SET_UP_MS } from '../../core/walk.js';
import { Lemmas } from '../learning/lemmas.js';
import { changesForSeat, type Parameters, parametersWith } from '../parameters.js';
import { summaryOf } from '../presolve/presolve.js';
import {
  type Cube,
  cubeAfter,
  cubeOf,
  type Decision,
  decodeCube,
  encodeCube,
  firstCube,
  variablesAt,
} from '../program/cube.js';
import { solutionFrom } from '../program/evaluate.js';
import type { VariableDecoder } from '../program/formulas.js';
import { costIn, objectivesOf, scoreIn } from '../program/objective.js';
import { brokenIn, type Price } from '../program/prices.js';
import type { Program } from '../program/program.js';
import { type Descent, firstDescent } from './first-descent.js';
import { Portfolio } from './portfolio.js';
import { type Found, prepare, SearchState } from './search-state.js';

export interface LearningPlan<Solution> {
  readonly program: Program;
  /** Points number the variables as this form does. The program agrees with it up to its first shared sum. */
  readonly expanded?: () => Program;
  readonly decoder: VariableDecoder<Solution>;
  readonly followsBranching: boolean;
  divide(pieces: number): Steps<Point[]>;
  readonly parameters?: Partial<Parameters>;
  readonly prices?: readonly Price[];
}

/** The job of `find` and `best` on a model. Its points are cubes, and a best solution's point is its values. */
export class LearningJob<Solution> implements Job<Solution> {
  readonly scheme = 'model/decisions/1';
  readonly isPortfolio = true;
  private plan: LearningPlan<Solution>;
  private readonly question: Question;
  private starting: Steps<void> | undefined;
  private running: { state: SearchState; portfolio: Portfolio; steps: Steps<never> } | undefined;
  /** The cube being searched, and its point. */
  private aimed: Cube | undefined;
  private descent: Descent | undefined;
  private point: Point | undefined;
  /** What presolve did, until an outcome has said so. */
  private untold: Tallies | undefined;

  constructor(plan: LearningPlan<Solution>, question: Question) {
    this.plan = plan;
    this.question = question;
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    this.expandIfNeeded(task);
    const { program } = this.plan;
    const deadline = performance.now() + budget.ms;
    let cube = firstCube(program, task);
    if (!cube) return { ...detour(task), reached: null, isDetour: false };
    this.starting ??= this.start(task, budget);
    if (!this.running) runStepsFor(this.starting, Math.max(budget.ms, LEAST_SET_UP_MS));
    const { values, nodes: descended = 0 } = this.descent ?? {};
    if (values)
      return {
        ...detour(task),
        ...this.deliver({ values, score: 0 }),
        reached: null,
        isDetour: false,
        nodes: descended,
      };
    if (!this.running) return detour(task);
    this.descent = undefined;

    const { state, portfolio, steps } = this.running;
    const { learner } = state;
    const nodesBefore = learner.nodes;
    learner.nodes += Math.min(descended, Math.floor(budget.nodes / 2));
    // The ledger's solution comes first, since the other threads' clauses rest on it.
    const scoreToBeat = Math.round((budget.scoreToBeat ?? Infinity) * this.scale());
    if (budget.pointToBeat && scoreToBeat < (state.best?.score ?? Infinity))
      state.offer(this.solutionAt(budget.pointToBeat));
    learner.lemmas?.receive(budget.lemmas ?? []);
    learner.nodeLimit = nodesBefore + budget.nodes;
    // A solution is delivered until the ledger has it, so no proof can rest on one that was lost.
    const news = (): Found | undefined =>
      state.best && state.best.score < scoreToBeat ? state.best : undefined;
    let reached: Point | null = task.from;
    let split: Decision[] = [];
    for (let isFirst = true; cube && !news(); isFirst = false) {
      this.aimAt(cube, portfolio);
      if (learner.store.isRefuted || portfolio.cubes.refuted === portfolio.cubes.cube) {
        reached = learner.store.isRefuted ? null : cubeAfter(program, cube, task.to);
        cube = reached ? firstCube(program, { from: reached, to: task.to }) : undefined;
        if (!cube) reached = null;
      } else if (isFirst || (learner.nodes < learner.nodeLimit && performance.now() < deadline)) steps.next();
      else {
        split = portfolio.cubes.split();
        // A cube that cannot be split is done, and a slice must record that, or resumed runs would stand still.
        if (split.length > 0 || reached !== task.from) break;
      }
    }
    const found = news();
    const tallies = { ...this.untold, ...portfolio.takeTallies() };
    this.untold = undefined;
    // Any solution ends the task for `find`.
    if (found && this.question.verb !== 'best') reached = null;
    return {
      ...detour(task),
      ...(found && this.deliver(found)),
      reached,
      isDetour: reached === task.from,
      resumeAt:
        cube && split.length > 0
          ? encodeCube(program, {
              decisions: [...cube.decisions, ...split],
              children: [...cube.children, ...split.map(() => 0)],
            })
          : undefined,
      nodes: learner.nodes - nodesBefore,
      wholeBound: Math.min(state.bound(), state.best?.score ?? Infinity) / this.scale(),
      lemmas: learner.lemmas?.send(),
      tallies,
    };
  }

  divide(pieces: number): Steps<Point[]> {
    return this.plan.divide(pieces);
  }

  *recall(point: Point): Steps<Outcome<Solution>> {
    yield;
    const values = this.solutionAt(point);
    const { objective } = this.plan.program;
    const found = values && objective && { values, score: scoreIn(objective, values) };
    return { ...detour({ from: point, to: null }), ...(found && this.deliver(found)) };
  }

  costsAt(point: Point): Costs {
    const { program, prices = [] } = this.plan;
    const values = this.solutionAt(point) as Float64Array;
    return {
      costs: objectivesOf(program).map((each) => costIn(each, values)),
      broken: brokenIn(prices, values),
    };
  }

  /** The solver's scores are whole, and so many times those of a budget or an outcome. */
  private scale(): number {
    return this.plan.program.objective?.scale ?? 1;
  }

  private *start({ from }: Task, { seat = 0, lemmas, nodes }: Budget): Steps<void> {
    const { program, followsBranching } = this.plan;
    const { verb, seed, hint = program.warmStart } = this.question;
    const isSeeded = seed !== undefined;
    const parameters = parametersWith(
      changesForSeat(seat),
      isSeeded ? { isShuffled: true } : {},
      this.plan.parameters,
    );
    if (parameters.firstDescent && verb === 'find' && seat === 0 && from.length === 0 && !isSeeded && !hint)
      this.descent = yield* firstDescent(program, parameters, nodes);
    if (this.descent?.values) return;
    const compiled = yield* prepare(
      program,
      parameters,
      hint?.map(([variable]) => variable),
    );
    const random = seededRandom(from.reduce(mix, mixText(seat, String(seed))));
    const state = new SearchState(compiled, verb === 'best', random);
    if (seat === 0) this.untold = summaryOf(compiled.presolved);
    if (lemmas) state.learner.lemmas = new Lemmas(compiled.store);
    const portfolio = new Portfolio(state, {
      followsBranching,
      isSeeded,
      seat,
      hint: hint && new Map(hint),
    });
    this.running = { state, portfolio, steps: portfolio.run() };
  }

  private expandIfNeeded({ from, to }: Task): void {
    const { program, expanded } = this.plan;
    const { firstSharedSum } = program;
    if (firstSharedSum === undefined || !expanded) return;
    if ([from, to ?? []].flatMap(variablesAt).every((variable) => variable < firstSharedSum)) return;
    this.plan = { ...this.plan, program: expanded() };
    this.starting = this.running = this.aimed = this.point = undefined;
  }

  private aimAt(cube: Cube, { cubes }: Portfolio): void {
    if (cube === this.aimed) return;
    const point = encodeCube(this.plan.program, cube);
    this.aimed = cube;
    if (this.point && comparePoints(point, this.point) === 0) return;
    this.point = point;
    cubes.cube = cube;
    (this.running as { state: SearchState }).state.learner.isInterrupted = true;
  }

  private solutionAt(point: Point): Float64Array | undefined {
    const { program } = this.plan;
    const { decisions } = decodeCube(program, point);
    return solutionFrom(
      program,
      decisions.map(({ value }) => value),
    );
  }

  private deliver({ values, score }: Found): Pick<Outcome<Solution>, 'count' | 'solutions' | 'best'> {
    const { program, decoder } = this.plan;
    const valuesOf = (variables: readonly number[]): number[] =>
      variables.map((variable) => values[variable] + 0);
    const best =
      this.question.verb === 'best'
        ? {
            score: score / this.scale(),
            point: encodeCube(program, cubeOf(program, valuesOf(program.decisions))),
          }
        : undefined;
    return { count: 1n, solutions: [decoder.solution(valuesOf(program.outputs))], best };
  }
}
