import { type Random, shuffle } from '../../core/random.js';
import { IMPLIED, START } from '../learning/deciders.js';
import type { Compiled } from '../learning/encode/compile.js';
import { holdsIn } from '../learning/encode/schedules.js';
import { atLeast, atMost, type Fact, factOf } from '../learning/facts.js';
import type { Verdict } from '../learning/learner.js';
import { NO_LITERAL } from '../learning/value-literals.js';
import { type Constraint, variablesIn } from '../program/program.js';

const GROWTH = 1.15;

/** Chooses what to keep of a solution. Each kind of neighborhood grows while it is exhausted, and shrinks while it is too hard. */
export class Neighborhoods {
  private readonly compiled: Compiled;
  private readonly random: Random;
  private readonly kinds = [this.atRandom, this.byConstraints, this.inRuns, this.byValue].map((pick) => ({
    pick,
    share: 0.2,
  }));
  private kind = this.kinds[0];
  private readonly constraints: readonly Constraint[];

  constructor(compiled: Compiled, random: Random) {
    this.compiled = compiled;
    this.random = random;
    this.constraints = compiled.program.rules.concat(compiled.program.definitions);
  }

  /** `guide` has the best solution's value for each of the store's variables. */
  next(guide: Float64Array): Fact[] {
    const { program, orders, decisionKinds, store } = this.compiled;
    this.kind = this.kinds[this.random(this.kinds.length)];
    const free = new Set(
      this.kind.pick.call(this, Math.max(2, Math.ceil(this.kind.share * program.decisions.length)), guide),
    );
    const isKept = (variable: number): boolean =>
      !program.origins[variable].some((origin) => free.has(origin));
    const assumptions: Fact[] = [];
    // Tasks keep their order, but not their times, which would leave no room to improve.
    for (const order of orders)
      if (isKept(order.first.start) && isKept(order.second.start))
        assumptions.push(factOf(order.literal ^ Number(!holdsIn(order, guide))));
    for (const variable of shuffle(
      program.decisions.filter((each) => !free.has(each)),
      this.random,
    )) {
      const literal = store.values.get(variable, guide[variable]);
      if (decisionKinds.get(variable) === IMPLIED) continue;
      if (literal !== NO_LITERAL) assumptions.push(factOf(literal));
      else if (decisionKinds.get(variable) === START) assumptions.push(atMost(variable, guide[variable]));
      else assumptions.push(atLeast(variable, guide[variable]), atMost(variable, guide[variable]));
    }
    return assumptions;
  }

  adapt(verdict: Verdict): void {
    if (verdict === 'solved') return;
    this.kind.share = Math.max(
      0.001,
      Math.min(0.9, this.kind.share * (verdict === 'refuted' ? GROWTH : 1 / GROWTH)),
    );
  }

  private atRandom(count: number): number[] {
    return shuffle([...this.compiled.program.decisions], this.random).slice(0, count);
  }

  /** The variables of random constraints, the longer ones being likelier. */
  private byConstraints(count: number): number[] {
    const { constraints, random } = this;
    const free = new Set<number>();
    for (let tries = 0; tries < 2 * count && free.size < count && constraints.length > 0; tries++) {
      const [longest] = [0, 1, 2, 3]
        .map(() => variablesIn(constraints[random(constraints.length)]))
        .sort((a, b) => b.length - a.length);
      for (const variable of longest)
        for (const origin of this.compiled.program.origins[variable]) free.add(origin);
    }
    return [...free];
  }

  /** Variables that were made one after another, as a row of a rota is. */
  private inRuns(count: number): number[] {
    const { decisions } = this.compiled.program;
    const runs = 1 + this.random(4);
    return Array.from({ length: runs }, () => this.random(decisions.length)).flatMap((first) =>
      Array.from(
        { length: Math.ceil(count / runs) },
        (_, step) => decisions[(first + step) % decisions.length],
      ),
    );
  }

  /** Variables with values near each other, as the tasks in one stretch of time have. */
  private byValue(count: number, guide: Float64Array): number[] {
    const sorted = this.atRandom(Infinity).sort((a, b) => guide[a] - guide[b]);
    const first = this.random(Math.max(1, sorted.length - count + 1));
    return sorted.slice(first, first + count);
  }
}
