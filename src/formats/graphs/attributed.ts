// Shared by the formats that list nodes and edges, each with attributes.
import { InputError, show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import { type EdgeData, type Name, type ParseGraphOptions, requireSize, toNumber } from './data.js';

export type Attributes = Readonly<Record<string, unknown>>;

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

/** Gathers nodes and edges in any order, and joins them by their ids at the end. */
export class GraphBuilder {
  private readonly nodes: [id: Name, name: unknown][] = [];
  private readonly edges: (GivenEdge & { weight: number | undefined })[] = [];
  private readonly weights: WeightAttribute;
  private readonly nameAttribute: string | undefined;

  constructor({ weight, names }: ParseGraphOptions) {
    this.weights = new WeightAttribute(weight);
    this.nameAttribute = names;
  }

  addNode(id: Name, attributes: Attributes, line: number): void {
    const name = this.nameAttribute ? attributeOf({ id, ...attributes }, this.nameAttribute) : id;
    requireSize(line, this.nodes.push([id, name]), 0);
  }

  addEdge({ source, target, undirected, line }: GivenEdge, attributes: Attributes): void {
    const weight = this.weights.of(attributes, (reason) => new ParseError(line, reason));
    requireSize(line, 0, this.edges.push({ source, target, undirected, line, weight }));
  }

  /** `isDirected` matters only if there are no edges to say so. */
  build(isDirected: boolean): EdgeData {
    this.weights.finish();
    const names = this.nameAttribute
      ? nameVertices(this.nodes, this.nameAttribute)
      : new Map(this.nodes as [Name, Name][]);
    const directed = this.edges.length > 0 ? this.edges.some(({ undirected }) => !undirected) : isDirected;
    const edges = this.edges.map(({ source, target, weight, undirected, line }) => {
      const [from, to] = [names.get(source), names.get(target)];
      if (from === undefined || to === undefined)
        throw new ParseError(line, `no node has the id ${show(from === undefined ? source : target)}`);
      return { from, to, weight, undirected: directed && undirected };
    });
    return { vertices: [...names.values()], edges, directed };
  }
}
