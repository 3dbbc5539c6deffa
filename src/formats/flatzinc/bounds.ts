// The bounds that the constraints imply for variables that have none.
import { MAX_MAGNITUDE } from '../../solver/program/program.js';
import { type Call, IntSet, isTerm, type Term, type Value, Variable } from './syntax.js';

/** This keeps the time linear. */
const MOST_READS = 20;

export type Range = readonly [min: number, max: number];
type Narrow = (term: Term, min: number, max: number) => void;
type Rule = (call: Call, narrow: Narrow) => void;

export const termsIn = (value: Value): Term[] => [value].flat().filter(isTerm);
export const rangeOf = (term: Term): Range =>
  term instanceof Variable ? [term.root().min, term.root().max] : [term, term];
export const reachOf = (term: Term): number => Math.max(-rangeOf(term)[0], rangeOf(term)[1]);
export const isOpen = (term: Term): term is Variable => reachOf(term) === Infinity;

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

/** Bounds a function's arguments by its result. */
function narrowBackward({ name, args }: Call, narrow: Narrow): void {
  const lists = args.map(termsIn);
  const [x, y, z] = lists.map(([first]) => first);
  const within = (term: Term, reach: number): void => narrow(term, 0 - reach, reach);
  if (name === 'set_in' && x !== undefined && args[1] instanceof IntSet) narrow(x, args[1].min, args[1].max);
  if (x === undefined || y === undefined) return;
  if (name === 'tremaux_table') for (const term of lists[0]) narrow(term, ...hullOf(lists[1]));
  else if (/^(array_)?int_m(ax|in)/.test(name)) {
    const [result, items] = z === undefined ? [x, lists[1]] : [z, [x, y]];
    const [min, max] = rangeOf(result);
    for (const item of items)
      narrow(item, ...((name.includes('max') ? [-Infinity, max] : [min, Infinity]) as [number, number]));
  }
  if (z === undefined) return;
  const isSquare =
    name === 'int_times' && x instanceof Variable && y instanceof Variable && x.root() === y.root();
  const exponent = isSquare ? 2 : name.startsWith('int_pow') && typeof y === 'number' ? y : 0;
  if (exponent > 0) {
    if (exponent % 2 === 0) narrow(z, 0, Infinity);
    within(x, Math.ceil(reachOf(z) ** (1 / exponent)));
  } else if (name === 'int_div') within(x, (reachOf(z) + 1) * reachOf(y));
  else if (name === 'int_times') {
    const isNonzero = (term: Term): boolean => rangeOf(term)[0] > 0 || rangeOf(term)[1] < 0;
    if (isNonzero(z) || isNonzero(y)) within(x, reachOf(z));
    if (isNonzero(z) || isNonzero(x)) within(y, reachOf(z));
    if (rangeOf(x)[0] >= 0 && rangeOf(y)[0] >= 0) narrow(z, 0, Infinity);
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
function infer(constraints: readonly Call[], rules: readonly Rule[]): void {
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
    variable.confine(
      Math.abs(min) <= MAX_MAGNITUDE ? min : -Infinity,
      Math.abs(max) <= MAX_MAGNITUDE ? max : Infinity,
    );
    for (const call of finiteEnds() > before ? (uses.get(variable) ?? []) : []) pending.add(call);
  }
  const reads = new Map<Call, number>();
  for (const call of pending) {
    pending.delete(call);
    reads.set(call, (reads.get(call) ?? 0) + 1);
    if ((reads.get(call) as number) <= MOST_READS) for (const rule of rules) rule(call, narrow);
  }
}

/** Returns those of the variables that are left without a bound. */
export function inferBounds(variables: readonly Variable[], constraints: readonly Call[]): Variable[] {
  let open = variables.filter(isOpen);
  // Stored positions know a model by the bounds that the first rule gives alone, wherever those are all finite.
  for (const rules of [[narrowBy], [narrowBy, narrowBackward]]) {
    if (open.length > 0) infer(constraints, rules);
    open = open.filter(isOpen);
  }
  return open;
}
