import type { Identified } from '../../verbs/identity.js';
/** `[from, to]`, `[from, to, weight]`, or an object. */
export type Edge<Vertex> =
  | readonly [from: Vertex, to: Vertex, weight?: number]
  | { readonly from: Vertex; readonly to: Vertex; readonly weight?: number; readonly undirected?: boolean }
  | {
      readonly source: Vertex;
      readonly target: Vertex;
      readonly weight?: number;
      readonly undirected?: boolean;
    };

/** A vertex's neighbors: a list, whose entries may carry weights, or a map from neighbors to weights. */
export type Neighbors<Vertex> =
  | Iterable<
      Vertex | readonly [to: Vertex, weight: number] | { readonly to: Vertex; readonly weight?: number }
    >
  | Readonly<Record<string, number>>;

export type Adjacency<Vertex> =
  ReadonlyMap<Vertex, Neighbors<Vertex>> | Readonly<Record<string, Neighbors<Vertex>>>;

interface Described<Vertex> {
  /** Vertices that no edge need mention. They come first in the graph's order. */
  readonly vertices?: Iterable<Vertex>;
  /** The default is true. */
  readonly directed?: boolean;
  /** Warnings to pass on in every result. */
  readonly notes?: readonly string[];
  /** @internal From a file: the fields that hold numbers, if none was read as the weight. */
  readonly unread?: readonly string[];
  /** @internal From a file whose edges are left as objects: the field to read, or false for none. */
  readonly weight?: string | false;
}

export interface EdgeListGraph<Vertex> extends Described<Vertex> {
  readonly edges: Iterable<Edge<Vertex> | readonly [from?: Vertex, to?: Vertex, ...rest: unknown[]]>;
}

export interface AdjacencyGraph<Vertex> extends Described<Vertex> {
  /** In an array, the vertices are the indices. */
  readonly adjacency: Adjacency<Vertex> | readonly Neighbors<Vertex>[];
}

/** A graph that is discovered by asking, outward from the start of the search and from `vertices`. */
export interface ImplicitGraph<Vertex> extends Described<Vertex> {
  neighbors(vertex: Vertex): Iterable<Vertex>;
}

/** The part of a graphology graph that is read. */
export interface GraphologyGraph<Vertex> {
  readonly type: string;
  nodes(): Vertex[];
  edgeEntries(): Iterable<{
    edge: string;
    source: Vertex;
    target: Vertex;
    attributes: object;
    undirected: boolean;
  }>;
}

/** Any of the forms that a graph may be given in. */
export type Graph<Vertex> =
  | EdgeListGraph<Vertex>
  | AdjacencyGraph<Vertex>
  | ImplicitGraph<Vertex>
  | GraphologyGraph<Vertex>
  | Adjacency<Vertex>
  | ((vertex: Vertex) => Iterable<Vertex>);

/** How to read a graph. */
export interface GraphOptions<Vertex> extends Identified {
  /** Take every edge both ways. */
  readonly undirected?: boolean;
  /** The property of edge objects that holds the weight, or a function that gives it. By default it is `weight`, or a plain name for one such as `km`. */
  readonly weight?: string | ((from: Vertex, to: Vertex) => number);
  /** Every edge weighs 1, whatever numbers it has. */
  readonly unweighted?: boolean;
  /** What makes two vertices the same. By default arrays are compared by content, and other objects by identity. */
  readonly key?: (vertex: Vertex) => unknown;
  /** Vertices to leave out. */
  readonly avoid?: Iterable<Vertex>;
}

/** One edge of a solution, in the direction of travel. */
export interface Step<Vertex> {
  from: Vertex;
  to: Vertex;
  weight: number;
  /** The edge's place in the input, from 0. */
  index: number;
}
