// `find` and `best` on a neighbor function whose graph may be too large to discover. It is A* (Hart, Nilsson and Raphael, 1968),
// which is a breadth-first search if edges weigh 1 and there is no heuristic.
import { InputError, show } from '../../core/errors.js';
import { type Budget, detour, type Job, type Outcome, type Task } from '../../core/job.js';
import type { Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import type { Steps } from '../../core/steps.js';
import { neighborsOf } from './read.js';
import { VertexHeap } from './vertex-heap.js';
import { Vertices } from './vertices.js';

const VERTEX_BYTES = 200;
const NODES_BETWEEN_PAUSES = 256;

export interface Exploration<Vertex> {
  readonly from: Vertex;
  neighbors(vertex: Vertex): Iterable<Vertex>;
  /** A test, or the targets. */
  readonly to: ((vertex: Vertex) => boolean) | readonly Vertex[];
  readonly avoid: readonly Vertex[];
  readonly key: ((vertex: Vertex) => unknown) | undefined;
  readonly weight: ((from: Vertex, to: Vertex) => number) | undefined;
  readonly heuristic: ((vertex: Vertex) => number) | undefined;
}

interface Found<Vertex> {
  readonly path: Vertex[];
  readonly cost: number;
}

class Explorer<Vertex> {
  nodes = 0;
  nodeLimit = Infinity;
  /** No path to a target weighs less. */
  floor = 0;
  private readonly graph: Exploration<Vertex>;
  private readonly vertices: Vertices<Vertex>;
  /** The targets and the avoided vertices are numbered first. */
  private readonly targets: number;
  private readonly avoided: ReadonlySet<number>;
  /** By vertex, the lightest way there so far. */
  private readonly costs: number[] = [];
  private readonly parents: number[] = [];

  constructor(graph: Exploration<Vertex>) {
    this.graph = graph;
    this.vertices = new Vertices(graph.key);
    for (const target of typeof graph.to === 'function' ? [] : graph.to) this.numberOf(target);
    this.targets = this.costs.length;
    this.avoided = new Set(graph.avoid.map((vertex) => this.numberOf(vertex)));
  }

  *search(mostVertices: number): Steps<Found<Vertex> | undefined> {
    const { graph, costs, parents, avoided } = this;
    const { names } = this.vertices;
    const source = this.numberOf(graph.from);
    if (avoided.has(source)) return undefined;
    const heap = graph.weight || graph.heuristic ? new VertexHeap() : undefined;
    const [queue, expandedAt] = [[source], [] as number[]];
    costs[source] = 0;
    heap?.push(source, this.estimate(graph.from));
    for (let next = 0; heap ? heap.least() < Infinity : next < queue.length; next++) {
      this.floor = Math.max(this.floor, heap ? heap.least() : costs[queue[next]]);
      const tail = heap ? (heap.pop() as number) : queue[next];
      const [vertex, cost] = [names[tail], costs[tail]];
      if (heap && expandedAt[tail] === cost) continue;
      if (this.isTarget(vertex, tail)) return { path: this.pathTo(tail), cost };
      if (names.length > mostVertices) return yield* this.deepen();
      for (const neighbor of neighborsOf(graph.neighbors, vertex)) {
        const head = this.numberOf(neighbor);
        const reached = cost + this.weightOf(vertex, neighbor);
        if (reached >= costs[head] || (avoided.size > 0 && avoided.has(head))) continue;
        costs[head] = reached;
        parents[head] = tail;
        if (heap) heap.push(head, reached + this.estimate(neighbor));
        else queue.push(head);
      }
      while (heap && expandedAt.length < names.length) expandedAt.push(Number.NaN);
      if (heap) expandedAt[tail] = cost;
      if (++this.nodes % NODES_BETWEEN_PAUSES === 0 || this.nodes >= this.nodeLimit) yield;
    }
    return undefined;
  }

  /** Searches depth first up to a limit that rises (Korf, 1985). The costs that are known cut off the longer ways to their vertices. */
  private *deepen(): Steps<Found<Vertex> | undefined> {
    const { graph, vertices, costs } = this;
    for (let leastCut = this.floor; leastCut < Infinity; ) {
      this.floor = Math.max(this.floor, leastCut);
      leastCut = Infinity;
      const [path, onPath] = [[] as Vertex[], new Set<unknown>()];
      const pending = [{ vertex: graph.from, cost: 0, depth: 0 }];
      for (let top = pending.pop(); top; top = pending.pop()) {
        const { vertex, cost, depth } = top;
        while (path.length > depth) onPath.delete(vertices.key(path.pop() as Vertex));
        const [key, number] = [vertices.key(vertex), vertices.find(vertex) ?? -1];
        if (onPath.has(key) || this.avoided.has(number) || cost > (costs[number] ?? Infinity)) continue;
        const total = cost + this.estimate(vertex);
        if (total > this.floor) {
          leastCut = Math.min(leastCut, total);
          continue;
        }
        path.push(vertex);
        onPath.add(key);
        if (this.isTarget(vertex, number)) return { path, cost };
        for (const neighbor of neighborsOf(graph.neighbors, vertex))
          pending.push({ vertex: neighbor, cost: cost + this.weightOf(vertex, neighbor), depth: depth + 1 });
        if (++this.nodes % NODES_BETWEEN_PAUSES === 0 || this.nodes >= this.nodeLimit) yield;
      }
    }
    return undefined;
  }

  private numberOf(vertex: Vertex): number {
    const number = this.vertices.add(vertex);
    if (number === this.costs.length) {
      this.costs.push(Infinity);
      this.parents.push(-1);
    }
    return number;
  }

  private isTarget(vertex: Vertex, number: number): boolean {
    const { to } = this.graph;
    return typeof to === 'function' ? to(vertex) : number >= 0 && number < this.targets;
  }

  private weightOf(from: Vertex, to: Vertex): number {
    const weight = this.graph.weight ? this.graph.weight(from, to) : 1;
    if (weight >= 0 && weight < Infinity && typeof weight === 'number') return weight;
    throw new InputError(
      `with a heuristic, the weight from ${show(from)} to ${show(to)} must be a finite number of 0 or more, not ${show(weight)}`,
    );
  }

  private estimate(vertex: Vertex): number {
    const estimate = this.graph.heuristic ? this.graph.heuristic(vertex) : 0;
    if (typeof estimate === 'number' && !Number.isNaN(estimate)) return Math.max(0, estimate);
    throw new InputError(
      `the heuristic must give a number, and for ${show(vertex)} it gave ${show(estimate)}`,
    );
  }

  private pathTo(end: number): Vertex[] {
    const path: Vertex[] = [];
    for (let vertex = end; vertex >= 0; vertex = this.parents[vertex]) path.push(this.vertices.names[vertex]);
    return path.reverse();
  }
}

/** It has no points: a position holds no progress, and only a resumed search of the same problem takes over the work. */
export class DiscoveringSearch<Vertex> implements Job<Vertex[]> {
  readonly scheme = 'paths/discovering/1';
  readonly subject: Tree<unknown>;
  private readonly graph: Exploration<Vertex>;
  private readonly question: Question;
  private running:
    | { readonly explorer: Explorer<Vertex>; readonly steps: Steps<Found<Vertex> | undefined> }
    | undefined;

  constructor(graph: Exploration<Vertex>, subject: Tree<unknown>, question: Question) {
    this.graph = graph;
    this.subject = subject;
    this.question = question;
  }

  run(task: Task, budget: Budget): Outcome<Vertex[]> {
    if (!this.running) {
      const explorer = new Explorer(this.graph);
      this.running = {
        explorer,
        steps: explorer.search((this.question.memoMegabytes * 2 ** 20) / VERTEX_BYTES),
      };
    }
    const { explorer, steps } = this.running;
    const [deadline, nodesBefore] = [performance.now() + budget.ms, explorer.nodes];
    explorer.nodeLimit = nodesBefore + budget.nodes;
    let step = steps.next();
    while (!step.done && explorer.nodes < explorer.nodeLimit && performance.now() < deadline)
      step = steps.next();
    const outcome = { ...detour(task), nodes: explorer.nodes - nodesBefore, wholeBound: explorer.floor };
    if (!step.done) return outcome;
    this.running = undefined;
    const { value } = step;
    const best = value && this.question.verb === 'best' ? { score: value.cost, point: [] } : undefined;
    return {
      ...outcome,
      reached: null,
      isDetour: false,
      share: 1,
      best,
      ...(value && { count: 1n, solutions: [value.path] }),
    };
  }

  succeed(earlier: Job<unknown>): void {
    if (!(earlier instanceof DiscoveringSearch)) return;
    [this.running, earlier.running] = [earlier.running, undefined];
  }

  *recall(): Steps<Outcome<Vertex[]>> {
    for (; ; yield) {
      const outcome = this.run({ from: [], to: null }, { ms: 4, nodes: Infinity, solutions: 1 });
      if (!outcome.reached) return outcome;
    }
  }
}
