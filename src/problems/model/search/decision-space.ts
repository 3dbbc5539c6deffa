import { SOLVED } from '../../../core/protocol.js';
import type { Random } from '../../../core/random.js';
import { runSteps } from '../../../core/steps.js';
import { type Incumbent, scoreOf } from '../../../jobs/branch-and-bound.js';
import type { Program } from '../program.js';
import { Solver } from '../state/solver.js';
import { ALL_FIXED, Brancher, MOST_LISTED } from './brancher.js';
import { AT_LEAST, AT_MOST, Decision, EQUAL, type Route } from './decisions.js';
import { SolverSpace, type VariableDecoder } from './model-space.js';

/** Where the engine chooses, a larger domain is cut in half: ruling out one value of many teaches little. */
const MOST_TRIED_SINGLY = 32;

/** How one search of the space is to go. */
export interface Plan {
  /** Along these, branch as they record. */
  readonly routes?: readonly Route[];
  /** First make each of these true that still can be, with no second child. */
  readonly assumptions?: readonly Decision[];
  /** By variable, the values to try first. */
  readonly favorites?: ArrayLike<number>;
  /** Else try values at random, and not from one end. */
  readonly random?: Random;
  /** By how much a solution must beat the incumbent. */
  readonly ambition?: number;
}

/** The binary tree of `find` and `best`. The incumbent narrows the objective, and failures steer the branching. */
export class DecisionSpace<Solution> extends SolverSpace<Solution> {
  readonly incumbent: Incumbent = { score: Number.NaN };
  /** By level. */
  readonly decisions: Decision[] = [];
  private plan: Plan = {};
  private readonly brancher: Brancher;
  private readonly weights: Float64Array | undefined;
  private readonly isRising: Uint8Array;
  /** By level, a bit for each of the plan's routes that the path still follows. */
  private readonly following: number[] = [];

  /** Without weights, it branches as the user said. */
  constructor(program: Program, decoder: VariableDecoder<Solution>, weights: Float64Array | undefined) {
    super(runSteps(Solver.of(program)), decoder);
    this.weights = weights;
    this.brancher = new Brancher(program, this.domains, weights);
    this.isRising = new Uint8Array(program.mins.length);
    for (const variable of program.objective?.rising ?? []) this.isRising[variable] = 1;
  }

  restart(plan: Plan): this {
    this.solver.restart();
    this.plan = plan;
    this.following[0] = 2 ** (plan.routes?.length ?? 0) - 1;
    return this;
  }

  expand(): number {
    const { decisions, plan } = this;
    const { depth } = this.domains.trail;
    if (depth === 0 && !this.solver.restart()) return 0;
    if (depth === decisions.length) decisions.push(new Decision());
    const assumed = plan.assumptions?.[depth];
    const given = assumed ?? this.recorded(depth);
    if (given) {
      decisions[depth].set(given.variable, given.kind, given.value);
      return assumed ? 1 : 2;
    }
    const variable = this.brancher.pick();
    if (variable === ALL_FIXED) return SOLVED;
    this.decide(decisions[depth], variable);
    return 2;
  }

  enter(index: number): boolean {
    const { depth } = this.domains.trail;
    const { routes, assumptions } = this.plan;
    let following = this.following[depth];
    for (let route = 0; following >> route !== 0; route++) {
      if (routes?.[route].children[depth] !== index) following &= ~(1 << route);
    }
    this.following[depth + 1] = following;
    if (this.step(this.decisions[depth], index === 0)) return true;
    if (assumptions && depth < assumptions.length) return this.step(undefined, true);
    this.blame();
    return false;
  }

  private recorded(depth: number): Decision | undefined {
    const following = this.following[depth];
    for (let route = 0; following >> route !== 0; route++) {
      const decision = this.plan.routes?.[route].decisions[depth];
      if (decision && (following >> route) & 1) return decision;
    }
    return undefined;
  }

  private decide(decision: Decision, variable: number): void {
    const { domains, plan, weights } = this;
    const { values } = this.brancher.phase;
    const size = domains.size(variable);
    const isSingly =
      values !== 'split' &&
      domains.allowsHoles(variable) &&
      size <= (weights ? MOST_TRIED_SINGLY : MOST_LISTED);
    const isDescending = weights ? this.isRising[variable] === 1 : values === 'descending';
    let wanted = isDescending ? domains.max(variable) : domains.min(variable);
    if (plan.favorites && (!isSingly || domains.has(variable, plan.favorites[variable])))
      wanted = plan.favorites[variable];
    else if (plan.random && isSingly) wanted = domains.valueAt(variable, plan.random(size));
    else if (plan.random) wanted = plan.random(2) ? domains.max(variable) : domains.min(variable);

    const middle = domains.middle(variable);
    if (isSingly) decision.set(variable, EQUAL, wanted);
    else if (wanted <= middle) decision.set(variable, AT_MOST, middle);
    else decision.set(variable, AT_LEAST, middle + 1);
  }

  private step(decision: Decision | undefined, isTrue: boolean): boolean {
    this.domains.trail.mark();
    this.solver.culprit = undefined;
    return this.solver.settle(this.demandImprovement() && (!decision || this.impose(decision, isTrue)));
  }

  private impose({ variable, kind, value }: Decision, isTrue: boolean): boolean {
    const { domains } = this;
    if (kind === EQUAL) return isTrue ? domains.fix(variable, value) : domains.remove(variable, value);
    if (kind === AT_MOST)
      return isTrue ? domains.setMax(variable, value) : domains.setMin(variable, value + 1);
    return isTrue ? domains.setMin(variable, value) : domains.setMax(variable, value - 1);
  }

  private demandImprovement(): boolean {
    const { objective } = this.solver.program;
    if (!objective || Number.isNaN(this.incumbent.score)) return true;
    const cost = scoreOf(this.incumbent.score - (this.plan.ambition ?? 1), objective.goal);
    return objective.goal === 'maximize'
      ? this.domains.setMin(objective.variable, cost)
      : this.domains.setMax(objective.variable, cost);
  }

  /** Weighted degrees (Boussemart, Hemery, Lecoutre and Sais, 2004): turn first to variables that keep failing. */
  private blame(): void {
    const { weights, solver, domains } = this;
    if (!weights || !solver.culprit) return;
    for (const variable of solver.culprit.variables) {
      for (const origin of solver.program.origins[variable]) {
        weights[origin]++;
        domains.touch(origin);
      }
    }
  }
}
