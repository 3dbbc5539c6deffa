// What a diagram that has kept its gates can answer, each in one pass.
import type { FairRandom } from '../../core/fair-random.js';
import type { Steps } from '../../core/steps.js';
import { type Counted, type Gate, totalOf } from './diagram.js';
import {
  add,
  constant,
  countAt,
  multiply,
  type Polynomial,
  TERMS_BETWEEN_PAUSES,
  termOf,
  timesTerm,
  ZERO,
} from './polynomial.js';

const GATES_BETWEEN_PAUSES = 2048;

function contradicts({ numbers }: Gate, given: ReadonlyMap<number, number>): boolean {
  for (let place = 0; place < numbers.length; place += 2)
    if ((given.get(numbers[place]) ?? numbers[place + 1]) !== numbers[place + 1]) return true;
  return false;
}

/** How many solutions have these values. */
export function* countGiven(counted: Counted, given: ReadonlyMap<number, number>): Steps<bigint> {
  const { gates = [], mostExponent } = counted.diagram;
  const narrowed: Polynomial[] = [];
  const countsOf = (gate: Gate): Polynomial => (gate.place < 0 ? gate.counts : narrowed[gate.place]);
  for (const gate of gates) {
    const { kind, left, right, numbers } = gate;
    let { counts } = gate;
    if (kind === 'range') {
      const value = given.get(numbers[0]);
      if (value !== undefined) counts = value >= numbers[1] && value <= numbers[2] ? constant(1n) : ZERO;
    } else if (contradicts(gate, given)) counts = ZERO;
    else {
      const first = countsOf(left as Gate);
      const second = right && countsOf(right);
      if (first !== left?.counts || second !== right?.counts) {
        if (!second) counts = timesTerm(first, gate.shift, 1n, mostExponent);
        else counts = kind === 'sum' ? add(first, second) : yield* multiply(first, second, mostExponent);
      }
    }
    if (narrowed.push(counts) % GATES_BETWEEN_PAUSES === 0) yield;
  }
  return totalOf(counted, countsOf(counted.root));
}

/** Is told of so many more solutions in which a variable has each value from `min` to `max`. */
export type OnValues = (variable: number, min: number, max: number, solutions: bigint) => void;

/** From the root down, it works out in how many ways each term of each gate can be completed to a solution. */
export function* visitMarginals({ diagram, root, accepts }: Counted, onValues: OnValues): Steps<void> {
  const { gates = [] } = diagram;
  const completions = new Array<bigint[] | undefined>(gates.length).fill(undefined);
  function completionsOf(gate: Gate): bigint[] {
    const own = completions[gate.place] ?? gate.counts.counts.map(() => 0n);
    if (gate.place >= 0) completions[gate.place] = own;
    return own;
  }
  completions[root.place] = root.counts.exponents.map((exponent) => BigInt(accepts(exponent)));
  for (let place = root.place, terms = 0; place >= 0; place--) {
    const [own, { kind, counts, left, right, numbers, shift }] = [completions[place], gates[place]];
    if (!own) continue;
    completions[place] = undefined;
    const waysAt = (exponent: number): bigint => own[termOf(counts, exponent)] ?? 0n;
    if (kind === 'range') onValues(numbers[0], numbers[1], numbers[2], own[0]);
    else if (kind === 'fixing') {
      const solutions = own.reduce((sum, ways, term) => sum + ways * counts.counts[term], 0n);
      for (let at = 0; at < numbers.length; at += 2)
        onValues(numbers[at], numbers[at + 1], numbers[at + 1], solutions);
    }
    for (const [input, other] of [
      [left, right],
      [right, left],
    ]) {
      if (!input) continue;
      const below = completionsOf(input);
      const { exponents, counts: factors } = kind === 'product' ? (other as Gate).counts : constant(1n);
      for (const [term, exponent] of input.counts.exponents.entries()) {
        for (let each = 0; each < factors.length; each++)
          below[term] += factors[each] * waysAt(exponent + exponents[each] + shift);
        terms += factors.length;
        if (terms < TERMS_BETWEEN_PAUSES) continue;
        terms = 0;
        yield;
      }
    }
  }
}

/** The term whose share of all the weights holds a random rank. */
function pickTerm(
  { exponents, counts }: Polynomial,
  total: bigint,
  factorAt: (exponent: number) => bigint,
  random: FairRandom,
): number {
  let term = 0;
  for (let rank = counts.length > 1 ? random.bigBelow(total) : -1n; rank >= 0n; term += Number(rank >= 0n))
    rank -= counts[term] * factorAt(exponents[term]);
  return exponents[term];
}

/** The values of one solution, which is as likely as any other. There must be one. */
export function drawFrom(counted: Counted, random: FairRandom): Map<number, number> {
  const { root, accepts } = counted;
  const values = new Map<number, number>();
  const pending: [Gate, number][] = [
    [root, pickTerm(root.counts, totalOf(counted), (exponent) => BigInt(accepts(exponent)), random)],
  ];
  for (const [{ kind, counts, left, right, numbers, shift }, exponent] of pending) {
    const total = countAt(counts, exponent);
    if (kind === 'range') values.set(numbers[0], numbers[1] + Number(random.bigBelow(total)));
    if (!left) continue;
    if (!right) {
      for (let at = 0; at < numbers.length; at += 2) values.set(numbers[at], numbers[at + 1]);
      pending.push([left, exponent - shift]);
    } else if (kind === 'sum')
      pending.push([random.bigBelow(total) < countAt(left.counts, exponent) ? left : right, exponent]);
    else {
      const share = pickTerm(right.counts, total, (own) => countAt(left.counts, exponent - own), random);
      pending.push([left, exponent - share], [right, share]);
    }
  }
  return values;
}
