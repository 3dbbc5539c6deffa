// What goes with a circuit's arcs: their costs in the score, and the differences that hold if they are taken.
import type { Steps } from '../../core/steps.js';
import type { StatedFleet } from '../program/fleet.js';
import type { ScoreTerms } from '../program/objective.js';
import type { Comparison, Constraint, ConstraintOf, Program } from '../program/program.js';
import { type Difference, differencesIn, type Guarded } from './guarded.js';
import { Lookups } from './lookups.js';
import { comparison, joined } from './relations.js';
import { findVehicleLimits, type VehicleLimit } from './vehicle-limits.js';
import type { Workspace } from './workspace.js';

/** A sum on more variables than this is not looked at arc by arc. */
const MOST_TERMS = 5;

/** A difference that holds if the circuit goes from one node to another, such as a time of arrival or a load. */
export interface ArcDifference extends Difference {
  readonly from: number;
  readonly to: number;
  /** Whether the model states just this, and not something that implies it. */
  readonly isStated: boolean;
}

/** A view is at least the bound if the circuit goes from one node to another. */
export interface ArcBound {
  readonly from: number;
  readonly to: number;
  readonly view: number;
  readonly bound: number;
}

export interface Circuit {
  /** By node, the variable that holds its successor. */
  readonly next: readonly number[];
  /** The part of the score that the arc from i to j adds is at `i * size + j`. */
  readonly costs: Float64Array;
  /** The score's terms that those costs stand for, as views. */
  readonly costTerms: readonly number[];
  readonly differences: readonly ArcDifference[];
  readonly bounds: readonly ArcBound[];
  readonly stated: StatedFleet | undefined;
  readonly limits: readonly VehicleLimit[];
}

class ArcReader {
  readonly differences: ArcDifference[] = [];
  readonly bounds: ArcBound[] = [];
  private readonly next: readonly number[];
  private readonly space: Workspace;
  private readonly lookups: Lookups;
  private readonly nodes: Map<number, number>;
  /** By their results, the elements that a successor indexes. */
  private readonly elements = new Map<number, ConstraintOf<'element'>>();
  private readonly predecessors: Map<number, number>;

  constructor(
    next: readonly number[],
    constraints: readonly Constraint[],
    lookups: Lookups,
    space: Workspace,
  ) {
    this.next = next;
    this.space = space;
    this.lookups = lookups;
    this.nodes = new Map(
      next.flatMap((variable, node) => (space.domains.isFixed(variable) ? [] : [[variable, node]])),
    );
    const isNext = (list: readonly number[]): boolean => String(list) === String(next);
    const inverse = constraints.flatMap((each) =>
      each.kind === 'inverse'
        ? isNext(each.variables)
          ? each.others
          : isNext(each.others)
            ? each.variables
            : []
        : [],
    );
    this.predecessors = new Map(inverse.map((variable, place) => [variable, place % next.length]));
    for (const each of constraints)
      if (each.kind === 'element' && this.nodes.has(each.index)) this.elements.set(each.result, each);
  }

  costsIn({ weights }: ScoreTerms): Pick<Circuit, 'costs' | 'costTerms'> {
    const { lookups, next } = this;
    const costs = new Float64Array(next.length ** 2);
    const costTerms: number[] = [];
    for (const [view, weight] of weights) {
      const source = this.nodes.has(view >> 1) ? view >> 1 : lookups.sourceOf(view >> 1);
      const [from, to] = [this.nodes.get(source), this.predecessors.get(source)];
      if (from === undefined && to === undefined) continue;
      costTerms.push(view);
      for (const other of this.space.domains.valuesOf(source)) {
        const arc = from === undefined ? other * next.length + (to as number) : from * next.length + other;
        if (other >= 0 && other < next.length)
          costs[arc] += (1 - 2 * (view & 1)) * weight * lookups.valueOf(view >> 1, source, other);
      }
    }
    return { costs, costTerms };
  }

  /** Notes what a constraint says on each arc, and returns how many arcs that is. */
  read({ conditions, constraint }: Guarded): number {
    if (constraint.kind !== 'atMost' && constraint.kind !== 'equal') return 0;
    if (conditions.length > 1 || constraint.variables.length > MOST_TERMS) return 0;
    const { domains } = this.space;
    const flag = conditions.length > 0 ? conditions[0] >> 1 : undefined;
    const source =
      flag === undefined
        ? constraint.variables.map((each) => this.successorBehind(each)).find((each) => each !== undefined)
        : this.successorBehind(flag);
    if (source === undefined || (flag !== undefined && this.elements.has(flag))) return 0;
    const from = this.nodes.get(source) as number;
    const lookup = flag === undefined ? undefined : this.lookups.get(flag);
    const isListed = lookup?.source === source && lookup.otherwise === (conditions[0] & 1);
    const targets = (isListed ? lookup.keys : domains.valuesOf(source)).filter(
      (to) =>
        domains.has(source, to) &&
        (flag === undefined || this.lookups.valueOf(flag, source, to) !== (conditions[0] & 1)),
    );
    const isStated =
      flag !== undefined && constraint.variables.every((each) => this.successorBehind(each) !== source);
    for (const to of targets) {
      const onArc = this.onArc(constraint, source, to);
      const { kind, variables, coefficients, constant } = onArc;
      for (const { earlier, gap, later } of differencesIn(onArc))
        this.differences.push({ from, to, earlier, gap, later, isStated });
      if (variables.length !== 1 || Math.abs(coefficients[0]) !== 1) continue;
      const view = 2 * variables[0] + Number(coefficients[0] > 0);
      this.bounds.push({ from, to, view, bound: constant });
      if (kind === 'equal') this.bounds.push({ from, to, view: view ^ 1, bound: 0 - constant });
    }
    return targets.length;
  }

  /** The successor that a variable is, is a function of, or is indexed by. */
  private successorBehind(variable: number): number | undefined {
    const source = this.nodes.has(variable)
      ? variable
      : (this.elements.get(variable)?.index ?? this.lookups.sourceOf(variable));
    return this.nodes.has(source) ? source : undefined;
  }

  /** What a comparison comes to if a successor has this value. */
  private onArc(given: Comparison, source: number, to: number): Comparison {
    const { domains } = this.space;
    const sum = { variables: [] as number[], coefficients: [] as number[], constant: given.constant };
    for (const [term, variable] of given.variables.entries()) {
      const isBehind = this.successorBehind(variable) === source;
      const item = isBehind ? this.elements.get(variable)?.variables[to] : variable;
      if (item === undefined || variable === source)
        sum.constant += given.coefficients[term] * this.lookups.valueOf(variable, source, to);
      else if (domains.isFixed(item)) sum.constant += given.coefficients[term] * domains.mins[item];
      else sum.coefficients[sum.variables.push(item) - 1] = given.coefficients[term];
    }
    const { variables, coefficients, constant } = joined(sum);
    return comparison(given.kind, variables, coefficients, constant);
  }
}

export function* findCircuits(
  program: Program,
  guarded: readonly Guarded[],
  terms: ScoreTerms | undefined,
  space: Workspace,
): Steps<Circuit[]> {
  const { domains, parameters } = space;
  const circuits: Circuit[] = [];
  const rules = program.rules.filter(
    (rule) => rule.kind === 'circuit' && rule.variables.length <= parameters.mostCircuitNodes,
  ) as ConstraintOf<'circuit'>[];
  const constraints = rules.length > 0 ? program.definitions.concat(program.rules) : [];
  const lookups = new Lookups(domains, parameters.mostValuesInSet);
  for (const constraint of constraints) {
    lookups.note(constraint);
    if (space.spend('rows' in constraint ? constraint.rows.length : 0)) yield;
  }
  for (const { variables: next, stated } of rules) {
    const reader = new ArcReader(next, constraints, lookups, space);
    for (const each of guarded) if (space.spend(8 * reader.read(each))) yield;
    const { differences, bounds } = reader;
    circuits.push({
      next,
      ...reader.costsIn(terms ?? { weights: new Map(), constant: 0 }),
      differences,
      bounds,
      stated,
      limits: stated ? findVehicleLimits(stated, guarded, lookups, domains) : [],
    });
    space.tally('circuits');
  }
  return circuits;
}
