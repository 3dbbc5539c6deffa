import { InputError, show } from '../../core/errors.js';
import type { AdjacencyGraph, Edge, EdgeListGraph } from '../../problems/graphs/graph.js';

export const GRAPH_FORMATS = ['edgelist', 'csv', 'tsv', 'json', 'dot', 'graphml', 'dimacs'] as const;

/** A format that `parseGraph` reads. */
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

/** Options of `parseGraph`. */
export interface ParseGraphOptions {
  /** By default it follows from the ending of `filename`, or else from the text. */
  readonly format?: GraphFormat;
  readonly filename?: string;
  /** The column or attribute that holds the weights, by name or by number from 1. False reads none. */
  readonly weight?: string | false;
  /** For tables: the two columns that hold an edge's ends, by name or by number from 1. */
  readonly columns?: readonly (string | number)[];
  /** For tables: whether the first row is a header. */
  readonly header?: boolean;
  /** For tables: the decimal mark of the weights. */
  readonly decimal?: '.' | ',';
  /** For GraphML and node-link JSON: the attribute to name vertices by, in place of their ids. */
  readonly names?: string;
}

export type Name = string | number;

/** A graph for `paths`, `cycles` and `reachable`. */
export type ParsedGraph = EdgeListGraph<Name> | AdjacencyGraph<Name>;

export interface EdgeData extends EdgeListGraph<Name> {
  vertices: Name[];
  edges: Edge<Name>[];
  directed: boolean;
  notes: string[];
}

export const noEdges = (directed: boolean): EdgeData => ({ vertices: [], edges: [], directed, notes: [] });

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function toNumber(text: string): number | undefined {
  return NUMBER.test(text.trim()) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** Reads weights from one attribute of the edges, and insists on finding an attribute that was asked for. */
export class WeightAttribute {
  private readonly asked: string | false | undefined;
  private readonly seen = new Set<string>();
  private isFound = false;

  constructor(asked: string | false | undefined) {
    this.asked = asked;
  }

  /** `fail` makes the error for a value that is no number. */
  of(attributes: object, fail: (reason: string) => Error): number | undefined {
    if (this.asked === false) return undefined;
    const wanted = (this.asked ?? 'weight').toLowerCase();
    for (const [name, value] of Object.entries(attributes)) {
      if (this.seen.size < 20) this.seen.add(name);
      if (name.toLowerCase() !== wanted || value === null || value === '') continue;
      const weight = typeof value === 'object' ? undefined : toNumber(String(value));
      if (weight === undefined) throw fail(`the weight ${show(value)} is not a number`);
      this.isFound = true;
      return weight;
    }
    return undefined;
  }

  finish(): void {
    if (!this.asked || this.isFound) return;
    throw new InputError(
      `no edge has the attribute ${show(this.asked)}; they have ${[...this.seen].map(show).join(', ') || 'none'}`,
    );
  }
}

/** Gives each id its name, and refuses names that would merge two vertices. */
export function nameVertices(
  labeled: readonly [id: Name, name: unknown][],
  attribute: string,
): Map<Name, Name> {
  const taken = new Set<unknown>();
  for (const [id, name] of labeled) {
    if (typeof name !== 'string' && typeof name !== 'number')
      throw new InputError(`the vertex ${show(id)} has no ${show(attribute)} to be named by`);
    if (taken.has(name)) throw new InputError(`two vertices have the ${attribute} ${show(name)}`);
    taken.add(name);
  }
  return new Map(labeled as [Name, Name][]);
}
