// A graph whose vertices and edges may be absent, as constraints of a draft.
import { InputError, requireKnownKeys, requireOneOf, show } from '../../core/errors.js';
import type { Constraint } from '../../solver/program/program.js';
import { constantSum, type Draft } from './draft.js';
import { Expression } from './expression.js';
import { asCondition, Condition, weightedSum } from './numbers.js';
import { readItems } from './schedules.js';

const SHAPES = ['tree', 'path', 'loop'] as const;

/** An edge, for `connected`. Vertices may be any values, and are compared as a Map's keys are. */
export interface Link<Vertex> {
  readonly from: Vertex;
  readonly to: Vertex;
  /** Without it, the edge is there whenever both its ends are. */
  readonly present?: Condition;
}

type Presence = Condition | boolean;

/** Options of a model's `connected`. */
export interface ConnectedOptions<Vertex> {
  /** Says when each vertex is present. One that it leaves out is present just when one of its edges is. */
  readonly vertices?:
    | ReadonlyMap<Vertex, Presence>
    | readonly Presence[]
    | Readonly<Record<string, Presence>>
    | ((vertex: Vertex) => Presence | undefined);
  /** A tree has no cycle. In a path, no vertex has more than two edges either. In a loop, each has two. */
  readonly as?: (typeof SHAPES)[number];
}

/** Two lists such as `[1, 2]` are different keys of a Map, and would silently be different vertices. */
function refuseCopies(vertices: Iterable<unknown>): void {
  const isPlain = (part: unknown): boolean => typeof part !== 'object' && typeof part !== 'function';
  const spellings = new Set<string>();
  for (const vertex of vertices) {
    if (vertex instanceof Expression)
      throw new InputError(`the end of an edge must be a plain value, not ${vertex.toJSON()}`);
    const entries = typeof vertex === 'object' && vertex !== null ? Object.entries(vertex) : [];
    if (entries.length === 0 || !entries.every(([, part]) => isPlain(part))) continue;
    const spelling = entries.map(([key, part]) => `${key} ${typeof part} ${String(part)}`).join('\n');
    if (spellings.has(spelling))
      throw new InputError(
        `two different objects are both the vertex ${show(vertex)}: use the same one each time, or a number or a string`,
      );
    spellings.add(spelling);
  }
}

/** Numbers the vertices: first the edges' ends, and then those that only `vertices` names. Gives each its stated presence. */
function readVertices<Vertex>(
  edges: readonly Link<Vertex>[],
  given: ConnectedOptions<Vertex>['vertices'],
): [numbers: Map<unknown, number>, presences: unknown[]] {
  const ends = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const stated = new Map<unknown, unknown>();
  if (typeof given === 'function') for (const vertex of ends) stated.set(vertex, given(vertex));
  else if (given instanceof Map) for (const [vertex, presence] of given) stated.set(vertex, presence);
  else if (typeof given === 'object' && given !== null && !(given instanceof Set)) {
    // An object's keys are strings, though the edges may have numbers.
    const byKey = new Map([...ends].map((vertex) => [String(vertex), vertex]));
    for (const [key, presence] of Object.entries(given))
      stated.set(byKey.has(key) ? byKey.get(key) : key, presence);
  } else if (given !== undefined)
    throw new InputError(`vertices must map each vertex to its condition, and is ${show(given)}`);
  const all = [...new Set([...ends, ...stated.keys()])];
  refuseCopies(all);
  return [new Map(all.map((vertex, number) => [vertex, number])), all.map((vertex) => stated.get(vertex))];
}

export function connected<Vertex>(
  draft: Draft,
  given: Iterable<Link<Vertex>>,
  options: ConnectedOptions<Vertex>,
): Constraint[] {
  requireKnownKeys('connected', options, ['vertices', 'as']);
  const shape = options.as === undefined ? undefined : requireOneOf('as', options.as, SHAPES);
  const edges = readItems('connected', 'an edge', given, ['from', 'to']);
  const [numbers, presences] = readVertices(edges, options.vertices);
  const ends = edges.flatMap(({ from, to }) => [numbers.get(from), numbers.get(to)] as number[]);
  const asPresence = (presence: unknown): Condition =>
    typeof presence === 'boolean'
      ? new Condition(draft, { kind: 'atMost', ...constantSum(Number(!presence)) })
      : asCondition(draft, presence);
  const stated = presences.map((presence) => (presence === undefined ? undefined : asPresence(presence)));
  const rules: Condition[] = [];
  const touching = stated.map((): Condition[] => []);

  const links = edges.map(({ from, to, present }, edge) => {
    const own = ends.slice(2 * edge, 2 * edge + 2);
    const [first, second] = own.map((vertex) => stated[vertex]);
    if (present === undefined && options.vertices !== undefined && !(first && second))
      throw new InputError(
        `the edge from ${show(from)} to ${show(to)} has no present, and vertices lacks ${show(first ? to : from)}`,
      );
    const link = present === undefined && first && second ? first.and(second) : asPresence(present ?? true);
    for (const end of present === undefined ? [] : [first, second]) if (end) rules.push(link.implies(end));
    for (const vertex of own) touching[vertex].push(link);
    return link;
  });
  const vertices = stated.map((presence, vertex) => presence ?? weightedSum(draft, touching[vertex]).ge(1));

  const isAcyclic = shape === 'tree' || shape === 'path';
  const variables = [...vertices, ...links].map((flag) => flag.variable());
  rules.push(weightedSum(draft, vertices).ge(1));
  // This is implied, but it prunes sooner, and gives the linear relaxation something to work with.
  if (isAcyclic) rules.push(weightedSum(draft, links).plus(1).eq(weightedSum(draft, vertices)));
  for (const [vertex, presence] of vertices.entries()) {
    const degree = weightedSum(draft, touching[vertex]);
    if (shape === 'loop') rules.push(degree.eq(presence.times(2)));
    if (shape === 'path') rules.push(degree.le(2));
  }
  return [...rules.map((rule) => rule.useAsRule()), { kind: 'connected', variables, ends, isAcyclic }];
}
