import type { Random } from '../../core/random.js';
import type { Domains } from '../enumerate/domains.js';
import type { Parameters } from '../parameters.js';
import type { Program } from '../program/program.js';
import { Assignment, termAt } from './assignment.js';
import type { Evaluator, Term } from './evaluators.js';

const NONE = -1;
/** A term that can help is sought at random this often, and then in order. */
const RANDOM_PICKS = 16;
/** A variable with no more values than this tries them all. */
const FEW_VALUES = 6;
/** After this many moves, each weight loses a tenth of what it has gained. */
const MOVES_PER_DECAY = 20_000;

/** A new value for a variable, and the growth of the weighted violations that it leads to. */
class Jump {
  variable = NONE;
  value = 0;
  growth = Infinity;

  offer(variable: number, value: number, growth: number): void {
    if (growth >= this.growth) return;
    this.variable = variable;
    this.value = value;
    this.growth = growth;
  }
}

/**
 * Feasibility jump (Luteberget and Sartor, 2023). Every variable has a value. A few of those in a violated constraint are each
 * tried at their best new value, and the best jump is made. At a local minimum, the constraint gains weight. A jump that
 * only moves a violation elsewhere, as on any equation, is followed by a chain of repairs (Davies, Didier and Perron, 2024).
 */
export class FeasibilityJump {
  readonly assignment: Assignment;
  private readonly program: Program;
  /** At the root, where they may narrow between two moves. */
  private readonly domains: Domains;
  private readonly evaluators: readonly Evaluator[];
  private readonly parameters: Parameters;
  private readonly random: Random;
  private moves = 0;
  private readonly jump = new Jump();
  /** The variables that this move has changed, which its repairs leave alone. */
  private readonly changed: number[] = [];
  /** The value that the last cause that was found should take, or NaN. */
  private wanted = Number.NaN;

  constructor(
    program: Program,
    evaluators: readonly Evaluator[],
    domains: Domains,
    parameters: Parameters,
    random: Random,
  ) {
    this.program = program;
    this.domains = domains;
    this.evaluators = evaluators;
    this.parameters = parameters;
    this.random = random;
    const values = Float64Array.from(program.mins);
    for (const variable of program.decisions) values[variable] = this.anyValue(variable);
    this.assignment = new Assignment(program, evaluators, values);
  }

  move(): void {
    const { assignment, jump, changed, random } = this;
    const { jumpsPerMove, repairsPerJump, mostRepairs, temperature } = this.parameters;
    const target = assignment.violated[random(assignment.violated.length)];
    // A change that makes things worse by the temperature is kept about one time in three (Metropolis and others, 1953).
    const tolerance = -temperature * Math.log((1 + random(1000)) / 1000);
    let [keptMark, keptGrowth] = [0, Infinity];
    let [broken, vacated]: [Evaluator | undefined, number] = [target, Number.NaN];
    changed.length = 0;
    while (broken && changed.length <= mostRepairs && keptGrowth >= 0) {
      this.findJump(broken, changed.length === 0 ? jumpsPerMove : repairsPerJump, vacated);
      if (jump.growth === Infinity) break;
      vacated = assignment.values[jump.variable];
      assignment.change(jump.variable, jump.value);
      changed.push(jump.variable);
      if (assignment.growth <= keptGrowth) [keptMark, keptGrowth] = [assignment.mark, assignment.growth];
      broken = this.anyWorsened();
    }
    assignment.undo(keptGrowth > tolerance ? 0 : keptMark, 0);
    assignment.commit();
    if (keptGrowth >= 0) target.weight += target.increment;
    if (++this.moves % MOVES_PER_DECAY === 0)
      for (const each of this.evaluators) each.weight -= (each.weight - each.leastWeight) / 10;
  }

  /** Leaves the best of a few in `jump`. To take the value that the last jump gave up makes the two a swap. */
  private findJump(target: Evaluator, tries: number, vacated: number): void {
    const { domains, jump } = this;
    jump.growth = Infinity;
    for (let left = Math.min(tries, 2 * (target.terms.length + target.guards.length)); left > 0; left--) {
      const variable = this.anyCause(target);
      if (variable === NONE || this.changed.includes(variable)) continue;
      const { wanted } = this;
      const [min, max] = [domains.min(variable), domains.max(variable)];
      if (!Number.isNaN(wanted)) this.attempt(variable, Math.max(min, Math.min(max, wanted)));
      else if (max - min < FEW_VALUES)
        for (let value = min; value <= max; value++) this.attempt(variable, value);
      else {
        this.attempt(variable, vacated);
        for (let draws = Number.isNaN(vacated) ? FEW_VALUES : 2; draws > 0; draws--)
          this.attempt(variable, this.nearValue(variable));
      }
    }
  }

  private attempt(variable: number, value: number): void {
    const { assignment } = this;
    const { mark, growth } = assignment;
    assignment.work += 4;
    if (value === assignment.values[variable] || !this.domains.has(variable, value)) return;
    assignment.change(variable, value);
    this.jump.offer(variable, value, assignment.growth);
    assignment.undo(mark, growth);
  }

  /** One of the constraints that this move has made worse, each as likely as it has added to the weighted violations. */
  private anyWorsened(): Evaluator | undefined {
    let [chosen, total]: [Evaluator | undefined, number] = [undefined, 0];
    this.assignment.forEachWorsened((evaluator, rise) => {
      total += evaluator.weight * rise;
      if (this.random(1000) * total < 1000 * evaluator.weight * rise) chosen = evaluator;
    });
    return chosen;
  }

  /** A decision whose change could mend a violation. It sets `wanted`. */
  private anyCause(target: Evaluator): number {
    const { sources, values } = this.assignment;
    const reading = target.reader ? Number.NaN : target.read(values);
    let change = Math.max(target.least, Math.min(target.most, reading)) - reading;
    if (target.reader && target.result !== NONE)
      change = Math.max(target.least, Math.min(target.most, values[target.result])) - values[target.result];
    for (let evaluator = target; ; ) {
      const { guards, terms, test, total } = evaluator;
      let variable: number;
      if (guards.length > 0 && this.random(terms.length + 1) === 0)
        [variable, this.wanted] = [guards[this.random(guards.length)], 0];
      else if (terms.length === 0) return NONE;
      else {
        // To turn a test, its total must come to 0, or leave it.
        if (test) change = test === 'atMost' ? Number(total <= 0) - total : -total || 2 * this.random(2) - 1;
        variable = this.helpfulTerm(evaluator, change).variable;
      }
      const source = sources[variable];
      if (!source) return variable;
      [evaluator, change] = [source, this.wanted - values[variable]];
    }
  }

  /** A term that can move the total in the direction of this change, if there is one. It sets `wanted`. */
  private helpfulTerm({ terms, reader, result }: Evaluator, change: number): Term {
    const { values } = this.assignment;
    let place = this.random(terms.length);
    this.wanted = Number.NaN;
    for (
      let tries = 0;
      change !== 0 && !Number.isNaN(change) && tries < terms.length + RANDOM_PICKS;
      tries++
    ) {
      const term = terms[place];
      this.assignment.work++;
      if (term.coefficient === 0) break;
      // Of an extreme's items, those at its value are the ones to move.
      if (
        (!reader || result === NONE || values[term.variable] === values[result]) &&
        this.helps(term, change)
      )
        break;
      place = tries < RANDOM_PICKS ? this.random(terms.length) : (place + 1) % terms.length;
    }
    return terms[place];
  }

  private helps(term: Term, change: number): boolean {
    const { mins, maxs } = this.program;
    const { variable, coefficient, table } = term;
    const value = this.assignment.values[variable];
    if (!table) {
      const steps = Math.sign(change * coefficient) * Math.ceil(Math.abs(change / coefficient));
      const canMove = steps > 0 ? value < maxs[variable] : value > mins[variable];
      if (canMove) this.wanted = value + steps;
      return canMove;
    }
    const own = termAt(term, value);
    if (table.keys.length === 1 && value === table.keys[0])
      return (coefficient * table.otherwise - own) * change > 0;
    const place = this.random(table.keys.length);
    if ((coefficient * table.results[place] - own) * change <= 0)
      return (
        table.keys.length <= maxs[variable] - mins[variable] &&
        (coefficient * table.otherwise - own) * change > 0
      );
    this.wanted = table.keys[place];
    return true;
  }

  private anyValue(variable: number): number {
    const { domains } = this;
    return domains.after(
      variable,
      domains.min(variable) - 1 + this.random(domains.max(variable) - domains.min(variable) + 1),
    );
  }

  /** Steps of each order of magnitude are equally likely. */
  private nearValue(variable: number): number {
    const { domains, random } = this;
    const reach = 2 ** random(1 + Math.log2(domains.max(variable) - domains.min(variable)));
    const value = this.assignment.values[variable] + (random(2) ? 1 : -1) * (1 + random(reach));
    return domains.has(variable, value) ? value : this.anyValue(variable);
  }
}
