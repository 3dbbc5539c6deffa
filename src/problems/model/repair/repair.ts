import type { Random } from '../../../core/random.js';
import type { Program } from '../program.js';
import type { Domains } from '../state/domains.js';
import { Assignment } from './assignment.js';
import { type Evaluator, NO_RESULT } from './evaluators.js';

const VARIABLES_PER_MOVE = 3;
const VALUES_PER_VARIABLE = 6;
const SWAPS_PER_VARIABLE = 5;
const NONE = -1;

/**
 * Local search: gives every variable a value, and changes or swaps a few at a time to mend what is violated.
 * Where it is stuck, the violated constraint gains weight (the breakout method: Morris, 1993).
 */
export class Repair {
  readonly assignment: Assignment;
  /** At the root, where they may narrow between two moves. */
  private readonly domains: Domains;
  private readonly random: Random;
  /** The best change seen in this move. A partner takes the variable's old value. */
  private readonly best = { growth: 0, variable: NONE, value: 0, partner: NONE };

  constructor(
    { decisions, mins }: Program,
    evaluators: readonly Evaluator[],
    domains: Domains,
    random: Random,
  ) {
    this.domains = domains;
    this.random = random;
    const values = Float64Array.from(mins);
    for (const variable of decisions) values[variable] = this.anyValue(variable);
    this.assignment = new Assignment(evaluators, values);
  }

  /** Makes the best of a few changes to the variables of one violated constraint, unless all make things worse. */
  move(): void {
    const { assignment, best } = this;
    const target = assignment.violated[this.random(assignment.violated.length)];
    best.growth = Infinity;
    for (let tries = 0; tries < VARIABLES_PER_MOVE; tries++) {
      const variable = this.anyCause(target);
      if (
        variable === NONE ||
        (this.domains.isFixed(variable) && this.domains.has(variable, assignment.values[variable]))
      )
        continue;
      this.tryValues(variable);
      this.trySwaps(variable);
    }
    if (best.growth >= 0) target.weight++;
    if (best.growth > 0) return;
    if (best.partner !== NONE) assignment.set(best.partner, assignment.values[best.variable]);
    assignment.set(best.variable, best.value);
  }

  private tryValues(variable: number): void {
    const { assignment, domains } = this;
    const old = assignment.values[variable];
    const size = domains.size(variable);
    let growth = 0;
    for (let rank = 0; rank < Math.min(size, VALUES_PER_VARIABLE); rank++) {
      const value =
        size <= VALUES_PER_VARIABLE ? domains.valueAt(variable, rank) : this.nearValue(variable, old);
      if (value === old) continue;
      growth += assignment.set(variable, value);
      this.consider(growth, variable, value, NONE);
    }
    assignment.set(variable, old);
  }

  /** A swap leaves the counts and sums that hold both variables as they were, where any single change would break them. */
  private trySwaps(variable: number): void {
    const { assignment, domains } = this;
    const old = assignment.values[variable];
    for (let tries = 0; tries < SWAPS_PER_VARIABLE; tries++) {
      const partner = this.anyPeer(variable);
      const value = partner === NONE ? old : assignment.values[partner];
      if (value === old || !domains.has(variable, value) || !domains.has(partner, old)) continue;
      this.consider(assignment.setBoth(variable, value, partner, old), variable, value, partner);
      assignment.setBoth(variable, old, partner, value);
    }
  }

  private consider(growth: number, variable: number, value: number, partner: number): void {
    const { best } = this;
    if (growth >= best.growth) return;
    best.growth = growth;
    best.variable = variable;
    best.value = value;
    best.partner = partner;
  }

  /** One of the user's variables that a evaluator depends on. */
  private anyCause(target: Evaluator): number {
    let variable = NONE;
    for (
      let evaluator: Evaluator | undefined = target;
      evaluator;
      evaluator = this.assignment.sources[variable]
    ) {
      if (evaluator.inputs.length === 0) return NONE;
      variable = evaluator.inputs[this.random(evaluator.inputs.length)];
    }
    return variable;
  }

  /** One that shares a constraint with this one, perhaps by way of values derived from each. */
  private anyPeer(variable: number): number {
    for (let from = variable; from !== NO_RESULT; ) {
      const uses = this.assignment.uses[from];
      if (uses.length === 0) break;
      const { evaluator } = uses[this.random(uses.length)];
      if (evaluator.inputs.length > 1) return this.anyCause(evaluator);
      from = evaluator.result;
    }
    return NONE;
  }

  private anyValue(variable: number): number {
    const { domains } = this;
    return domains.after(
      variable,
      domains.min(variable) - 1 + this.random(domains.max(variable) - domains.min(variable) + 1),
    );
  }

  /** Steps of each order of magnitude are equally likely. */
  private nearValue(variable: number, old: number): number {
    const { domains, random } = this;
    const reach = 2 ** random(1 + Math.log2(domains.max(variable) - domains.min(variable)));
    const value = old + (random(2) ? 1 : -1) * (1 + random(reach));
    return domains.has(variable, value) ? value : this.anyValue(variable);
  }
}
