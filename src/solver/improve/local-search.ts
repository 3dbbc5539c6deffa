import type { Random } from '../../core/random.js';
import { scoreOf } from '../../jobs/score.js';
import type { Domains } from '../enumerate/domains.js';
import type { ScoreTerms } from '../program/objective.js';
import { MAX_MAGNITUDE, type Program, withoutConditions } from '../program/program.js';
import {
  definitionEvaluator,
  type Evaluator,
  REPAIRED_KINDS,
  relationEvaluator,
  ruleEvaluator,
} from './evaluators.js';
import { Repair } from './repair.js';

/** The numbers that one step reads. */
const READS_PER_STEP = 500;
/** Its set-up cannot pause, and it is no match for propagation on a model of that size. */
const MOST_VARIABLES = 50_000;

/** Runs repair in small steps, and demands ever better scores of it. */
export class LocalSearch {
  /** In the units of a trail's work. */
  static readonly WORK_PER_STEP = 800;
  private readonly program: Program;
  private readonly repair: Repair;
  /** Violated by whatever does not beat the best score so far. */
  private readonly demand: Evaluator;
  private scoreToBeat = MAX_MAGNITUDE + 1;

  static suits({ mins, decisions, rules }: Program): boolean {
    return (
      mins.length <= MOST_VARIABLES &&
      decisions.length > 0 &&
      rules.every((rule) => REPAIRED_KINDS.has(withoutConditions(rule).kind))
    );
  }

  /** The domains must be at the root whenever it runs. Without the terms of a score, any solution will do. */
  constructor(program: Program, domains: Domains, random: Random, terms: ScoreTerms | undefined) {
    const evaluators = [
      ...program.definitions.map(definitionEvaluator),
      ...program.rules.map(ruleEvaluator),
    ].filter((each) => each !== undefined);
    this.program = program;
    const objective = terms && program.objective;
    this.demand = relationEvaluator({
      kind: 'atMost',
      variables: objective ? [objective.variable] : [],
      coefficients: objective ? [scoreOf(1, objective.goal)] : [],
      constant: 1 - this.scoreToBeat,
    });
    // The objective starts at weight 8, and violated constraints gain weight.
    const unit = terms ? [...terms.weights.values()].reduce((a, b) => a + b, 0) / terms.weights.size || 1 : 1;
    Object.assign(this.demand, { unit, weight: 8, leastWeight: 8, increment: 1 / 50 });
    this.repair = new Repair(program, [...evaluators, this.demand], domains, random);
  }

  /** Returns the decisions' values if it comes to an assignment that seems to meet every constraint, and to beat the best. It moves to a best that is not its own. */
  step(best: { values: Float64Array; score: number } | undefined): number[] | undefined {
    const { assignment } = this.repair;
    if (best && best.score < this.scoreToBeat) {
      for (const variable of this.program.decisions) assignment.change(variable, best.values[variable]);
      this.demandBetterThan(best.score);
    }
    for (assignment.work -= READS_PER_STEP; assignment.work < 0; assignment.work++) {
      if (assignment.violated.length > 0) this.repair.move();
      else {
        this.demandBetterThan(this.demand.total + this.scoreToBeat - 1);
        return this.program.decisions.map((variable) => assignment.values[variable]);
      }
    }
    return undefined;
  }

  private demandBetterThan(score: number): void {
    const { assignment } = this.repair;
    assignment.shift(this.demand, this.scoreToBeat - score);
    assignment.settle();
    assignment.commit();
    this.scoreToBeat = score;
  }
}
