import type { Random } from '../../core/random.js';
import type { Domains } from '../enumerate/domains.js';
import type { Program } from '../program/program.js';
import { Assignment } from './assignment.js';
import { type Evaluator, NO_RESULT } from './evaluators.js';

const VARIABLES_PER_MOVE = 4;
const VALUES_PER_VARIABLE = 6;
const SWAPS_PER_VARIABLE = 20;
/** An input that can help is sought at random this often, and then in order. */
const RANDOM_PICKS = 20;
/** After this many moves, each weight loses a tenth of what it has gained. */
const MOVES_PER_DECAY = 20_000;
/** A change that makes things worse by this much is made about one time in three (Metropolis and others, 1953). */
const TEMPERATURE = 3;
const NONE = -1;

/**
 * Local search: gives every variable a value, and changes or swaps a few at a time to mend what is violated.
 * Where it is stuck, the violated constraint gains weight (the breakout method: Morris, 1993).
 */
export class Repair {
  readonly assignment: Assignment;
  /** At the root, where they may narrow between two moves. */
  private readonly domains: Domains;
  private readonly mins: readonly number[];
  private readonly maxs: readonly number[];
  private readonly evaluators: readonly Evaluator[];
  private moves = 0;
  private readonly random: Random;
  /** The best change seen in this move. A partner takes the variable's old value. */
  private readonly best = { growth: 0, variable: NONE, value: 0, partner: NONE };

  constructor(
    { decisions, mins, maxs }: Program,
    evaluators: readonly Evaluator[],
    domains: Domains,
    random: Random,
  ) {
    this.mins = mins;
    this.maxs = maxs;
    this.domains = domains;
    this.evaluators = evaluators;
    this.random = random;
    const values = Float64Array.from(mins);
    for (const variable of decisions) values[variable] = this.anyValue(variable);
    this.assignment = new Assignment(evaluators, values);
  }

  /** Makes the best of a few changes to the variables of one violated constraint, unless all make things much worse. */
  move(): void {
    const { assignment, best } = this;
    const target = assignment.violated[this.random(assignment.violated.length)];
    best.growth = Infinity;
    for (let tries = 0; tries < VARIABLES_PER_MOVE; tries++) {
      const variable = this.anyCause(target, -1);
      if (
        variable === NONE ||
        (this.domains.isFixed(variable) && this.domains.has(variable, assignment.values[variable]))
      )
        continue;
      this.trySwaps(variable);
      if (tries === 0 || best.growth === Infinity) this.tryValues(variable);
    }
    if (best.growth >= 0) target.weight += target.increment;
    if (++this.moves % MOVES_PER_DECAY === 0)
      for (const each of this.evaluators) each.weight -= (each.weight - each.leastWeight) / 10;
    if (best.growth > -TEMPERATURE * Math.log((1 + this.random(1000)) / 1000)) return;
    this.apply(best.variable, best.value, best.partner);
    assignment.commit();
  }

  private tryValues(variable: number): void {
    const { assignment, domains } = this;
    const old = assignment.values[variable];
    const size = domains.size(variable);
    for (let rank = 0; rank < Math.min(size, VALUES_PER_VARIABLE); rank++) {
      const value =
        size <= VALUES_PER_VARIABLE ? domains.valueAt(variable, rank) : this.nearValue(variable, old);
      if (value !== old) this.consider(variable, value, NONE);
    }
  }

  /** A swap leaves the counts and sums that hold both variables as they were, where any single change would break them. */
  private trySwaps(variable: number): void {
    const { assignment, domains } = this;
    const old = assignment.values[variable];
    for (let tries = 0; tries < SWAPS_PER_VARIABLE; tries++) {
      const partner = this.anyPeer(variable);
      const value = partner === NONE ? old : assignment.values[partner];
      if (value === old || !domains.has(variable, value) || !domains.has(partner, old)) continue;
      this.consider(variable, value, partner);
    }
  }

  private apply(variable: number, value: number, partner: number): number {
    const { assignment } = this;
    if (partner !== NONE) assignment.change(partner, assignment.values[variable]);
    assignment.change(variable, value);
    return assignment.settle();
  }

  private consider(variable: number, value: number, partner: number): void {
    const { best } = this;
    const growth = this.apply(variable, value, partner);
    this.assignment.undo();
    if (growth >= best.growth) return;
    best.growth = growth;
    best.variable = variable;
    best.value = value;
    best.partner = partner;
  }

  /** One of the user's variables whose change could move a reading down, for the direction -1, or up. With 0, any will do. */
  private anyCause(target: Evaluator, given: number): number {
    const { sources } = this.assignment;
    let [variable, direction] = [NONE, given];
    for (let evaluator: Evaluator | undefined = target; evaluator; evaluator = sources[variable]) {
      const { guards, inputs } = evaluator;
      if (guards.length > 0 && this.random(inputs.length + 1) === 0) {
        [variable, direction] = [guards[this.random(guards.length)], -1];
        continue;
      }
      if (inputs.length === 0) return NONE;
      const wanted = direction * evaluator.slope();
      const place = this.helpfulInput(evaluator, wanted);
      variable = inputs[place];
      direction = wanted * Math.sign(evaluator.coefficients?.[place] ?? 0);
    }
    return variable;
  }

  /** The place of an input that can move the total in this direction, if there is one. */
  private helpfulInput({ inputs, coefficients, counted }: Evaluator, direction: number): number {
    const { values } = this.assignment;
    let place = this.random(inputs.length);
    for (let tries = 0; direction !== 0 && tries < inputs.length + RANDOM_PICKS; tries++) {
      const variable = inputs[place];
      const helps = coefficients
        ? values[variable] !== (direction * coefficients[place] > 0 ? this.maxs : this.mins)[variable]
        : (values[variable] === counted) === direction < 0;
      if (helps || inputs.length === 1) break;
      place = tries < RANDOM_PICKS ? this.random(inputs.length) : (place + 1) % inputs.length;
    }
    return place;
  }

  /** One that shares a constraint with this one, perhaps by way of values derived from each. */
  private anyPeer(variable: number): number {
    for (let from = variable; from !== NO_RESULT; ) {
      const readers = this.assignment.readers[from];
      if (readers.length === 0) break;
      const evaluator = readers[this.random(readers.length)];
      if (evaluator.inputs.length > 1) return this.anyCause(evaluator, 0);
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
