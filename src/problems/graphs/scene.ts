import { labelOf } from '../../core/errors.js';
import type { Arcs } from '../../support/arcs.js';
import type { GraphScene } from '../scene.js';
import { tailsOf } from './network.js';

/** A larger graph is slow to lay out, and too dense to read. */
const [MOST_VERTICES, MOST_ARCS] = [400, 12_000];

export function sceneOf(
  network: Arcs,
  vertices: readonly unknown[],
  ends: Pick<GraphScene, 'from' | 'to' | 'isWeighted'>,
): GraphScene | undefined {
  if (vertices.length > MOST_VERTICES || network.ends.length > MOST_ARCS) return undefined;
  const arcs = Array.from(tailsOf(network), (tail, arc): [number, number] => [tail, network.ends[arc]]);
  return { kind: 'graph', names: vertices.map(labelOf), arcs, ...ends };
}
