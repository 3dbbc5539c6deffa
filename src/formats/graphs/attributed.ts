// Shared by the formats that list nodes and edges, each with attributes.
import { InputError, show } from '../../core/errors.js';
import { chooseWeightField } from '../../problems/graphs/weight-names.js';
import { ParseError } from '../parse-error.js';
import { type EdgeData, type Name, type ParseGraphOptions, requireSize, toNumber } from './data.js';

export type Attributes = Readonly<Record<string, unknown>>;

export interface Weights {
  readonly weights?: (number | undefined)[];
  /** The attributes that hold numbers, if none of them is known to be the weight. */
  readonly unread?: string[];
}

const numberIn = (value: unknown): number | undefined =>
  typeof value === 'object' ? undefined : toNumber(String(value));

/** Reads one attribute of the edges: the one that was asked for, or else one that plainly holds weights and is not `ignored`. */
export function readWeights(
  edges: readonly Attributes[],
  asked: string | false | undefined,
  fail: (edge: number, reason: string) => Error,
  ignored: ReadonlySet<string> = new Set(),
): Weights {
  if (asked === false) return {};
  const { name, unread } = asked
    ? { name: asked }
    : chooseWeightField(edges, ignored, (value) => numberIn(value) !== undefined);
  if (name === undefined) return { unread };
  const weights = edges.map((attributes, edge) => {
    const value = attributeOf(attributes, name) ?? '';
    if (value !== '' && numberIn(value) === undefined)
      throw fail(edge, `the weight ${show(value)} is not a number`);
    return numberIn(value);
  });
  if (!asked || weights.some((weight) => weight !== undefined)) return { weights };
  const seen = new Set(edges.slice(0, 100).flatMap((attributes) => Object.keys(attributes)));
  throw new InputError(
    `no edge has the attribute ${show(asked)}; they have ${[...seen].slice(0, 20).map(show).join(', ') || 'none'}`,
  );
}

/** An attribute by its exact name, or else by its name in any letter case. */
export function attributeOf(attributes: Attributes, name: string): unknown {
  if (Object.hasOwn(attributes, name)) return attributes[name];
  const found = Object.keys(attributes).find((key) => key.toLowerCase() === name.toLowerCase());
  return found === undefined ? undefined : attributes[found];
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

interface GivenEdge {
  readonly source: Name;
  readonly target: Name;
  readonly undirected: boolean;
  readonly line: number;
}

/** The attributes of an edge that say where and when it is. */
const STRUCTURE = new Set(['source', 'target', 'directed', 'start', 'end', 'timestamp']);

/** Gathers nodes and edges in any order, and joins them by their ids at the end. */
export class GraphBuilder {
  private readonly nodes: [id: Name, name: unknown][] = [];
  private readonly edges: GivenEdge[] = [];
  private readonly attributes: Attributes[] = [];
  private readonly weight: ParseGraphOptions['weight'];
  private readonly nameAttribute: string | undefined;

  constructor({ weight, names }: ParseGraphOptions) {
    this.weight = weight;
    this.nameAttribute = names;
  }

  addNode(id: Name, attributes: Attributes, line: number): void {
    const name = this.nameAttribute ? attributeOf({ id, ...attributes }, this.nameAttribute) : id;
    requireSize(line, this.nodes.push([id, name]), 0);
  }

  addEdge(edge: GivenEdge, attributes: Attributes): void {
    requireSize(edge.line, 0, this.edges.push(edge));
    if (this.weight !== false) this.attributes.push(attributes);
  }

  /** `isDirected` matters only if there are no edges to say so. */
  build(isDirected: boolean): EdgeData {
    const fail = (edge: number, reason: string): Error => new ParseError(this.edges[edge].line, reason);
    const { weights, unread } = readWeights(this.attributes, this.weight, fail, STRUCTURE);
    const names = this.nameAttribute
      ? nameVertices(this.nodes, this.nameAttribute)
      : new Map(this.nodes as [Name, Name][]);
    const directed = this.edges.length > 0 ? this.edges.some(({ undirected }) => !undirected) : isDirected;
    const edges = this.edges.map(({ source, target, undirected, line }, edge) => {
      const [from, to] = [names.get(source), names.get(target)];
      if (from === undefined || to === undefined)
        throw new ParseError(line, `no node has the id ${show(from === undefined ? source : target)}`);
      return { from, to, weight: weights?.[edge], undirected: directed && undirected };
    });
    return { vertices: [...names.values()], edges, directed, ...(unread && { unread }) };
  }
}
