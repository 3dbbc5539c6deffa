import { type Random, shuffle } from '../../core/random.js';
import type { Verdict } from '../learning/learner.js';
import type { Parameters } from '../parameters.js';
import { type Program, variablesIn } from '../program/program.js';

/** The decisions to search anew. The others keep the values that they have in `center`. */
export interface Neighborhood {
  readonly free: ReadonlySet<number>;
  readonly center: Float64Array;
}

/** Frees about so many decisions, usually of this solution. */
export type Picker = (count: number, solution: Float64Array) => Neighborhood;

interface Kind {
  readonly pick: Picker;
  /** The part of the decisions that it frees. */
  size: number;
  /** How often it has lately led to a better solution. */
  success: number;
}

/** Each kind of neighborhood grows while it is exhausted, and shrinks while it is too hard, so that about half are solved. */
export class Neighborhoods {
  private readonly decisions: number;
  private readonly random: Random;
  private readonly growth: number;
  private readonly kinds: Kind[];
  private kind: Kind;

  constructor({ decisions }: Program, pickers: readonly Picker[], parameters: Parameters, random: Random) {
    this.decisions = decisions.length;
    this.random = random;
    this.growth = parameters.neighborhoodGrowth;
    this.kinds = pickers.map((pick) => ({ pick, size: 0.2, success: 0.3 }));
    this.kind = this.kinds[0];
  }

  /** Each kind is as likely as it has lately been to succeed, and none is ever given up. */
  next(solution: Float64Array): Neighborhood {
    const { kinds } = this;
    const weightOf = ({ success }: Kind): number => success + 0.02;
    let left = (kinds.reduce((sum, kind) => sum + weightOf(kind), 0) * this.random(1000)) / 1000;
    for (this.kind of kinds) {
      left -= weightOf(this.kind);
      if (left < 0) break;
    }
    return this.kind.pick(Math.max(2, Math.ceil(this.kind.size * this.decisions)), solution);
  }

  /** The verdict is that of the last neighborhood's last search. */
  adapt(verdict: Verdict, hasImproved: boolean): void {
    const { kind, growth } = this;
    kind.success += (Number(hasImproved) - kind.success) / 8;
    if (verdict !== 'solved')
      kind.size = Math.max(0.001, Math.min(0.9, kind.size * (verdict === 'refuted' ? growth : 1 / growth)));
  }
}

/** The kinds of neighborhood that go by a program's constraints, and by a solution's values. */
export function structuralPickers(
  { decisions, origins, rules, definitions }: Program,
  random: Random,
): Picker[] {
  const scopes = rules
    .concat(definitions)
    .map((constraint) => [...new Set(variablesIn(constraint).flatMap((variable) => origins[variable]))])
    .filter(({ length }) => length > 1);
  const scopesOf = new Map<number, number[][]>();
  for (const scope of scopes)
    for (const decision of scope) if (!scopesOf.get(decision)?.push(scope)) scopesOf.set(decision, [scope]);
  const any = <Item>(items: readonly Item[]): Item => items[random(items.length)];
  const atRandom = (count: number): number[] => shuffle([...decisions], random).slice(0, count);

  /** Takes the decisions of one constraint after another, each from a random place on. */
  function gather(
    count: number,
    nextScope: (found: readonly number[]) => readonly number[] | undefined,
  ): number[] {
    const found: number[] = [];
    const free = new Set<number>();
    for (let tries = 0; tries < 4 * count && free.size < count; tries++) {
      const scope = nextScope(found) ?? (decisions.length > 0 ? [any(decisions)] : []);
      const first = random(scope.length);
      for (let step = 0; step < scope.length && free.size < count; step++) {
        const variable = scope[(first + step) % scope.length];
        if (free.size < free.add(variable).size) found.push(variable);
      }
    }
    return found;
  }
  const byLength = (lists: readonly number[][] | undefined, draws: number): number[][] =>
    lists?.length ? Array.from({ length: draws }, () => any(lists)).sort((a, b) => a.length - b.length) : [];

  /** Values near each other, as the tasks in one stretch of time have, or a few of the same values, as the jobs of some people have. */
  function byValue(count: number, solution: Float64Array, stretches: number): number[] {
    const sorted = atRandom(Infinity).sort((a, b) => solution[a] - solution[b]);
    const length = Math.ceil(count / stretches);
    return Array.from({ length: stretches }, () => random(Math.max(1, sorted.length - length + 1))).flatMap(
      (first) => sorted.slice(first, first + length),
    );
  }
  const kinds: ((count: number, solution: Float64Array) => number[])[] = [
    atRandom,
    (count) => gather(count, () => byLength(scopes, 4).at(-1)),
    (count) => gather(count, (found) => byLength(scopesOf.get(any(found)), 2)[0]),
    (count, solution) => byValue(count, solution, 1 + random(2) * random(4)),
  ];
  return kinds.map((kind) => (count, center) => ({ free: new Set(kind(count, center)), center }));
}
