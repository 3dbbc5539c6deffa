// A circuit leaves every set of nodes that has some of its nodes and lacks others (Dantzig, Fulkerson and Johnson, 1954).
import type { Compiled } from '../learning/encode/compile.js';
import type { Trail } from '../learning/trail.js';
import type { LinearForm } from './linearize.js';
import { type Box, Row } from './row.js';
import { NO_COLUMN } from './row-builder.js';

/** A cut must be broken by this much. */
const LEAST_VIOLATION = 0.02;

/** The arc is taken as far as `constant + factor * column` says. With a factor of 0, it is always taken. */
interface Arc {
  readonly to: number;
  readonly column: number;
  readonly factor: number;
  readonly constant: number;
}

const flowOn = ({ column, factor, constant }: Arc, point: Float64Array): number =>
  factor === 0 ? constant : constant + factor * point[column];

/** By node, the arcs that leave it. Undefined unless the relaxation has a column for each that is open. */
function arcsOf(
  next: readonly number[],
  { store, encoder }: Compiled,
  { columns }: LinearForm,
): Arc[][] | undefined {
  if (next.some((variable) => encoder.width(variable) > 2 && !store.values.hasTable(variable)))
    return undefined;
  const arcs = next.map((variable) =>
    encoder.valuesOf(variable).map((to): Arc => {
      const literal = encoder.equals(variable, to);
      if (store.trail.isTrue(literal)) return { to, column: 0, factor: 0, constant: 1 };
      return {
        to,
        column: columns[literal >> 1] ?? NO_COLUMN,
        factor: 1 - 2 * (literal & 1),
        constant: literal & 1,
      };
    }),
  );
  return arcs.some((own) => own.some(({ column }) => column === NO_COLUMN)) ? undefined : arcs;
}

/** The sets of nodes that have less than 2 flowing in and out, by the phases of Stoer and Wagner (1997). */
function weakSets(edges: readonly (readonly number[])[], size: number): number[][] {
  const sets = Array.from({ length: size }, (_, node) => [node]);
  const weights = sets.map(() => new Map<number, number>());
  const link = (from: number, to: number, flow: number): void => {
    for (const [a, b] of [
      [from, to],
      [to, from],
    ])
      weights[a].set(b, (weights[a].get(b) ?? 0) + flow);
  };
  const live = new Set(sets.keys());
  const found: number[][] = [];
  const isWeak = (node: number): boolean =>
    [...weights[node].values()].reduce((a, b) => a + b, 0) < 2 - 2 * LEAST_VIOLATION;
  function merge(kept: number, gone: number): void {
    for (const [other, flow] of weights[gone]) {
      weights[other].delete(gone);
      if (other !== kept) link(kept, other, flow);
    }
    sets[kept] = sets[kept].concat(sets[gone]);
    live.delete(gone);
    if (live.size > 1 && isWeak(kept)) found.push(sets[kept]);
  }
  for (const [from, to, flow] of edges) link(from, to, flow);
  // No least cut needs to part two nodes that a whole unit of flow joins.
  for (const node of live) {
    for (let isGrowing = true; isGrowing && found.at(-1) !== sets[node]; ) {
      const partner = [...weights[node]].find(([, flow]) => flow > 1 - 1e-6)?.[0];
      isGrowing = partner !== undefined;
      if (partner !== undefined) merge(node, partner);
    }
  }
  while (found.length === 0 && live.size > 2) {
    const ties = new Map([...live].map((node) => [node, 0]));
    let [before, last] = [-1, -1];
    while (ties.size > 0) {
      [before, last] = [last, -1];
      for (const [node, tie] of ties) if (last < 0 || tie > (ties.get(last) as number)) last = node;
      ties.delete(last);
      for (const [other, flow] of weights[last])
        if (ties.has(other)) ties.set(other, (ties.get(other) as number) + flow);
    }
    merge(before, last);
  }
  return found;
}

export class Subtours {
  private readonly trail: Trail;
  private readonly root: Box;
  private readonly circuits: Arc[][][];

  constructor(compiled: Compiled, form: LinearForm, root: Box) {
    this.trail = compiled.store.trail;
    this.root = root;
    this.circuits = compiled.presolved.program.rules
      .map((rule) => (rule.kind === 'circuit' ? arcsOf(rule.variables, compiled, form) : undefined))
      .filter((arcs) => arcs !== undefined);
  }

  cutsFor(point: Float64Array): Row[] {
    return this.circuits.flatMap((arcs) => {
      const edges: number[][] = [];
      const loops = arcs.map(() => 0);
      for (const [from, own] of arcs.entries()) {
        for (const arc of own) {
          const flow = flowOn(arc, point);
          if (arc.to === from) loops[from] = flow;
          else if (flow > 1e-6) edges.push([from, arc.to, flow]);
        }
        this.trail.work += 40 + (own.length >> 3);
      }
      return weakSets(edges, arcs.length)
        .map((set) => this.cutFor(arcs, set, loops))
        .filter((cut) => cut.sumAt(point) > cut.most + LEAST_VIOLATION);
    });
  }

  /** The arcs within the smaller side are one fewer than its nodes, unless a chosen node on either side is left out of the circuit. */
  private cutFor(arcs: readonly Arc[][], set: readonly number[], loops: readonly number[]): Row {
    const { mins, maxs } = this.root;
    const inside = new Set(set);
    const sides = [set, [...arcs.keys()].filter((node) => !inside.has(node))].sort(
      (a, b) => a.length - b.length,
    );
    const members = new Set(sides[0]);
    const terms = new Map<number, number>();
    let most = members.size - 1;
    const add = ({ column, factor, constant }: Arc, sign: number): void => {
      const isFixed = factor === 0 || mins[column] === maxs[column];
      most -= sign * (isFixed && factor !== 0 ? constant + factor * mins[column] : constant);
      if (!isFixed) terms.set(column, (terms.get(column) ?? 0) + sign * factor);
    };
    for (const from of members) for (const arc of arcs[from]) if (members.has(arc.to)) add(arc, 1);
    for (const side of sides) {
      const node = side.reduce((a, b) => (loops[b] < loops[a] ? b : a));
      for (const arc of arcs[node]) if (arc.to === node) add(arc, -1);
    }
    const columns = [...terms.keys()].filter((column) => terms.get(column) !== 0);
    this.trail.work += columns.length + arcs.length;
    return new Row(
      columns,
      columns.map((column) => terms.get(column) as number),
      -Infinity,
      most,
    );
  }
}
