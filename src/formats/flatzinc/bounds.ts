// Gives every variable finite bounds: those that the constraints imply, and failing that, assumed ones.
import { MAX_MAGNITUDE } from '../../problems/model/program.js';
import { type Call, type FlatModel, isTerm, type Term, type Value, Variable } from './syntax.js';

export const ASSUMED_BOUND = 1_000_000_000;
/** What is computed from assumed bounds may be larger, but must leave room for sums. */
const MOST_ASSUMED = 1_000_000_000_000;

/** This keeps the time linear. */
const MOST_READS = 20;

type Range = readonly [min: number, max: number];
type Narrow = (term: Term, min: number, max: number) => void;

const termsIn = (value: Value): Term[] => [value].flat().filter(isTerm);
const rangeOf = (term: Term): Range =>
  term instanceof Variable ? [term.root().min, term.root().max] : [term, term];
const reachOf = (term: Term): number => Math.max(-rangeOf(term)[0], rangeOf(term)[1]);
const isOpen = (term: Term): term is Variable => reachOf(term) === Infinity;

function hullOf(terms: readonly Term[]): Range {
  return terms
    .map(rangeOf)
    .reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])], [Infinity, -Infinity]);
}

/** The weighted sum is at most the limit. */
function narrowSum(weights: readonly number[], terms: readonly Term[], limit: number, narrow: Narrow): void {
  const lows = terms.map((term, place) =>
    weights[place] === 0 ? 0 : weights[place] * rangeOf(term)[Number(weights[place] < 0)],
  );
  const finite = lows.filter(Number.isFinite);
  // Past this, the sum would not be exact.
  if (finite.reduce((sum, low) => sum + Math.abs(low), Math.abs(limit)) > Number.MAX_SAFE_INTEGER) return;
  const slack = finite.reduce((rest, low) => rest - low, limit);
  for (const [place, term] of terms.entries()) {
    const isBounded = Number.isFinite(lows[place]);
    if (weights[place] === 0 || finite.length - Number(isBounded) < terms.length - 1) continue;
    const bound = (slack + (isBounded ? lows[place] : 0)) / weights[place];
    if (weights[place] > 0) narrow(term, -Infinity, Math.floor(bound));
    else narrow(term, Math.ceil(bound), Infinity);
  }
}

function narrowBy({ name, args }: Call, narrow: Narrow): void {
  const lists = args.map(termsIn);
  const [x, y, z] = lists.map(([first]) => first);
  if (x === undefined || y === undefined) return;
  const [, isLinear, comparison] = /^(?:int|bool)_(lin_)?(eq|le|lt|plus)$/.exec(name) ?? [];
  const result = z ?? 0;
  if (comparison && args.length === (isLinear || comparison === 'plus' ? 3 : 2)) {
    const weights = [...(isLinear ? lists[0].map(Number) : comparison === 'plus' ? [1, 1] : [1]), -1];
    const terms = lists.slice(isLinear ? 1 : 0).flat();
    if (weights.length !== terms.length || weights.some(Number.isNaN)) return;
    narrowSum(weights, terms, comparison === 'lt' ? -1 : 0, narrow);
    if (comparison === 'eq' || comparison === 'plus')
      narrowSum(
        weights.map((weight) => -weight),
        terms,
        0,
        narrow,
      );
  } else if (/^array_\w+_element$/.test(name)) {
    narrow(x, 1, lists[1].length);
    narrow(result, ...hullOf(lists[1]));
  } else if (/^array_int_m\w+mum$/.test(name)) narrow(x, ...hullOf(lists[1]));
  else if (name === 'int_max' || name === 'int_min') narrow(result, ...hullOf([x, y]));
  else if (name === 'int_abs') {
    narrow(y, 0, reachOf(x));
    narrow(x, -reachOf(y), reachOf(y));
  } else {
    const reach = REACHES.get(name)?.(reachOf(x), reachOf(y)) ?? Infinity;
    narrow(result, rangeOf(x)[0] >= 0 && rangeOf(y)[0] >= 0 && reach < Infinity ? 0 : -reach, reach);
  }
}

/** How far from 0 a function's result can be, given the same for its arguments. */
const REACHES = new Map<string, (x: number, y: number) => number>([
  ['int_times', (x, y) => x * y || 0],
  ['int_div', (x) => x],
  ['int_mod', Math.min],
  ['int_pow', (x, y) => 1 + (x ** y || 1)],
  ['int_pow_fixed', (x, y) => 1 + (x ** y || 1)],
]);

/** A constraint is read again only when one of its bounds becomes finite. */
function infer(constraints: readonly Call[], largest: number): void {
  const uses = new Map<Variable, Call[]>();
  const pending = new Set<Call>();
  for (const call of constraints) {
    for (const term of call.args.flatMap(termsIn).filter(isOpen)) {
      if (!uses.get(term.root())?.push(call)) uses.set(term.root(), [call]);
      pending.add(call);
    }
  }
  function narrow(term: Term, min: number, max: number): void {
    if (!isOpen(term)) return;
    const variable = term.root();
    const finiteEnds = (): number => rangeOf(variable).filter(Number.isFinite).length;
    const before = finiteEnds();
    variable.confine(Math.abs(min) <= largest ? min : -Infinity, Math.abs(max) <= largest ? max : Infinity);
    for (const call of finiteEnds() > before ? (uses.get(variable) ?? []) : []) pending.add(call);
  }
  const reads = new Map<Call, number>();
  for (const call of pending) {
    pending.delete(call);
    reads.set(call, (reads.get(call) ?? 0) + 1);
    if ((reads.get(call) as number) <= MOST_READS) narrowBy(call, narrow);
  }
}

/** Returns the variables that have a bound which rests on an assumption. */
export function boundVariables({ variables, constraints }: FlatModel): Variable[] {
  for (const variable of variables) {
    if (variable.min < -MAX_MAGNITUDE) variable.min = -Infinity;
    if (variable.max > MAX_MAGNITUDE) variable.max = Infinity;
  }
  const open = (): Variable[] =>
    variables.filter((variable) => variable.root() === variable && isOpen(variable));
  if (open().length > 0) infer(constraints, MAX_MAGNITUDE);
  const assumed = open();
  if (assumed.length === 0) return assumed;
  const assume = (variable: Variable, bound: number): void => {
    if (variable.min === -Infinity) variable.min = Math.min(0, variable.max) - bound;
    if (variable.max === Infinity) variable.max = Math.max(0, variable.min) + bound;
  };
  const defined = new Set(constraints.map(({ defines }) => defines?.root()));
  for (const variable of assumed) if (!defined.has(variable)) assume(variable, ASSUMED_BOUND);
  infer(constraints, MOST_ASSUMED);
  for (const variable of assumed) assume(variable, MOST_ASSUMED);
  return assumed;
}
