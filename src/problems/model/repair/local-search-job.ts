import type { Budget } from '../../../core/job.js';
import type { Random } from '../../../core/random.js';
import { scoreOf } from '../../../jobs/branch-and-bound.js';
import type { AttemptOutcome } from '../../../jobs/with-restarts.js';
import type { Program } from '../program.js';
import type { Domains } from '../state/domains.js';
import { definitionEvaluator, Evaluator, ruleEvaluator } from './evaluators.js';
import { Repair } from './repair.js';

/** Repair reads about this many numbers in the time that a node of the exact search takes. */
const WORK_PER_NODE = 500;

/**
 * Runs local search for a budget of nodes. That finds tight rotas which backtracking does not, but it proves
 * nothing and reports nothing: it only leaves a hint, for the exact search to check.
 */
export class LocalSearchJob {
  /** The decisions' values in the best assignment that seemed to meet every constraint. Its taker clears it. */
  hint: number[] | undefined;
  private readonly program: Program;
  private readonly repair: Repair;
  /** Violated by whatever does not beat the best score so far. */
  private readonly demand: Evaluator;
  private scoreToBeat = Infinity;

  /** Undefined if the program has a constraint that repair is no way to meet. */
  static for(program: Program, domains: Domains, random: Random): LocalSearchJob | undefined {
    const rules = program.rules.map(ruleEvaluator);
    if (rules.includes(undefined)) return undefined;
    const evaluators = [...program.definitions.map(definitionEvaluator), ...rules].filter(
      (evaluator) => evaluator !== undefined,
    );
    return new LocalSearchJob(program, evaluators as Evaluator[], domains, random);
  }

  private constructor(program: Program, evaluators: readonly Evaluator[], domains: Domains, random: Random) {
    this.program = program;
    const inputs = program.objective ? [program.objective.variable] : [];
    this.demand = new Evaluator(inputs, (values) => Math.max(0, this.scoreOf(values) + 1 - this.scoreToBeat));
    this.repair = new Repair(program, [...evaluators, this.demand], domains, random);
  }

  run(budget: Budget): AttemptOutcome<never> {
    const { assignment } = this.repair;
    const deadline = performance.now() + budget.ms;
    const outcome = { state: 'running' as const, solutions: [], nodes: 0 };
    this.demandBetterThan(budget.scoreToBeat ?? Infinity);
    do {
      while (assignment.work < WORK_PER_NODE) {
        assignment.work++;
        if (assignment.violated.length > 0) this.repair.move();
        else this.leaveHint();
        // A first solution should not wait for a better one.
        if (this.hint && budget.scoreToBeat === undefined) return { ...outcome, state: 'failed' };
      }
      assignment.work -= WORK_PER_NODE;
    } while (++outcome.nodes < budget.nodes && performance.now() < deadline);
    return outcome;
  }

  private leaveHint(): void {
    const { values } = this.repair.assignment;
    this.hint = this.program.decisions.map((variable) => values[variable]);
    this.demandBetterThan(this.scoreOf(values));
  }

  private demandBetterThan(score: number): void {
    this.scoreToBeat = Math.min(score, this.scoreToBeat);
    this.repair.assignment.reread(this.demand);
  }

  private scoreOf(values: Float64Array): number {
    const { objective } = this.program;
    return objective ? scoreOf(values[objective.variable], objective.goal) : 0;
  }
}
