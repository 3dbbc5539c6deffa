import type { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { Draft } from '../../model/language/draft.js';
import { ToursStatement } from '../../model/tours/statement.js';
import type { Plan } from '../../solver/improve/routes/routing.js';
import { parametersWith } from '../../solver/parameters.js';
import { Portfolio } from '../../solver/portfolio/portfolio.js';
import { followArcs } from '../../solver/portfolio/route-search.js';
import { prepare, SearchState } from '../../solver/portfolio/search-state.js';
import type { Fleet } from '../../solver/program/fleet.js';

/** The moves find the plans, so the strategies that only improve are off. */
const PARAMETERS = {
  routeMoves: false,
  localSearch: false,
  neighborhoodSearch: false,
  subproblems: false,
  treeSearch: false,
  coreSearch: false,
  linearDelay: 10,
};

/** The learning solver on a fleet's constraints. It is there to prove that a plan is the best, or that there is none. */
export class Prover {
  readonly state: SearchState;
  private readonly statement: ToursStatement;
  private readonly portfolio: Portfolio;
  private readonly steps: Steps<never>;

  static *of(fleet: Fleet, isOptimizing: boolean, random: Random): Steps<Prover> {
    const draft = new Draft();
    const statement = new ToursStatement(draft, fleet, false);
    const { mins, maxs, decisions, origins, definitions } = draft;
    const rules = draft.rules.flatMap(({ constraints }) => constraints);
    const objective = { variable: statement.cost, goal: 'minimize', rising: [] } as const;
    const program = {
      mins,
      maxs,
      decisions,
      origins,
      definitions,
      rules,
      phases: [],
      objective,
      outputs: [],
    };
    yield;
    return new Prover(
      statement,
      new SearchState(yield* prepare(program, parametersWith(PARAMETERS)), isOptimizing, random),
    );
  }

  private constructor(statement: ToursStatement, state: SearchState) {
    this.statement = statement;
    this.state = state;
    this.portfolio = new Portfolio(state, {
      followsBranching: false,
      isSeeded: false,
      hint: undefined,
      seat: 0,
    });
    this.steps = this.portfolio.run();
  }

  /** No plan costs less. It is infinite if there is none. */
  get bound(): number {
    const { state, portfolio } = this;
    return Math.min(portfolio.cubes.refuted ? Infinity : state.bound(), state.best?.score ?? Infinity);
  }

  get plan(): Plan | undefined {
    const { best } = this.state;
    return best && this.statement.planFrom(this.statement.next.map((variable) => best.values[variable]));
  }

  /** The plan must be canonical. It is taken in between two turns. */
  suggest(plan: Plan): void {
    const { state, statement } = this;
    const successors = statement.successorsIn(plan).map((successor, node) => successor ?? node);
    this.portfolio.errand = () => followArcs(state, statement.next, successors);
  }

  step(): void {
    this.steps.next();
  }
}
