// What the readers of graphs take and return.
import type { Doubt } from '../../core/doubt.js';
import type { AdjacencyGraph, Edge, EdgeListGraph } from '../../problems/graphs/graph.js';
import { MAX_EDGES, MAX_VERTICES } from '../../problems/graphs/limits.js';
import { ParseError } from '../parse-error.js';

export const GRAPH_FORMATS = [
  'edgelist',
  'csv',
  'tsv',
  'json',
  'dot',
  'graphml',
  'dimacs',
  'adjlist',
  'matrix',
  'sif',
  'mtx',
  'gml',
  'pajek',
  'gexf',
] as const;

/** A format that `parseGraph` reads. */
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

/** Options of `parseGraph`. */
export interface ParseGraphOptions {
  /** By default it follows from the ending of `filename`, or else from the text. */
  readonly format?: GraphFormat;
  readonly filename?: string;
  /** The column or attribute that holds the weights, by name or by number from 1. False reads none. */
  readonly weight?: string | false;
  /** Every edge weighs 1, whatever numbers the file has. */
  readonly unweighted?: boolean;
  /** For tables: the two columns that hold an edge's ends, by name or by number from 1. */
  readonly columns?: readonly (string | number)[];
  /** For tables: whether the first row is a header. */
  readonly header?: boolean;
  /** For tables: the character between cells, or `'tab'` or `'space'`. */
  readonly separator?: string;
  /** For tables: the decimal mark of the weights. */
  readonly decimal?: '.' | ',';
  /** For formats whose vertices have attributes: the one to name them by, in place of their ids. */
  readonly names?: string;
}

export type Name = string | number;

/** A graph for `paths`, `cycles` and `reachable`. */
export type ParsedGraph = EdgeListGraph<Name> | AdjacencyGraph<Name>;

/** Says what a reader passed over or made of something, and how to have it read otherwise. */
export interface Note {
  readonly text: string;
  readonly doubt?: Doubt;
}

export interface Reading {
  readonly graph: ParsedGraph;
  readonly notes: Note[];
}

export interface EdgeData {
  vertices: Name[];
  edges: Edge<Name>[];
  directed: boolean;
  unread?: string[];
}

/** A doubt that giving an option one of these values settles. */
export const doubtOver = (option: string, values: readonly unknown[], purpose = 'to say which'): Doubt => ({
  purpose,
  settings: values.map((value) => ({ option, value })),
});

export const formatDoubt = (purpose: string, ...formats: GraphFormat[]): Doubt =>
  doubtOver('format', formats, purpose);

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function toNumber(text: string): number | undefined {
  return NUMBER.test(text.trim()) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export function requireSize(line: number, vertices: number, edges: number): void {
  if (vertices <= MAX_VERTICES && edges <= MAX_EDGES) return;
  const [mostVertices, mostEdges] = [MAX_VERTICES, MAX_EDGES].map((most) => most.toLocaleString('en-US'));
  throw new ParseError(line, `a graph may have ${mostVertices} vertices and ${mostEdges} edges at most`);
}
