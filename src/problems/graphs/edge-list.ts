// A graph's edges by the numbers of their ends, as they are gathered from any form of graph.
import { InputError, show } from '../../core/errors.js';
import type { GraphOptions } from './graph.js';
import { MAX_EDGES } from './limits.js';
import { Vertices } from './vertices.js';
import { chooseWeightField } from './weight-names.js';

/** The keys under which a neighbor that is an object names its vertex, the likeliest first. */
export const NEIGHBOR_KEYS: readonly string[] =
  'to target neighbor neighbour destination dest node vertex v id name'.split(' ');
const END_KEYS = new Set(['from', 'source', ...NEIGHBOR_KEYS]);

export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

export class EdgeList<Vertex> {
  readonly vertices: Vertices<Vertex>;
  readonly tails: number[] = [];
  readonly heads: number[] = [];
  /** Empty if no edge has a weight. */
  readonly weights: number[] = [];
  /** The edges that go both ways in a graph where not all do. */
  readonly twoWay: Set<number> = new Set();
  readonly notes: string[] = [];
  isUndirected: boolean;
  /** Neighbor lists give an undirected edge once or from both ends, while an edge list gives it once. */
  isFromNeighbors = true;
  isImplicit = false;
  /** Whether a neighbor function has more vertices than were discovered. */
  isPartial = false;
  /** The fields that hold numbers, if none was read as the weight. */
  unread: readonly string[] = [];
  /** False if every edge is to weigh 1, and undefined if the edges' fields are to decide. */
  weight: GraphOptions<Vertex>['weight'] | false;
  /** For each edge, its weight or an object that may hold it. Empty if no edge has either. */
  private details: unknown[] = [];

  constructor(options: GraphOptions<Vertex>) {
    this.vertices = new Vertices(options.key);
    this.isUndirected = Boolean(options.undirected);
    this.weight = options.unweighted ? false : options.weight;
  }

  /** `details` is the weight, or an object that may hold it. */
  add(from: Vertex, to: Vertex, details?: unknown, isTwoWay?: unknown): void {
    const index = this.tails.length;
    if (index === MAX_EDGES)
      throw new InputError(`a graph may have ${MAX_EDGES.toLocaleString('en-US')} edges at most`);
    this.tails.push(this.vertices.add(from));
    this.heads.push(this.vertices.add(to));
    if (isTwoWay) this.twoWay.add(index);
    const given = typeof this.weight === 'function' ? this.weight(from, to) : details;
    if (given === undefined || this.weight === false) return;
    while (this.details.length < index) this.details.push(undefined);
    this.details.push(given);
  }

  /** The field of edge objects that holds the weight. */
  private weightField(): string {
    if (typeof this.weight === 'string') return this.weight;
    if (!this.details.some(isObject)) return 'weight';
    const objects = this.tails
      .map((_, edge) => this.details[edge])
      .map((each) => (isObject(each) ? each : undefined));
    const { name = 'weight', unread = this.unread } = chooseWeightField(objects, END_KEYS, Number.isFinite);
    this.unread = unread;
    return name;
  }

  private readWeights(): void {
    const { tails, heads, weights, vertices } = this;
    const field = this.weightField();
    let weighed = 0;
    for (let edge = 0; edge < this.details.length; edge++) {
      const details = this.details[edge];
      const weight = isObject(details) && typeof this.weight !== 'function' ? details[field] : details;
      if (weight === undefined) continue;
      if (!Number.isFinite(weight)) {
        const [from, to] = [tails[edge], heads[edge]].map((vertex) => show(vertices.names[vertex]));
        throw new InputError(`the weight from ${from} to ${to} must be a finite number, not ${show(weight)}`);
      }
      while (weights.length < edge) weights.push(1);
      weights.push(weight as number);
      weighed++;
    }
    this.details = [];
    if (weighed === tails.length) return;
    if (weighed > 0) this.notes.push(`${tails.length - weighed} of the edges have no weight, and weigh 1`);
    else if (this.weight && this.weight !== 'weight')
      throw new InputError(
        `no edge has the property ${show(this.weight)}; for a graph from a file, give weight to parseGraph`,
      );
    while (weighed > 0 && weights.length < tails.length) weights.push(1);
  }

  finish(): this {
    this.readWeights();
    if (this.twoWay.size > 0 && this.twoWay.size === this.tails.length) this.isUndirected = true;
    return this;
  }
}
