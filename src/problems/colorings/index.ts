import { requireArity } from '../../core/arguments.js';
import {
  InputError,
  labelOf,
  requireFunction,
  requireInteger,
  requireKnownKeys,
  show,
} from '../../core/errors.js';
import type { Recipe } from '../../core/protocol.js';
import { justValue } from '../../core/steps.js';
import type { Arcs } from '../../support/arcs.js';
import { readIdentity } from '../../verbs/identity.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { EdgeList } from '../graphs/edge-list.js';
import type { Graph, GraphOptions } from '../graphs/graph.js';
import { buildNetwork } from '../graphs/network.js';
import { readGraph } from '../graphs/read.js';
import { sceneOf } from '../graphs/scene.js';
import { readItems } from '../read-items.js';
import type { ColoringScene } from '../scene.js';
import { type ColoringDecoder, NUMBERED } from './coloring-space.js';
import { coloringTree } from './tree.js';

const MAX_COLORS = 1_000_000;
const MOST_DRAWN_COLORS = 400;

/** Options of `colorings`. */
export interface ColoringOptions<Vertex, Color = number>
  extends Pick<GraphOptions<Vertex>, 'key' | 'identity'> {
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

/**
 * The ways to give each vertex a color that none of its neighbors has. Edges count as undirected. A solution
 * maps each vertex to its color, and its cost is the number of colors that it uses.
 *
 * @example
 * const triangle = { a: ['b'], b: ['c'], c: ['a'] };
 * count(colorings(triangle, { colors: 3 })).value; // 6n
 * best(colorings(triangle)).cost; // 3
 */
export function colorings<Vertex, const Color = number>(
  graph: Graph<Vertex>,
  options: ColoringOptions<Vertex, Color> = {},
): Problem<Map<Vertex, Color>> {
  requireArity('colorings', 2, arguments);
  requireKnownKeys('colorings', options, ['colors', 'key', 'identity']);
  requireFunction('key', options.key, true);
  const palette =
    Symbol.iterator in Object(options.colors) && typeof options.colors === 'object'
      ? readItems('colors', options.colors)
      : undefined;
  const colors = readColors(palette ?? options.colors);
  // A thread is given the numbered graph, and answers with each vertex's color.
  const { packed } = Object(graph) as { packed?: Arcs };
  if (ArrayBuffer.isView(packed?.starts))
    return problemFrom(coloringTree(packed as Arcs, colors, NUMBERED as ColoringDecoder<never>));
  const list = readGraph(graph, { key: options.key, unweighted: true }, {});
  const { names } = list.vertices;
  const [simple, loops] = simplify(list);
  const colorOf = (color: number): Color => (palette ? palette[color] : (color as Color));
  const solution = (chosen: number[]): Map<Vertex, Color> =>
    new Map(chosen.map((color, vertex) => [names[vertex], colorOf(color)]));
  const vertex = (place: number): string => labelOf(names[place]);
  const color = (place: number): string => (palette ? labelOf(palette[place]) : `color ${place}`);

  function* edges(): Generator<[number, number]> {
    const { starts, ends } = simple;
    for (let tail = 0; tail < names.length; tail++)
      for (let arc = starts[tail]; arc < starts[tail + 1]; arc++)
        if (tail < ends[arc]) yield [tail, ends[arc]];
  }
  const recipe = (): Recipe<Map<Vertex, Color>> => ({
    factory: 'colorings',
    args: [{ packed: simple }, { colors }],
    names: (names as unknown[]).concat(palette ?? []),
    revive: solution,
    sampledArgs: () => justValue([{ vertices: names.keys(), edges: edges() }, { colors }]),
  });
  const loopNotes = loops > 0 ? [`self-loops are ignored, at ${loops} of the vertices`] : [];
  return problemFrom({
    ...coloringTree(simple, colors, { solution, vertex, color }),
    notes: [...list.notes, ...loopNotes],
    recipe,
    identity: readIdentity(options.identity),
    scene(): ColoringScene | undefined {
      const drawn = sceneOf(simple, names, {});
      const labels = Array.from({ length: Math.min(colors ?? names.length, MOST_DRAWN_COLORS) }, (_, place) =>
        color(place),
      );
      return drawn && (colors ?? 0) <= MOST_DRAWN_COLORS
        ? { ...drawn, kind: 'coloring', colors: labels }
        : undefined;
    },
  });
}
