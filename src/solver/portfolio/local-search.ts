import type { Steps } from '../../core/steps.js';
import { type Evaluator, evaluatorsFor } from '../improve/evaluators.js';
import { FeasibilityJump } from '../improve/feasibility-jump.js';
import { solutionFrom } from '../program/evaluate.js';
import type { Found, SearchState } from './search-state.js';

/** Numbers that it reads in the time of one unit of a trail's work, and for each node that it counts. */
const [READS_PER_WORK, READS_PER_NODE] = [2, 2000];

/** Runs feasibility jump, and demands ever better scores of it. It finds tight rotas that backtracking does not, and proves nothing. */
export class LocalSearch {
  /** False once the model is known to have a constraint that it cannot mend. */
  suits = true;
  private readonly state: SearchState;
  private search: FeasibilityJump | undefined;
  /** Violated by whatever does not beat the best score. */
  private demand!: Evaluator;
  private known: Found | undefined;
  private fewestViolated = Infinity;

  constructor(state: SearchState) {
    this.state = state;
  }

  /** Returns the share that it asks for. With no solution yet, fewer violated constraints are progress. */
  *turn(work: number): Steps<number> {
    const { state } = this;
    const { trail, learner, program, parameters } = state;
    if (!(yield* state.settle())) return 0;
    this.search ??= yield* this.open();
    if (!this.search) return 0;
    const { search, demand, fewestViolated } = this;
    const { assignment } = search;
    // A check reads the whole model, so only the turn's last solution gets one.
    let found: Float64Array | undefined;
    for (
      let node = 1, stopAt = trail.work + work + 40 * program.mins.length;
      trail.work < stopAt && !state.isFinished();
      node++
    ) {
      if (state.best !== this.known) this.moveTo(state.best as Found);
      const readsBefore = assignment.work;
      while (assignment.work < readsBefore + READS_PER_NODE && assignment.violated.length > 0) {
        search.move();
        assignment.work += 20;
      }
      trail.work += (assignment.work - readsBefore) / READS_PER_WORK;
      learner.nodes++;
      this.fewestViolated = Math.min(this.fewestViolated, assignment.violated.length);
      if (assignment.violated.length === 0) {
        found ??= new Float64Array(program.mins.length);
        found.set(assignment.values);
        trail.work += found.length >> 4;
        this.demandBetterThan(demand.total);
        if (!state.best) break;
      }
      if (node % 16 === 0) yield;
      while (learner.nodes >= learner.nodeLimit) yield;
    }
    if (found) this.propose(found);
    return !state.best && this.fewestViolated < fewestViolated ? parameters.repairShare : 0;
  }

  private propose(found: Float64Array): void {
    const { state } = this;
    const { program } = state;
    const values = solutionFrom(
      program,
      program.decisions.map((variable) => found[variable]),
    );
    if (values && state.propose((variable) => values[variable])) this.known = state.best;
    state.trail.work += 10 * program.mins.length;
  }

  private *open(): Steps<FeasibilityJump | undefined> {
    const { compiled, program, goal, parameters, random, trail } = this.state;
    const isSmall =
      program.mins.length <= parameters.mostLocalSearchVariables && program.decisions.length > 0;
    const evaluators = isSmall ? yield* evaluatorsFor(compiled.presolved, goal) : undefined;
    this.suits = evaluators !== undefined;
    if (!evaluators) return undefined;
    const weights = [...(compiled.presolved.terms?.weights.values() ?? [])];
    const { objectiveWeight: weight, objectiveIncrement: increment } = parameters;
    const perUnit = weights.length / weights.reduce((a, b) => a + b, 0) || 1;
    this.demand = Object.assign(evaluators[evaluators.length - 1], {
      perUnit,
      weight,
      leastWeight: weight,
      increment,
    });
    trail.work += 20 * evaluators.length;
    return new FeasibilityJump(program, evaluators, compiled.store.domains, parameters, random);
  }

  private moveTo(best: Found): void {
    const { assignment } = this.search as FeasibilityJump;
    const values = this.state.compiled.presolved.extend(best.values);
    for (const variable of this.state.program.decisions) assignment.change(variable, values[variable]);
    this.known = best;
    this.demandBetterThan(best.score);
  }

  private demandBetterThan(score: number): void {
    const { assignment } = this.search as FeasibilityJump;
    this.demand.most = score - 1;
    assignment.reread(this.demand);
    assignment.commit();
  }
}
