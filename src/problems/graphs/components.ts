import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Arcs } from '../../support/arcs.js';

export interface DepthFirstVisitor {
  /** `parent` is -1 at a root. */
  enter(vertex: number, parent: number): void;
  /** Sees an arc to a vertex that was entered before. */
  meet?(vertex: number, other: number): void;
  leave?(vertex: number, parent: number): void;
}

/** One depth-first search from each of the roots in turn, along the arcs that `follows` accepts. */
export function* depthFirst(
  { starts, ends }: Arcs,
  roots: Iterable<number>,
  visitor: DepthFirstVisitor,
  follows?: (tail: number, head: number) => boolean,
): Steps<void> {
  const nextArc = new Int32Array(starts.length - 1).fill(-1);
  const stack = new Int32Array(starts.length);
  stack[0] = -1;
  let [top, turn] = [0, 0];
  const enter = (vertex: number): void => {
    visitor.enter(vertex, stack[top]);
    stack[++top] = vertex;
    nextArc[vertex] = starts[vertex];
  };
  for (const root of roots) {
    if (nextArc[root] < 0) enter(root);
    while (top > 0) {
      if (isTimeToYield(turn++)) yield;
      const vertex = stack[top];
      if (nextArc[vertex] === starts[vertex + 1]) {
        top--;
        visitor.leave?.(vertex, stack[top]);
        continue;
      }
      const head = ends[nextArc[vertex]++];
      if (follows && !follows(vertex, head)) continue;
      if (nextArc[head] < 0) enter(head);
      else visitor.meet?.(vertex, head);
    }
  }
}

/** Strongly connected components. Every arc leads to an equal or lower number. */
export interface Components {
  /** -1 for a vertex that the search did not reach. */
  readonly of: Int32Array;
  /** The vertices reached, by ascending component. */
  readonly order: readonly number[];
  readonly isAcyclic: boolean;
}

/** Tarjan's algorithm (1972). Self-loops do not count as cycles. */
export function* strongComponents(
  arcs: Arcs,
  roots: Iterable<number>,
  follows?: (tail: number, head: number) => boolean,
): Steps<Components> {
  const size = arcs.starts.length - 1;
  const of = new Int32Array(size).fill(-1);
  const [entered, low] = [new Int32Array(size), new Int32Array(size)];
  const [unassigned, order]: number[][] = [[], []];
  let [clock, components] = [0, 0];
  const visitor: DepthFirstVisitor = {
    enter(vertex: number): void {
      low[vertex] = entered[vertex] = clock++;
      unassigned.push(vertex);
    },
    meet(vertex: number, other: number): void {
      if (of[other] < 0) low[vertex] = Math.min(low[vertex], entered[other]);
    },
    leave(vertex: number, parent: number): void {
      if (parent >= 0) low[parent] = Math.min(low[parent], low[vertex]);
      if (low[vertex] < entered[vertex]) return;
      while (of[vertex] < 0) {
        const member = unassigned.pop() as number;
        of[member] = components;
        order.push(member);
      }
      components++;
    },
  };
  yield* depthFirst(arcs, roots, visitor, follows);
  return { of, order, isAcyclic: components === order.length };
}

/** Both lists of arcs as one. */
function* union(a: Arcs, b: Arcs): Steps<Arcs> {
  const starts = a.starts.map((start, vertex) => start + b.starts[vertex]);
  const ends = new Int32Array(a.ends.length + b.ends.length);
  let filled = 0;
  for (let vertex = 0; vertex + 1 < starts.length; vertex++) {
    if (isTimeToYield(vertex)) yield;
    for (const part of [a, b]) {
      for (let arc = part.starts[vertex]; arc < part.starts[vertex + 1]; arc++)
        ends[filled++] = part.ends[arc];
    }
  }
  return { starts, ends };
}

/**
 * A cycle stays in one strong component, and there in one block: a part that no single vertex cuts in
 * two (Hopcroft and Tarjan, 1973). Returns a function that numbers an arc's block, or gives -1 for none.
 */
export function* cycleBlocks(forward: Arcs, backward: Arcs): Steps<(tail: number, head: number) => number> {
  const size = forward.starts.length - 1;
  const [entered, low, blockAbove] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  const component = (yield* strongComponents(forward, entered.keys())).of;
  const staysInside = (tail: number, head: number): boolean => component[tail] === component[head];
  const parents = new Int32Array(size);
  const preorder: number[] = [];
  const visitor: DepthFirstVisitor = {
    enter(vertex: number, parent: number): void {
      low[vertex] = entered[vertex] = preorder.push(vertex);
      parents[vertex] = parent;
    },
    meet(vertex: number, other: number): void {
      low[vertex] = Math.min(low[vertex], entered[other]);
    },
    leave(vertex: number, parent: number): void {
      if (parent >= 0) low[parent] = Math.min(low[parent], low[vertex]);
    },
  };
  yield* depthFirst(yield* union(forward, backward), entered.keys(), visitor, staysInside);
  // The edge up from a vertex starts a block unless its subtree reaches above the parent.
  for (const vertex of preorder) {
    const parent = parents[vertex];
    blockAbove[vertex] = parent >= 0 && low[vertex] < entered[parent] ? blockAbove[parent] : vertex;
  }
  return (tail, head) =>
    staysInside(tail, head) ? blockAbove[entered[tail] > entered[head] ? tail : head] : -1;
}
