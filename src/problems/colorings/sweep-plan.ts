// The steps of a sweep over vertices, which sweep/coloring-state.as.ts reads, and the way back from its choices to colors.
import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Arcs } from '../../support/arcs.js';
import { orderVertices } from '../../sweep/order.js';
import {
  keyOf,
  MOST_ORDER_COST,
  MOST_SLOTS,
  MOST_SWEPT_ARCS,
  Slots,
  type SweepPlan,
  type SweepStep,
} from '../../sweep/plan.js';
import type { Choices } from '../../sweep/unrank.js';

export interface VertexPlan extends SweepPlan {
  /** By step. */
  readonly vertices: readonly number[];
}

/** Roughly the ways to part so many vertices into classes, given that many of them are neighbors. */
function partitionsOf(vertices: number, colors: number): number {
  let partitions = 1;
  for (let vertex = 0; vertex < vertices; vertex++)
    partitions *= Math.max(1, Math.min(colors - 0.7, 1 + vertex / 3));
  return partitions;
}

/** Undefined if there is nothing to sweep, or the frontier is too wide. */
export function* planVertices(graph: Arcs, colors: number): Steps<VertexPlan | undefined> {
  const { starts, ends } = graph;
  const size = starts.length - 1;
  if (size === 0 || colors === 0 || size + ends.length > MOST_SWEPT_ARCS) return undefined;
  const width = colors <= 3 ? 2 : 3;
  const vertices = yield* orderVertices(graph, { narrow: width, wide: width }, MOST_ORDER_COST);
  if (!vertices) return undefined;
  const ahead = starts.subarray(1).map((end, vertex) => end - starts[vertex]);
  const slots = new Slots(size);
  const steps: SweepStep[] = [];
  let onFrontier = 0;
  for (const vertex of vertices) {
    if (isTimeToYield(steps.length)) yield;
    const { used } = slots;
    const own = [...ends.subarray(starts[vertex], starts[vertex + 1])];
    const earlier = own.filter((neighbor) => slots.has(neighbor));
    const slot = slots.of(vertex);
    for (const neighbor of own) ahead[neighbor]--;
    const leaving = [...earlier, vertex].filter((each) => ahead[each] === 0);
    const [neighbors, freed] = [earlier, leaving].map((list) =>
      list.reduce((bits, each) => bits | (1 << slots.of(each)), 0),
    );
    steps.push({
      choices: Math.min(colors, onFrontier) + 1,
      words: [slot, neighbors, freed],
      used,
      touched: freed | (1 << slot),
      growth: colors,
      states: partitionsOf(onFrontier, colors),
    });
    for (const each of leaving) slots.free(each);
    onFrontier += 1 - leaving.length;
  }
  if (slots.width > MOST_SLOTS) return undefined;
  return { state: ['sweepColorings', slots.width, colors], root: keyOf(slots.width), steps, vertices };
}

/** Each vertex's color. */
export function colorsFrom({ steps, vertices }: VertexPlan, choices: Choices): number[] {
  const colors = new Array<number>(vertices.length);
  const bySlot: number[] = [];
  for (const [step, { choices: count, used, words }] of steps.entries()) {
    const classes = [...new Set(bySlot.filter((_, slot) => (used >>> slot) & 1))];
    const choice = choices[step] % count;
    let color = choice > 0 ? classes[choice - 1] : (choices[step] - choice) / count;
    // A new color is given by its place among those that the frontier lacks.
    if (choice === 0) for (const taken of classes.sort((a, b) => a - b)) if (taken <= color) color++;
    colors[vertices[step]] = bySlot[words[0]] = color;
  }
  return colors;
}
