import {
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force';
import { scaleLinear } from 'd3-scale';
import type { GraphScene } from '../../problems/scene.js';

export type Place = readonly [x: number, y: number];

/** Large graphs get fewer rounds, so that the page still opens at once. */
const [MOST_ROUNDS, WORK] = [400, 30_000];

/** Places each vertex between `least` and `most`, on both axes. The same graph always gets the same places. */
export function placeVertices(
  { names, arcs }: Pick<GraphScene, 'names' | 'arcs'>,
  least: number,
  most: number,
): Place[] {
  const vertices = names.map(() => ({}));
  const links = arcs.map(([source, target]) => ({ source, target }));
  const rounds = Math.min(MOST_ROUNDS, Math.ceil(WORK / names.length));
  forceSimulation(vertices)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / rounds))
    .force('edges', forceLink(links).distance(40))
    .force('spread', forceManyBody().strength(-400))
    .force('x', forceX().strength(0.05))
    .force('y', forceY().strength(0.05))
    .tick(rounds);
  const [xs, ys] = (['x', 'y'] as const).map((axis) => {
    const values = vertices.map((vertex: SimulationNodeDatum): number => vertex[axis] ?? 0);
    return values.map(scaleLinear([Math.min(...values), Math.max(...values)], [least, most]));
  });
  return xs.map((x, vertex) => [x, ys[vertex]]);
}
