import { type Random, shuffle } from '../../core/random.js';
import { IMPLIED, START } from '../learning/deciders.js';
import type { Compiled } from '../learning/encode/compile.js';
import { holdsIn } from '../learning/encode/schedules.js';
import { atLeast, atMost, type Fact, factOf } from '../learning/facts.js';
import type { Verdict } from '../learning/learner.js';
import { NO_LITERAL } from '../learning/value-literals.js';
import { type Constraint, type Program, variablesIn } from '../program/program.js';

/** Picks about so many decisions to free. */
export type Picker = (count: number, guide: Float64Array) => number[];

/** Chooses what to keep of a solution. Each kind of neighborhood grows while it is exhausted, and shrinks while it is too hard. */
export class Neighborhoods {
  private readonly compiled: Compiled;
  private readonly program: Program;
  private readonly random: Random;
  private readonly kinds: { readonly pick: Picker; share: number; success: number }[];
  private kind: (typeof this.kinds)[number];
  private readonly constraints: readonly Constraint[];
  /** By decision, the decisions behind each constraint that it is in. */
  private readonly scopes = new Map<number, number[][]>();

  constructor(compiled: Compiled, random: Random, morePickers: readonly Picker[] = []) {
    const pickers = [this.atRandom, this.byConstraints, this.byGraph, this.byValue].map(
      (pick): Picker => pick.bind(this),
    );
    this.kinds = [...morePickers, ...pickers].map((pick) => ({ pick, share: 0.2, success: 0.3 }));
    this.kind = this.kinds[0];
    this.compiled = compiled;
    this.program = compiled.presolved.program;
    this.random = random;
    this.constraints = this.program.rules.concat(this.program.definitions);
    for (const constraint of this.constraints) {
      const origins = [
        ...new Set(variablesIn(constraint).flatMap((variable) => this.program.origins[variable])),
      ];
      for (const origin of origins.length > 1 ? origins : [])
        if (!this.scopes.get(origin)?.push(origins)) this.scopes.set(origin, [origins]);
    }
  }

  /** `guide` has the best solution's value for each of the store's variables. */
  next(guide: Float64Array): Fact[] {
    const { program } = this;
    const { orders, decisionKinds, store } = this.compiled;
    this.kind = this.drawKind();
    const free = new Set(
      this.kind.pick(Math.max(2, Math.ceil(this.kind.share * program.decisions.length)), guide),
    );
    const isKept = (variable: number): boolean =>
      !program.origins[variable].some((origin) => free.has(origin));
    const assumptions: Fact[] = [];
    // Tasks keep their order, but not their times, which would leave no room to improve.
    for (const order of orders)
      if (isKept(order.first) && isKept(order.second))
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
    store.trail.work += 4 * (assumptions.length + program.decisions.length) + 100;
    return assumptions;
  }

  adapt(verdict: Verdict): void {
    this.kind.success += (Number(verdict === 'solved') - this.kind.success) / 20;
    if (verdict === 'solved') return;
    const growth = this.compiled.store.parameters.neighborhoodGrowth;
    this.kind.share = Math.max(
      0.001,
      Math.min(0.9, this.kind.share * (verdict === 'refuted' ? growth : 1 / growth)),
    );
  }

  /** Each is as likely as it has lately been to succeed, and none is ever given up. */
  private drawKind(): (typeof this.kinds)[number] {
    const weightOf = ({ success }: { success: number }): number => success + 0.01;
    let left = (this.kinds.reduce((sum, kind) => sum + weightOf(kind), 0) * this.random(1000)) / 1000;
    for (const kind of this.kinds) {
      left -= weightOf(kind);
      if (left < 0) return kind;
    }
    return this.kinds[0];
  }

  private atRandom(count: number): number[] {
    return shuffle([...this.program.decisions], this.random).slice(0, count);
  }

  /** The variables of random constraints, the longer ones being likelier. */
  private byConstraints(count: number): number[] {
    const { constraints, random } = this;
    const free = new Set<number>();
    for (let tries = 0; tries < 2 * count && free.size < count && constraints.length > 0; tries++) {
      const [longest] = [0, 1, 2, 3]
        .map(() => variablesIn(constraints[random(constraints.length)]))
        .sort((a, b) => b.length - a.length);
      for (const variable of longest) for (const origin of this.program.origins[variable]) free.add(origin);
    }
    return [...free];
  }

  /** Grows from a random variable through the constraints on those that it has, the shorter ones being likelier. */
  private byGraph(count: number): number[] {
    const { scopes, random } = this;
    const { decisions } = this.program;
    const found: number[] = [];
    const free = new Set<number>();
    for (let tries = 0; tries < 4 * count && free.size < count; tries++) {
      const own = scopes.get(found[random(found.length)]) ?? [[decisions[random(decisions.length)]]];
      const [scope] = [0, 1].map(() => own[random(own.length)]).sort((a, b) => a.length - b.length);
      const first = random(scope.length);
      for (let step = 0; step < scope.length && free.size < count; step++) {
        const variable = scope[(first + step) % scope.length];
        if (variable !== undefined && free.size < free.add(variable).size) found.push(variable);
      }
    }
    return found;
  }

  /** Variables with values near each other, as the tasks in one stretch of time have. */
  private byValue(count: number, guide: Float64Array): number[] {
    const sorted = this.atRandom(Infinity).sort((a, b) => guide[a] - guide[b]);
    const first = this.random(Math.max(1, sorted.length - count + 1));
    return sorted.slice(first, first + count);
  }
}
