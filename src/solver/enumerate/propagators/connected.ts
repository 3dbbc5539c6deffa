import type { ConstraintOf } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { FlaggedGraph, NONE } from './flagged-graph.js';
import { Propagator, type Reason } from './propagator.js';

/**
 * The vertices that are present form one piece. A depth-first search from one of them rules out those that it cannot
 * reach, and takes each vertex and edge that is the only way to another (Tarjan, 1972). A reason is a cut: all that
 * would cross it is absent (de Uña, Gange, Schachte and Stuckey, 2016).
 */
export class Connected extends Propagator {
  private readonly graph: FlaggedGraph;
  /** Scratch, by vertex: its number in the search from 1, and the least number that one edge leads to from its subtree. */
  private readonly numbers: Int32Array;
  private readonly lowpoints: Int32Array;
  private readonly nextArcs: Int32Array;
  private readonly holdsPresent: Uint8Array;

  constructor(constraint: ConstraintOf<'connected'>) {
    super(constraint.variables, FIXED);
    this.graph = new FlaggedGraph(constraint);
    const { size } = this.graph;
    [this.numbers, this.lowpoints, this.nextArcs] = [0, 1, 2].map(() => new Int32Array(size));
    this.holdsPresent = new Uint8Array(size);
    this.isCostly = true;
    this.effort *= 3;
  }

  propagate(domains: Domains): boolean {
    const { variables: flags, numbers } = this;
    const { size } = this.graph;
    let root = 0;
    while (root < size && domains.min(flags[root]) === 0) root++;
    if (root === size) return true;
    if (!this.takeOnlyWays(domains, root)) return false;
    for (let vertex = 0; vertex < size; vertex++) {
      if (numbers[vertex] > 0) continue;
      domains.detail = 2 * vertex;
      if (!domains.setMax(flags[vertex], 0)) return false;
    }
    return true;
  }

  /** The detail is twice the place of the flag, plus the value that it was given. */
  override explain(reason: Reason): boolean {
    const { variables: flags, graph } = this;
    const { size, starts, heads, places, parents } = graph;
    const isTaken = (reason.detail & 1) === 1;
    const own = reason.detail >> 1;
    const blocked = isTaken ? own : NONE;
    const isAbsent = (place: number): boolean => reason.low(2 * flags[place] + 1) === 0;
    const isOpen = (arc: number): boolean =>
      places[arc] !== blocked && heads[arc] !== blocked && !isAbsent(places[arc]) && !isAbsent(heads[arc]);
    const presentBeyond = (): number => {
      let vertex = 0;
      while (parents[vertex] !== NONE || reason.low(2 * flags[vertex]) === 0) vertex++;
      return vertex;
    };
    parents.fill(NONE);
    const near = isTaken ? presentBeyond() : own;
    const nearSide = graph.explore(near, isOpen);
    const far = presentBeyond();
    // Either side's border is a cut, and the smaller side most likely has the shorter one.
    const side = 2 * nearSide.length <= size ? nearSide : graph.explore(far, isOpen);
    reason.add(2 * flags[far], 1);
    if (isTaken) reason.add(2 * flags[near], 1);
    for (const vertex of side) {
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        if (parents[heads[arc]] !== NONE || places[arc] === blocked || heads[arc] === blocked) continue;
        reason.add(2 * flags[isAbsent(heads[arc]) ? heads[arc] : places[arc]] + 1, 0);
      }
    }
    return true;
  }

  /** Numbers the vertices that can be reached from the root. */
  private takeOnlyWays(domains: Domains, root: number): boolean {
    const { variables: flags, numbers, lowpoints, nextArcs, holdsPresent } = this;
    const { starts, heads, places, entries, parents } = this.graph;
    const taken: number[] = [];
    let count = 0;
    numbers.fill(0);
    parents[root] = NONE;
    for (let vertex = root; vertex !== NONE; ) {
      if (numbers[vertex] === 0) {
        numbers[vertex] = lowpoints[vertex] = ++count;
        nextArcs[vertex] = starts[vertex];
        holdsPresent[vertex] = domains.min(flags[vertex]);
      }
      const parent = parents[vertex];
      const entry = parent === NONE ? NONE : places[entries[vertex]];
      if (nextArcs[vertex] < starts[vertex + 1]) {
        const arc = nextArcs[vertex]++;
        const head = heads[arc];
        if (places[arc] === entry || domains.max(flags[places[arc]]) === 0 || domains.max(flags[head]) === 0)
          continue;
        if (numbers[head] > 0) lowpoints[vertex] = Math.min(lowpoints[vertex], numbers[head]);
        else {
          parents[head] = vertex;
          entries[head] = arc;
          vertex = head;
        }
        continue;
      }
      if (parent !== NONE) {
        lowpoints[parent] = Math.min(lowpoints[parent], lowpoints[vertex]);
        holdsPresent[parent] |= holdsPresent[vertex];
        if (holdsPresent[vertex] === 1 && lowpoints[vertex] >= numbers[parent]) taken.push(parent);
        if (holdsPresent[vertex] === 1 && lowpoints[vertex] > numbers[parent]) taken.push(entry);
      }
      vertex = parent;
    }
    return taken.every((place) => {
      domains.detail = 2 * place + 1;
      return domains.setMin(flags[place], 1);
    });
  }
}
