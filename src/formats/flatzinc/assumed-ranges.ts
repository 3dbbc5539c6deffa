// The solver needs finite ranges. An integer that has none is given the widest that the arithmetic allows, and an answer
// counts as proved only if the values outside that range can be shown not to matter.
import type { Assumption } from '../../core/protocol.js';
import { MAX_MAGNITUDE } from '../../solver/program/program.js';
import { inferBounds, isOpen, type Range, rangeOf, reachOf, termsIn } from './bounds.js';
import { type Call, type FlatModel, type Term, Variable } from './syntax.js';

const MOST_NAMED = 3;
/** A power with a variable exponent is tabulated, so its base and its exponent get less. */
const POWER_REACHES = [4000, 50];
const COMPARISON = /^int_(lin_)?(eq|ne|le|lt|ge|gt)(_reif|_imp)?$/;

/** A constraint's terms, each with its coefficient if it is a comparison of sums, and otherwise with 1. */
function weightedTerms({ name, args }: Call): [term: Term, weight: number][] {
  const lists = args.map(termsIn);
  const [, isLinear, comparison] = COMPARISON.exec(name.replace('bool_lin', 'int_lin')) ?? [];
  const weights = isLinear ? lists[0].map(Number) : [1];
  const terms = comparison ? lists.slice(isLinear ? 1 : 0, isLinear ? 3 : 2).flat() : lists.flat();
  return terms.map((term, place) => [term, comparison ? (weights[place] ?? -1) : 1]);
}

type IsLoose = (term: Term) => term is Variable;

const among =
  (variables: ReadonlySet<Variable>): IsLoose =>
  (term): term is Variable =>
    term instanceof Variable && variables.has(term.root());

const overflows = (call: Call): boolean =>
  COMPARISON.test(call.name) &&
  weightedTerms(call).reduce(
    (sum, [term, weight]) => sum + (isOpen(term) ? 0 : Math.abs(weight) * reachOf(term)),
    0,
  ) > MAX_MAGNITUDE;

/** How far from 0 each loose variable may go, if each sum shares out among them what its other terms leave. */
function affordableReaches(constraints: readonly Call[], isLoose: IsLoose): Map<Variable, number> {
  const reaches = new Map<Variable, number>();
  for (const call of constraints) {
    const terms = weightedTerms(call);
    const open = terms.filter(([term]) => isLoose(term));
    const used = terms.reduce(
      (sum, [term, weight]) => sum + (isLoose(term) ? 0 : Math.abs(weight) * reachOf(term)),
      1,
    );
    const share = Math.max(0, MAX_MAGNITUDE - (COMPARISON.test(call.name) ? used : 0)) / (open.length + 1);
    const isTabulated = call.name === 'int_pow' && call.args[1] instanceof Variable;
    for (const [place, [term, weight]] of terms.entries()) {
      if (!isLoose(term)) continue;
      const reach = (isTabulated && POWER_REACHES[place]) || Math.floor(share / (Math.abs(weight) || 1));
      reaches.set(term.root(), Math.min(reach, reaches.get(term.root()) ?? Infinity));
    }
  }
  return reaches;
}

/**
 * If a constraint compares one of the variables, or the difference of two, with bounded terms, returns a distance past which
 * that no longer changes its truth. Otherwise it returns Infinity.
 */
function gapIn(call: Call, wide: ReadonlySet<Variable>): number {
  const weights = new Map<Variable, number>();
  let rest = 0;
  for (const [term, weight] of weightedTerms(call)) {
    if (term instanceof Variable && wide.has(term.root()))
      weights.set(term.root(), weight + (weights.get(term.root()) ?? 0));
    else rest += Math.abs(weight) * reachOf(term);
  }
  if (weights.size === 0) return 0;
  const [first, second = -first, ...others] = weights.values();
  const isDifference = COMPARISON.test(call.name) && first === -second && others.length === 0;
  return isDifference || call.name === 'fzn_all_different_int' ? rest + 2 : Infinity;
}

class AssumedRanges implements Assumption {
  readonly note: string;
  private readonly model: FlatModel;
  /** By variable that has no bounds, and for the objective: what is known of its range. */
  private readonly known: Map<Variable, Range>;
  private readonly assumed = new Map<Variable, Range>();
  private lastAnswer = { score: Number.NaN, holds: false };

  /** The model's constraints must be those on the open variables. This gives the variables their ranges. */
  constructor(model: FlatModel, open: readonly Variable[]) {
    const { objective } = model.solve;
    const more = open.length > MOST_NAMED ? ` and ${open.length - MOST_NAMED} more` : '';
    const names = open.slice(0, MOST_NAMED).map(({ name }) => name);
    this.note = `no bounds are given or implied for ${names.join(', ')}${more}, and values too large to search could change the answer: declare a range for each`;
    this.model = model;
    this.known = new Map(
      [...open, ...(objective instanceof Variable ? [objective.root()] : [])].map((each) => [
        each,
        rangeOf(each),
      ]),
    );
    const reaches = affordableReaches(model.constraints, among(new Set(open)));
    for (const variable of open) {
      const reach = reaches.get(variable) ?? MAX_MAGNITUDE;
      const { min, max } = variable;
      variable.confine(Math.min(max, 0 - reach), Math.max(min, reach));
      this.assumed.set(variable, rangeOf(variable));
    }
  }

  coversAllBelow(score: number): boolean {
    const wide = this.widerThanAssumed(score);
    const isShown = this.model.outputs.some(({ terms }) =>
      terms.some((term) => term instanceof Variable && wide.has(term.root())),
    );
    return !isShown && this.canCompress(wide);
  }

  coversSomeBelow(score: number): boolean {
    if (score !== this.lastAnswer.score)
      this.lastAnswer = { score, holds: this.canCompress(this.widerThanAssumed(score)) };
    return this.lastAnswer.holds;
  }

  /** The variables that may lie outside their assumed ranges, in a solution that scores less than this. */
  private widerThanAssumed(score: number): Set<Variable> {
    const { constraints, solve } = this.model;
    for (const [variable, [min, max]] of this.known) Object.assign(variable, { min, max });
    if (score < Infinity && !(solve.objective instanceof Variable)) return new Set();
    if (solve.objective instanceof Variable)
      solve.objective
        .root()
        .confine(
          ...((solve.goal === 'maximize' ? [1 - score, Infinity] : [-Infinity, score - 1]) as [
            number,
            number,
          ]),
        );
    inferBounds([...this.assumed.keys()], constraints);
    if ([...this.known.keys()].some(({ min, max }) => min > max)) return new Set();
    const wide = [...this.assumed].filter(
      ([variable, [min, max]]) => variable.min < min || variable.max > max,
    );
    return new Set(wide.map(([variable]) => variable));
  }

  /**
   * Where only differences matter, any solution stays one if its large gaps between values are closed up.
   * This says whether it then fits the assumed ranges.
   */
  private canCompress(wide: ReadonlySet<Variable>): boolean {
    let gap = 0;
    for (const call of this.model.constraints) gap = Math.max(gap, gapIn(call, wide));
    for (const end of [...wide].flatMap(rangeOf).filter(Number.isFinite))
      gap = Math.max(gap, Math.abs(end) + 1);
    const reach = gap * wide.size;
    return [...wide].every((variable) => {
      const [min, max] = this.assumed.get(variable) as Range;
      return min <= Math.max(variable.min, -reach) && max >= Math.min(variable.max, reach);
    });
  }
}

/** Gives every variable a finite range. Returns what it had to assume, if anything. */
export function boundVariables(model: FlatModel): Assumption | undefined {
  const roots = model.variables.filter((variable) => variable.root() === variable);
  for (const variable of roots) {
    if (variable.min < -MAX_MAGNITUDE) variable.min = -Infinity;
    if (variable.max > MAX_MAGNITUDE) variable.max = Infinity;
  }
  const undeclared = new Set(roots.filter(isOpen));
  if (undeclared.size === 0) return undefined;
  // A bound that is implied may still be too far for a sum that uses the variable.
  const loose = new Set(inferBounds([...undeclared], model.constraints));
  for (const call of model.constraints.filter(overflows))
    for (const term of call.args.flatMap(termsIn).filter(among(undeclared))) loose.add(term.root());
  if (loose.size === 0) return undefined;
  const constraints = model.constraints.filter(({ args }) => args.flatMap(termsIn).some(among(loose)));
  return new AssumedRanges({ ...model, constraints }, [...loose]);
}
