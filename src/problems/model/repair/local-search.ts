import type { Random } from '../../../core/random.js';
import { scoreOf } from '../../../jobs/branch-and-bound.js';
import type { Program } from '../program.js';
import type { Domains } from '../state/domains.js';
import { definitionEvaluator, Evaluator, ruleEvaluator } from './evaluators.js';
import { Repair } from './repair.js';

/** The numbers that one step reads. */
const READS_PER_STEP = 500;
/** Its set-up cannot pause, and it is no match for propagation on a model of that size. */
const MOST_VARIABLES = 50_000;

/** Runs repair in small steps, and demands ever better scores of it. */
export class LocalSearch {
  /** In the units of a log's work. */
  static readonly WORK_PER_STEP = 400;
  private readonly program: Program;
  private readonly repair: Repair;
  /** Violated by whatever does not beat the best score so far. */
  private readonly demand: Evaluator;
  private readonly isOptimizing: boolean;
  private scoreToBeat = Infinity;

  /** Changing one value at a time is no way to meet some constraints. */
  static suits({ mins, decisions, rules }: Program): boolean {
    return (
      mins.length <= MOST_VARIABLES &&
      decisions.length > 0 &&
      rules.every(({ kind }) => kind !== 'noOverlap' && kind !== 'custom')
    );
  }

  /** The domains must be at the root whenever it runs. */
  constructor(program: Program, domains: Domains, random: Random, isOptimizing: boolean) {
    const evaluators = [
      ...program.definitions.map(definitionEvaluator),
      ...program.rules.map(ruleEvaluator),
    ].filter((each) => each !== undefined);
    this.program = program;
    this.isOptimizing = isOptimizing;
    const inputs = program.objective ? [program.objective.variable] : [];
    this.demand = new Evaluator(inputs, (values) => Math.max(0, this.scoreOf(values) + 1 - this.scoreToBeat));
    this.repair = new Repair(program, [...evaluators, this.demand], domains, random);
  }

  /** Returns the decisions' values if it comes to an assignment that seems to meet every constraint, and to beat the score. */
  step(scoreToBeat: number): number[] | undefined {
    const { assignment } = this.repair;
    if (scoreToBeat < this.scoreToBeat) this.demandBetterThan(scoreToBeat);
    for (assignment.work -= READS_PER_STEP; assignment.work < 0; assignment.work++) {
      if (assignment.violated.length > 0) this.repair.move();
      else {
        this.demandBetterThan(this.scoreOf(assignment.values));
        return this.program.decisions.map((variable) => assignment.values[variable]);
      }
    }
    return undefined;
  }

  private demandBetterThan(score: number): void {
    this.scoreToBeat = score;
    this.repair.assignment.reread(this.demand);
  }

  private scoreOf(values: Float64Array): number {
    const { objective } = this.program;
    return objective && this.isOptimizing ? scoreOf(values[objective.variable], objective.goal) : 0;
  }
}
