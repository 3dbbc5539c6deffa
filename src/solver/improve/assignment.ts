import { lookUp } from '../presolve/lookups.js';
import type { Program } from '../program/program.js';
import { type Evaluator, NO_RESULT, type Term } from './evaluators.js';

interface Use {
  readonly evaluator: Evaluator;
  readonly step: number;
}

const NO_USES: readonly Use[] = [];

/** What a term adds to its total when its variable has this value. */
export const termAt = ({ coefficient, table }: Term, value: number): number =>
  coefficient * (table ? lookUp(table, value) : value);

/** A value for every variable, with the derived ones and the violations kept up to date. Changes can be taken back. */
export class Assignment {
  readonly values: Float64Array;
  /** As of the last `commit`. */
  readonly violated: Evaluator[] = [];
  /** The evaluator that each derived variable takes its value from. */
  readonly sources: (Evaluator | undefined)[];
  /** Roughly how many numbers have been read so far. */
  work = 0;
  /** By how much the weighted violations have grown since the last commit. */
  growth = 0;
  private readonly mins: readonly number[];
  /** By variable: what each unit of it adds to totals, and by value from its least, what that value adds. */
  private readonly uses: Use[][];
  private readonly usesByValue: (Use[] | undefined)[][];
  private readonly stale: Evaluator[] = [];
  private staleCount = 0;
  /** The journal since the last commit. An entry has an evaluator with its total and violation before, or else a variable and its value. */
  private readonly touched: (Evaluator | undefined)[] = [];
  private readonly firsts: number[] = [];
  private readonly seconds: number[] = [];
  private size = 0;

  constructor({ mins, maxs }: Program, evaluators: readonly Evaluator[], values: Float64Array) {
    this.values = values;
    this.mins = mins;
    this.uses = mins.map(() => []);
    this.usesByValue = mins.map(() => []);
    this.sources = mins.map(() => undefined);
    for (const evaluator of evaluators) {
      for (const term of evaluator.terms) this.link(term, evaluator, maxs[term.variable]);
      for (const guard of evaluator.guards) this.uses[guard].push({ evaluator, step: 0 });
      const { result, reader, test, guards } = evaluator;
      evaluator.isPlain = result === NO_RESULT && !reader && !test && guards.length === 0;
      if (result !== NO_RESULT) this.sources[result] = evaluator;
      this.shift(evaluator, 0);
      this.settle();
      this.commit();
    }
  }

  /** A place in the journal, for `undo`. */
  get mark(): number {
    return this.size;
  }

  change(variable: number, value: number): void {
    this.assign(variable, value);
    this.settle();
  }

  /** Must follow a change to an evaluator's range. */
  reread(evaluator: Evaluator): void {
    this.shift(evaluator, 0);
    this.settle();
  }

  commit(): void {
    const { violated, touched } = this;
    for (let entry = 0; entry < this.size; entry++) {
      const evaluator = touched[entry];
      if (!evaluator || evaluator.place >= 0 === evaluator.violation > 0) continue;
      if (evaluator.place < 0) evaluator.place = violated.push(evaluator) - 1;
      else {
        const last = violated.pop() as Evaluator;
        last.place = evaluator.place;
        if (last !== evaluator) violated[last.place] = last;
        evaluator.place = -1;
      }
    }
    this.size = this.growth = 0;
  }

  /** Goes back to a mark, and to the growth that it had there. */
  undo(mark: number, growth: number): void {
    const { touched, firsts, seconds } = this;
    for (let entry = this.size - 1; entry >= mark; entry--) {
      const evaluator = touched[entry];
      if (evaluator) {
        evaluator.total = firsts[entry];
        evaluator.violation = seconds[entry];
      } else this.values[firsts[entry]] = seconds[entry];
    }
    this.size = mark;
    this.growth = growth;
  }

  /** Calls `visit` with each evaluator that is violated more than at some time since the last commit, and by how much. */
  forEachWorsened(visit: (evaluator: Evaluator, rise: number) => void): void {
    const { touched, seconds } = this;
    for (let entry = 0; entry < this.size; entry++) {
      const evaluator = touched[entry];
      if (evaluator && evaluator.violation > seconds[entry])
        visit(evaluator, evaluator.violation - seconds[entry]);
    }
  }

  private record(evaluator: Evaluator | undefined, first: number, second: number): void {
    this.touched[this.size] = evaluator;
    this.firsts[this.size] = first;
    this.seconds[this.size++] = second;
  }

  private assign(variable: number, value: number): void {
    const old = this.values[variable];
    if (value === old) return;
    this.record(undefined, variable, old);
    this.values[variable] = value;
    this.shiftAll(this.uses[variable], value - old);
    this.shiftAll(this.usesAt(variable, old), -1);
    this.shiftAll(this.usesAt(variable, value), 1);
  }

  private usesAt(variable: number, value: number): readonly Use[] {
    const lists = this.usesByValue[variable];
    const place = value - this.mins[variable];
    return (place >= 0 && place < lists.length && lists[place | 0]) || NO_USES;
  }

  private shiftAll(uses: readonly Use[], factor: number): void {
    this.work += uses.length;
    for (let place = 0; place < uses.length; place++)
      this.shift(uses[place].evaluator, factor * uses[place].step);
  }

  private shift(evaluator: Evaluator, step: number): void {
    this.record(evaluator, evaluator.total, evaluator.violation);
    evaluator.total += step;
    if (evaluator.isPlain) this.setViolation(evaluator, evaluator.violationAt(evaluator.total));
    else if (!evaluator.isStale) {
      evaluator.isStale = true;
      this.stale[this.staleCount++] = evaluator;
    }
  }

  private setViolation(evaluator: Evaluator, violation: number): void {
    this.growth += evaluator.weight * (violation - evaluator.violation);
    evaluator.violation = violation;
  }

  private settle(): void {
    const { values } = this;
    for (let next = 0; next < this.staleCount; next++) {
      const evaluator = this.stale[next];
      const { guards } = evaluator;
      let binds = true;
      for (let place = 0; place < guards.length; place++) binds &&= values[guards[place]] !== 0;
      const reading = binds ? evaluator.read(values) : 0;
      evaluator.isStale = false;
      this.work += evaluator.effort;
      this.setViolation(evaluator, binds ? evaluator.violationAt(reading) : 0);
      if (evaluator.result !== NO_RESULT) this.assign(evaluator.result, reading);
    }
    this.staleCount = 0;
  }

  private link(term: Term, evaluator: Evaluator, max: number): void {
    const { variable, coefficient, table } = term;
    const min = this.mins[variable];
    const value = this.values[variable];
    if (!table) {
      evaluator.total += coefficient * value;
      this.uses[variable].push({ evaluator, step: coefficient });
      return;
    }
    evaluator.total += value >= min && value <= max ? termAt(term, value) : coefficient * table.otherwise;
    const lists = this.usesByValue[variable];
    for (const [place, key] of table.keys.entries()) {
      const step = coefficient * (table.results[place] - table.otherwise);
      if (step === 0 || key < min || key > max) continue;
      while (lists.length <= key - min) lists.push(undefined);
      lists[key - min] ??= [];
      lists[key - min]?.push({ evaluator, step });
    }
  }
}
