import { InputError, requireFunction, requireInteger, requireKnownKeys, show } from '../../core/errors.js';
import type { Job } from '../../core/job.js';
import { once } from '../../core/once.js';
import type { Recipe, Space, Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { BranchAndBound } from '../../jobs/branch-and-bound.js';
import { findWithRestarts } from '../../jobs/scouted.js';
import { type Problem, problemFrom } from '../../verbs/verbs.js';
import type { Graph, GraphOptions } from '../graphs/graph.js';
import { type Arcs, buildNetwork, tailsOf } from '../graphs/network.js';
import { EdgeList, readGraph } from '../graphs/read.js';
import { ClassCount } from './class-count.js';
import { ColoringSpace, type Legend, type Setting } from './coloring-space.js';
import { FrugalSpace } from './frugal-space.js';
import { type Ranking, rank } from './ranking.js';

const MAX_COLORS = 1_000_000;

/** Options of `colorings`. */
export interface ColoringOptions<Vertex, Color = number> extends Pick<GraphOptions<Vertex>, 'key'> {
  /** How many colors there are, numbered from 0, or a list of them. Only `best` can do without. */
  readonly colors?: number | Iterable<Color>;
}

function readColors(colors: unknown): number | undefined {
  if (!Array.isArray(colors))
    return colors === undefined ? undefined : requireInteger('colors', colors, 0, MAX_COLORS);
  if (new Set(colors).size < colors.length)
    throw new InputError(`a color is listed twice in ${show(colors)}`);
  return colors.length;
}

/** Every edge both ways, once, and no loops. Neighbors are sorted, so that the order of the edges plays no part. */
function simplify<Vertex>({ vertices, tails, heads }: EdgeList<Vertex>): [graph: Arcs, loops: number] {
  const simple = Object.assign(new EdgeList<Vertex>({ undirected: true }), {
    vertices,
    isFromNeighbors: false,
  });
  const looped = new Set<number>();
  for (const [edge, tail] of tails.entries()) {
    if (tail === heads[edge]) looped.add(tail);
    else {
      simple.tails.push(tail);
      simple.heads.push(heads[edge]);
    }
  }
  const { starts, ends } = buildNetwork(simple, new Set(), false);
  for (let vertex = 0; vertex < vertices.names.length; vertex++)
    ends.subarray(starts[vertex], starts[vertex + 1]).sort();
  return [{ starts, ends }, looped.size];
}

/** The hard vertices are those that `spare` colors might not be enough for. Those of the clique lead. */
function ordered({ order, cores, clique }: Ranking, spare: number): [order: Int32Array, hard: number] {
  const isHard = (vertex: number): boolean => cores[vertex] >= spare;
  const leading = new Set(clique.filter(isHard));
  const rest = order.filter((vertex) => !leading.has(vertex));
  return [Int32Array.from([...leading, ...rest]), order.filter(isHard).length];
}

function coloringTree<Solution>(
  graph: Arcs,
  given: number | undefined,
  legend: Legend<Solution>,
): Tree<Solution> {
  const ranking = once(() => rank(graph));
  function settingFor(spare: number): [setting: Setting<Solution>, hard: number] {
    const { clique, cores, order: peeled } = ranking();
    const [order, hard] = ordered(ranking(), spare);
    return [
      { graph, order, legend, colors: given ?? (cores[peeled[0]] ?? 0) + 1, cliqueSize: clique.length },
      hard,
    ];
  }
  const whole = once(() => settingFor(0)[0]);

  function shortcut(question: Question): Job<Solution> | undefined {
    const { verb } = question;
    if (given === undefined && verb !== 'best')
      throw new InputError(`${verb} needs to know how many colors there are`, {
        doubt: { purpose: 'to say so', settings: [{ option: 'colors' }] },
      });
    if (verb === 'list') return undefined;
    if (verb !== 'best' && verb !== 'find') return new ClassCount(whole(), question);
    // With a seed, find must be able to come upon any coloring.
    const isFree = verb === 'find' && question.seed !== undefined;
    const [setting, hard] = settingFor(verb === 'best' ? ranking().clique.length : (given as number));
    const incumbent = { score: Number.NaN, isShared: true };
    const open = (): Space<Solution> =>
      isFree ? new ColoringSpace(whole()) : new FrugalSpace(setting, hard, incumbent);
    const tree = { scheme: 'colorings/frugal/1', goal: 'minimize', open } as const;
    return verb === 'best'
      ? new BranchAndBound(tree, question, incumbent)
      : findWithRestarts(tree, question, setting.order.length);
  }
  return {
    scheme: 'colorings/1',
    goal: 'minimize',
    open: () => new ColoringSpace(whole()),
    shortcut,
  };
}

/**
 * The ways to give each vertex a color that none of its neighbors has. Edges count as undirected. A solution
 * maps each vertex to its color, and its cost is the number of colors that it uses.
 */
export function colorings<Vertex, const Color = number>(
  graph: Graph<Vertex>,
  options: ColoringOptions<Vertex, Color> = {},
): Problem<Map<Vertex, Color>> {
  requireKnownKeys('colorings', options, ['colors', 'key']);
  requireFunction('key', options.key, true);
  const palette =
    Symbol.iterator in Object(options.colors) && typeof options.colors === 'object'
      ? [...options.colors]
      : undefined;
  const colors = readColors(palette ?? options.colors);
  const list = readGraph(graph, { key: options.key }, {});
  const { names } = list.vertices;
  const [simple, loops] = simplify(list);
  const colorOf = (color: number): Color => (palette ? palette[color] : (color as Color));
  const solution = (chosen: number[]): Map<Vertex, Color> =>
    new Map(chosen.map((color, vertex) => [names[vertex], colorOf(color)]));
  const label = (vertex: number, color: number): string => `${show(names[vertex])} = ${show(colorOf(color))}`;

  function recipe(): Recipe<Map<Vertex, Color>> {
    const edges = Array.from(tailsOf(simple), (tail, arc) => [tail, simple.ends[arc]]);
    return {
      factory: 'colorings',
      args: [
        {
          vertices: [...names.keys()],
          edges: edges.filter(([tail, head]) => tail < head),
        },
        { colors },
      ],
      names: [...names, ...(palette ?? [])],
      revive: (numbered: Map<number, number>): Map<Vertex, Color> => solution([...numbered.values()]),
    };
  }
  const loopNotes = loops > 0 ? [`self-loops are ignored, at ${loops} of the vertices`] : [];
  return problemFrom({
    ...coloringTree(simple, colors, { solution, label }),
    notes: [...list.notes, ...loopNotes],
    recipe,
  });
}
