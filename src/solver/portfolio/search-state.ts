import { SearchError } from '../../core/errors.js';
import type { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { type Compiled, compile } from '../learning/encode/compile.js';
import { holdsIn } from '../learning/encode/schedules.js';
import { ORDINARY } from '../learning/kernel/codes.js';
import { Learner, type Query, type Verdict } from '../learning/learner.js';
import type { Trail } from '../learning/trail.js';
import type { Parameters } from '../parameters.js';
import { presolve } from '../presolve/presolve.js';
import { completing, solutionFrom } from '../program/evaluate.js';
import { goalOf } from '../program/objective.js';
import type { Program } from '../program/program.js';

/** A solution, as the values of all the original program's variables. */
export interface Found {
  readonly values: Float64Array;
  readonly score: number;
}

/** The variables in `exact` keep just the values that they have in solutions, as the decisions do. */
export function* prepare(
  program: Program,
  parameters: Parameters,
  exact?: readonly number[],
): Steps<Compiled> {
  return yield* compile(yield* presolve(program, parameters, exact), parameters);
}

/** Until conflicts say otherwise, it decides first the order of tasks, then the variables that derive from no others, and then all else. */
export function learnerFor({ presolved, store, orders, decisionKinds }: Compiled, random: Random): Learner {
  const learner = new Learner(store);
  const ranks = new Float64Array(store.trail.variables);
  for (const variable of presolved.program.decisions) ranks[variable] = 1;
  for (const { literal } of orders) ranks[literal >> 1] = 2;
  const noise = (): number => (store.parameters.isShuffled ? random(1000) / 1000 : 0);
  learner.decider.catchUp(
    (variable) => decisionKinds.get(variable) ?? ORDINARY,
    (variable) => (ranks[variable] + noise()) / 1e6,
  );
  for (const { literal, first, second } of orders)
    learner.decider.setPhase(literal >> 1, Number(first < second));
  // No propagator helps to break a constraint, so a search never sets out to.
  const { definitions, rules } = presolved.program;
  learner.decider.pull(
    definitions.concat(rules).flatMap((each) => (each.kind === 'truth' ? 2 * each.result + 1 : [])),
  );
  return learner;
}

/** A learner and the best solution known, which all of a portfolio's strategies share. From then on only better ones exist for it. */
export class SearchState {
  readonly compiled: Compiled;
  readonly parameters: Parameters;
  /** As the user stated it, and as presolve left it. */
  readonly original: Program;
  readonly program: Program;
  readonly trail: Trail;
  readonly learner: Learner;
  readonly random: Random;
  /** The view to minimize. Undefined if any solution will do. */
  readonly goal: number | undefined;
  best: Found | undefined;
  /** The best solution's value for each of the store's variables, or NaN. */
  guide: Float64Array | undefined;

  constructor(compiled: Compiled, isOptimizing: boolean, random: Random) {
    const { presolved, store } = compiled;
    const { original, program } = presolved;
    this.compiled = compiled;
    this.parameters = store.parameters;
    this.original = original;
    this.program = program;
    this.trail = store.trail;
    this.learner = learnerFor(compiled, random);
    this.random = random;
    this.goal = isOptimizing && program.objective ? goalOf(program.objective) : undefined;
  }

  /** Whether there is nothing more to look for. */
  isFinished(): boolean {
    return this.compiled.store.isRefuted || (this.goal === undefined && this.best !== undefined);
  }

  scoreOf(values: Float64Array): number {
    return this.goal === undefined ? 0 : (1 - 2 * (this.goal & 1)) * values[this.goal >> 1] + 0;
  }

  /** No solution that is better than the best has a lower score. */
  bound(): number {
    return this.compiled.store.isRefuted
      ? Infinity
      : this.goal === undefined
        ? -Infinity
        : this.trail.rootLow(this.goal) + 0;
  }

  /** Takes a checked solution from anywhere, and says whether it is the best so far. */
  offer(values: Float64Array | undefined): boolean {
    if (!values || (this.best && this.scoreOf(values) >= this.best.score)) return false;
    this.best = { values, score: this.scoreOf(values) };
    this.guide = undefined;
    this.learner.isInterrupted = true;
    return true;
  }

  /** The same for values that have not been checked. It reads only those of the original's decisions. */
  propose(read: (variable: number) => number): boolean {
    const { original } = this;
    return this.offer(solutionFrom(original, original.decisions.map(read)));
  }

  /** Goes to the root, and demands an improvement there. Returns false if there can be none. */
  *settle(): Steps<boolean> {
    const { learner, best, goal } = this;
    if (!(yield* learner.settleRoot())) return false;
    if (!best || goal === undefined) return true;
    this.guide ??= this.guideFrom(best.values);
    this.compiled.store.addClause([[goal ^ 1, 1 - best.score]]);
    return yield* learner.settleRoot();
  }

  /** One search. If it finds a solution, that becomes the best. */
  *solve(query: Query): Steps<Verdict> {
    yield* this.settle();
    this.learner.decider.follow(this.random(100) < 100 * this.parameters.guideShare ? this.guide : undefined);
    const verdict = yield* this.learner.solve(query);
    if (verdict === 'solved') yield* this.accept();
    return verdict;
  }

  /** Runs another learner's steps. Its work and its nodes count as this one's, whose limit may change at any pause. */
  *lend<Value>(other: Learner, steps: Steps<Value>): Steps<Value> {
    const { learner, trail } = this;
    for (; ; yield) {
      const { work } = other.store.trail;
      other.nodes = learner.nodes;
      other.nodeLimit = learner.nodeLimit;
      const step = steps.next();
      learner.nodes = other.nodes;
      trail.work += other.store.trail.work - work;
      if (step.done) return step.value;
    }
  }

  /** Takes the solution that the trail holds, after a check against the model's own constraints. */
  *accept(): Steps<void> {
    const { trail, original } = this;
    const all = trail.values();
    const values = yield* completing(
      original,
      original.decisions.map((variable) => all[variable]),
    );
    if (typeof values === 'string') throw brokenSolution(values);
    // The trail's score may be worse than the true one, since some flags follow their relations one way only.
    if (this.offer(values) && this.scoreOf(values) === this.scoreOf(all)) this.guide = all;
    yield;
  }

  /** A solution's value for each of the store's variables, or NaN. */
  guideFrom(solution: Float64Array): Float64Array {
    const { trail } = this;
    const values = this.compiled.presolved.extend(solution);
    const literals = this.compiled.store.values;
    const guide = new Float64Array(trail.variables).fill(Number.NaN);
    guide.set(values);
    for (let variable = values.length; variable < guide.length; variable++) {
      const owner = literals.ownerOf(variable);
      if (owner !== undefined) guide[variable] = Number(guide[owner] === literals.valueFor(variable));
    }
    for (const order of this.compiled.orders) guide[order.literal >> 1] = Number(holdsIn(order, values));
    return guide;
  }
}

export function brokenSolution(kind: string): Error {
  return kind === 'predicate' || kind === 'custom'
    ? new SearchError(
        `a ${kind === 'custom' ? 'propagator' : kind} gave two answers for the same values: it must depend on nothing else`,
        [],
      )
    : new Error(`the solver broke a constraint of the kind ${kind}, which is a fault in Tremaux`);
}
