import { requireArity } from '../../core/arguments.js';
import { InputError, requireFunction, requireInteger, requireKnownKeys, show } from '../../core/errors.js';
import { once } from '../../core/once.js';
import type { Goal, Tree } from '../../core/protocol.js';
import { requireGoal } from '../../jobs/score.js';
import { readIdentity } from '../../verbs/identity.js';
import { problemFrom } from '../../verbs/listing.js';
import type { CountedAs } from '../../verbs/marginals.js';
import type { Problem } from '../../verbs/problem.js';
import type { Exploration } from './discovering-search.js';
import type { EdgeCount } from './distributions.js';
import type { EdgeList } from './edge-list.js';
import type { Graph, GraphOptions, ImplicitGraph, Step } from './graph.js';
import { buildNetwork } from './network.js';
import { isPacked, unpack } from './packed.js';
import type { PathRules, Rules } from './path-plan.js';
import { type Horizon, readGraph } from './read.js';
import { cycleTree, pathTree, reachTree } from './trees.js';
import { undiscoveredTree } from './undiscovered.js';
import { unreadError } from './weight-names.js';

export type { Graph, GraphOptions, Step };

/** Options of `cycles`, which `paths` takes too. */
export interface CycleOptions<Vertex> extends GraphOptions<Vertex> {
  /** In edges. */
  readonly minLength?: number;
  /** In edges. */
  readonly maxLength?: number;
  /** Whether `best` wants the lightest, which is the default, or the heaviest. */
  readonly goal?: Goal;
  /** Tell parallel edges apart, and give each solution as its edges. */
  readonly edges?: boolean;
  /** Vertices that each solution must visit, in any order. */
  readonly through?: Iterable<Vertex>;
  /** Visit every vertex that is not avoided. */
  readonly hamiltonian?: boolean;
}

/** Options of `paths`. */
export interface PathOptions<Vertex> extends CycleOptions<Vertex> {
  readonly from: Vertex;
  /** One target, a list of them, or a test. Without it, a path may end anywhere. */
  readonly to?: Vertex | Iterable<Vertex> | ((vertex: NoInfer<Vertex>) => boolean);
  /** For a neighbor function: at most the weight of the lightest way from a vertex to a target. No weight may then be negative. */
  readonly heuristic?: (vertex: NoInfer<Vertex>) => number;
  readonly maxWeight?: number;
}

/** Options of `reachable`. */
export interface ReachOptions<Vertex> extends Omit<GraphOptions<Vertex>, 'weight' | 'unweighted'> {
  readonly from: Vertex;
}

const GRAPH_OPTIONS = ['undirected', 'key', 'avoid', 'identity'];
const CYCLE_OPTIONS = [
  ...GRAPH_OPTIONS,
  'weight',
  'unweighted',
  'minLength',
  'maxLength',
  'goal',
  'edges',
  'through',
  'hamiltonian',
];
const PATH_OPTIONS = ['from', 'to', ...CYCLE_OPTIONS, 'maxWeight', 'heuristic'];
/** A neighbor function is followed this far when its problem is made. */
const MOST_DISCOVERED_AT_ONCE = 10_000;

function readRules<Vertex>({
  minLength = 0,
  maxLength = Infinity,
  goal = 'minimize',
  edges,
}: CycleOptions<Vertex>): Rules {
  requireGoal(goal);
  return {
    minLength: requireInteger('minLength', minLength, 0),
    maxLength: maxLength === Infinity ? undefined : requireInteger('maxLength', maxLength, 0),
    goal,
    edges: Boolean(edges),
  };
}

/** A neighbor function may not have come across a vertex that exists, so there it is only out of reach. */
function numbersOf<Vertex>(
  list: EdgeList<Vertex>,
  option: string,
  given: Vertex | Iterable<Vertex> | undefined,
): number[] {
  const { vertices } = list;
  const numberOf = (vertex: Vertex): number => {
    if (typeof vertex === 'function' && vertices.find(vertex) === undefined)
      throw new InputError(`${option} takes a vertex or a list of them, not a function`);
    if (!list.isImplicit) return vertices.require(option, vertex);
    if (vertices.find(vertex) === undefined)
      list.notes.push(`${option}: the search cannot reach ${show(vertex)}`);
    return vertices.find(vertex) ?? vertices.add(vertex);
  };
  return [...new Set(vertices.listOf(given).map(numberOf))];
}

type ByEdge<Vertex> = CountedAs<EdgeCount<Vertex>[]>;

function read<Vertex>(
  graph: Graph<Vertex>,
  options: GraphOptions<Vertex>,
  horizon: Horizon<Vertex>,
): [list: EdgeList<Vertex>, avoided: Set<number>] {
  requireFunction('key', options.key, true);
  if (options.unweighted && options.weight !== undefined)
    throw new InputError('give either weight or unweighted, not both');
  const avoid = listed(options.avoid) as GraphOptions<Vertex>['avoid'];
  const list = readGraph(graph, { ...options, avoid }, horizon);
  return [list, new Set(numbersOf(list, 'avoid', avoid))];
}

function requiredBy<Vertex>(
  options: CycleOptions<Vertex>,
  list: EdgeList<Vertex>,
  avoided: Set<number>,
): number[] {
  const required = numbersOf(list, 'through', options.through);
  const everyVertex = options.hamiltonian
    ? [...list.vertices.names.keys()].filter((vertex) => !avoided.has(vertex))
    : [];
  return [...new Set([...required, ...everyVertex])];
}

/** Where it is not known what the edges weigh, solutions have no cost, and whatever needs one says why. */
const costOf = ({ unread }: Pick<EdgeList<unknown>, 'unread'>): Partial<Tree<unknown[]>> =>
  unread.length > 0 ? { goal: undefined, costError: () => unreadError(unread) } : {};

function requireStart(owner: string, options: { from: unknown } | undefined, names: string[]): void {
  requireKnownKeys(owner, options ?? {}, names);
  if (options?.from === undefined) throw new InputError(`${owner} needs from, the vertex to start at`);
}

/**
 * The simple paths from a vertex, depth first, following the edges in the order of the input.
 *
 * @example
 * [...paths({ a: ['b', 'c'], b: ['c'] }, { from: 'a', to: 'c' })]; // [['a', 'b', 'c'], ['a', 'c']]
 */
export function paths<Vertex>(
  graph: Graph<Vertex>,
  options: PathOptions<Vertex> & { edges: true },
): Problem<Step<Vertex>[]> & ByEdge<Vertex>;
export function paths<Vertex>(
  graph: Graph<Vertex>,
  options: PathOptions<Vertex>,
): Problem<Vertex[]> & ByEdge<Vertex>;
export function paths<Vertex>(graph: Graph<Vertex>, options: PathOptions<Vertex>): Problem<unknown[]> {
  requireArity('paths', 2, arguments);
  if (isPacked(graph)) return problemFrom(pathTree(...unpack<PathRules>(graph)));
  requireStart('paths', options, PATH_OPTIONS);
  requireFunction('heuristic', options.heuristic, true);
  const { maxWeight = Infinity } = options;
  if (maxWeight !== Infinity && !Number.isFinite(maxWeight))
    throw new InputError(`maxWeight must be a number, not ${show(maxWeight)}`);
  const kept = {
    ...options,
    ...Object.fromEntries((['to', 'avoid', 'through'] as const).map((name) => [name, listed(options[name])])),
  };
  const { from, maxLength } = kept;
  const { goal } = readRules(kept);
  const readUpTo = (mostVertices: number): ReturnType<typeof read<Vertex>> =>
    read(graph, kept, { from, mostVertices, ...(!kept.hamiltonian && { maxLength }) });
  const isExplorable =
    !kept.hamiltonian &&
    !kept.through &&
    !kept.minLength &&
    !kept.edges &&
    !kept.undirected &&
    maxWeight === Infinity &&
    (maxLength ?? Infinity) === Infinity &&
    kept.to !== undefined;
  const [list, avoided] = readUpTo(isExplorable ? MOST_DISCOVERED_AT_ONCE : Infinity);
  if (!list.isPartial) return problemFrom(pathsIn(list, avoided, kept));
  const whole = once(() => pathsIn(...readUpTo(Infinity), kept));
  if (list.isUndirected) return problemFrom(whole());
  const exploration = explorationOf(graph, list, kept) as Exploration<unknown>;
  // Only a heuristic promises that no edge which has yet to be discovered is negative.
  const isSure = goal === 'minimize' && (!exploration.weight || exploration.heuristic);
  const explorations = {
    find: exploration.heuristic ? exploration : { ...exploration, weight: undefined },
    best: isSure ? exploration : undefined,
  };
  return problemFrom(
    undiscoveredTree({
      whole,
      explorations,
      sample: [list.heads, list.weights],
      goal,
      identity: readIdentity(kept.identity),
    }),
  );
}

/** An iterator can be read only once. */
const listed = (given: unknown): unknown =>
  typeof (given as Partial<Iterator<unknown>>)?.next === 'function'
    ? [...(given as Iterable<unknown>)]
    : given;

/** Undefined unless `to` is a function that is not itself a vertex. */
function testOf<Vertex>(
  { vertices }: EdgeList<Vertex>,
  to: PathOptions<Vertex>['to'],
): ((vertex: Vertex) => boolean) | undefined {
  if (typeof to !== 'function' || vertices.names.includes(to as Vertex)) return undefined;
  return (vertex) => {
    const verdict: unknown = (to as (vertex: Vertex) => boolean)(vertex);
    if (verdict !== undefined && !(verdict instanceof Promise)) return Boolean(verdict);
    throw new InputError(
      `to must return true or false, and for ${show(vertex)} it returned ${verdict ? 'a promise' : 'nothing'}`,
    );
  };
}

function explorationOf<Vertex>(
  graph: Graph<Vertex>,
  list: EdgeList<Vertex>,
  options: PathOptions<Vertex>,
): Exploration<Vertex> {
  const { from, key, weight, heuristic } = options;
  const { vertices } = list;
  // As in a graph that is known whole, 7 may be given as '7', and the other way round.
  const spelled = (vertex: Vertex): Vertex =>
    typeof vertex === 'string' && typeof from === 'number'
      ? (Number(vertex) as Vertex)
      : typeof vertex === 'number' && typeof from === 'string'
        ? (String(vertex) as Vertex)
        : vertex;
  const listOf = (given: unknown): Vertex[] =>
    vertices.listOf(given as Vertex).flatMap((vertex) => (key ? [vertex] : [vertex, spelled(vertex)]));
  return {
    from,
    neighbors:
      typeof graph === 'function' ? graph : (vertex) => (graph as ImplicitGraph<Vertex>).neighbors(vertex),
    to: testOf(list, options.to) ?? listOf(options.to),
    avoid: listOf(options.avoid),
    key,
    weight: typeof weight === 'function' ? weight : undefined,
    heuristic,
  };
}

function pathsIn<Vertex>(
  list: EdgeList<Vertex>,
  avoided: Set<number>,
  options: PathOptions<Vertex>,
): Tree<unknown[]> {
  const shared = readRules(options);
  const { maxWeight = Infinity } = options;
  if (maxWeight !== Infinity && list.unread.length > 0) throw unreadError(list.unread);
  const { names } = list.vertices;
  const from = list.vertices.require('from', options.from);
  const isTarget = testOf(list, options.to);
  const to = isTarget
    ? [...names.keys()].filter((vertex) => isTarget(names[vertex]))
    : options.to === undefined
      ? null
      : numbersOf(list, 'to', options.to as Vertex);
  const through = requiredBy(options, list, avoided);
  const rules = {
    ...shared,
    from,
    to,
    through,
    maxWeight: maxWeight === Infinity ? undefined : maxWeight,
    isFromAvoided: avoided.has(from),
  };
  const notes = to?.includes(from)
    ? [...list.notes, 'the source is a target, which gives a path of no edges; for round trips, use cycles']
    : list.notes;
  return {
    ...pathTree(buildNetwork(list, avoided, shared.edges), names, rules),
    ...costOf(list),
    notes,
    identity: readIdentity(options.identity),
  };
}

/**
 * Each simple cycle once, starting from its earliest vertex, which is not repeated at the end.
 *
 * @example
 * [...cycles({ a: ['b'], b: ['a', 'c'], c: ['a'] })]; // [['a', 'b'], ['a', 'b', 'c']]
 */
export function cycles<Vertex>(
  graph: Graph<Vertex>,
  options: CycleOptions<Vertex> & { edges: true },
): Problem<Step<Vertex>[]> & ByEdge<Vertex>;
export function cycles<Vertex>(
  graph: Graph<Vertex>,
  options?: CycleOptions<Vertex>,
): Problem<Vertex[]> & ByEdge<Vertex>;
export function cycles<Vertex>(graph: Graph<Vertex>, options: CycleOptions<Vertex> = {}): Problem<unknown[]> {
  requireArity('cycles', 2, arguments);
  if (isPacked(graph)) return problemFrom(cycleTree(...unpack<Rules>(graph)));
  requireKnownKeys('cycles', options, CYCLE_OPTIONS);
  const shared = readRules(options);
  const [list, avoided] = read(graph, options, {});
  const through = requiredBy(options, list, avoided);
  const rules = through.length > 0 ? { ...shared, through } : shared;
  const network = buildNetwork(list, avoided, rules.edges);
  if (network.kind === 'mixed') {
    throw new InputError(
      'this graph has both directed and undirected edges, and cycles needs one kind: give each two-way edge as two',
      {
        doubt: { purpose: 'to take every edge both ways', settings: [{ option: 'undirected', value: true }] },
      },
    );
  }
  return problemFrom({
    ...cycleTree(network, list.vertices.names, rules),
    ...costOf(list),
    notes: list.notes,
    identity: readIdentity(options.identity),
  });
}

/**
 * The vertices that can be reached from one, itself first, in depth-first preorder.
 *
 * @example
 * [...reachable({ a: ['b'], b: ['c'], d: ['a'] }, { from: 'a' })]; // ['a', 'b', 'c']
 */
export function reachable<Vertex>(graph: Graph<Vertex>, options: ReachOptions<Vertex>): Problem<Vertex> {
  requireArity('reachable', 2, arguments);
  if (isPacked(graph)) return problemFrom(reachTree(...unpack<number>(graph))) as Problem<Vertex>;
  requireStart('reachable', options, ['from', ...GRAPH_OPTIONS]);
  const [list, avoided] = read(graph, options, options);
  const from = list.vertices.require('from', options.from);
  const tree = reachTree(
    buildNetwork(list, avoided, false),
    list.vertices.names,
    avoided.has(from) ? -1 : from,
  );
  return problemFrom({
    ...tree,
    notes: list.notes,
    identity: readIdentity(options.identity),
  }) as Problem<Vertex>;
}
