import type { Budget, Outcome, RunLater, Task } from '../../../core/job.js';
import type { Gpu } from '../../gpu.js';
import { Batcher } from './gpu-batcher.js';
import { shaderFor } from './gpu-shader.js';
import { rankOf } from './symmetry.js';
import type { Units } from './units.js';

/** From sending a batch to reading it, the wait behind other lanes included. Watchdogs allow about 2 s. */
const BATCH_MS = 100;
/** A heavily blocked board may have millions of row sets in a row that add nothing. */
const MOST_SKIPPED = 100_000;

interface Batch {
  /** shader.wgsl's Load for each, and its row set's weight. */
  readonly words: number[][];
  readonly weights: number[];
  entries: number;
  units: number;
  next: number;
}

function gather(units: Units, batcher: Batcher, start: number, end: number, wanted: number): Batch {
  const batch: Batch = { words: [], weights: [], entries: 0, units: 0, next: start };
  for (
    let seen = 0;
    seen < MOST_SKIPPED && batch.next < end && batch.weights.length < batcher.mostLoads;
    seen++
  ) {
    const load = units.loadAt(batch.next, end);
    const oddPlaces = load ? units.oddHalvesFor(load).length : 0;
    if (!load || oddPlaces === 0) {
      batch.next = units.after(batch.next, end);
      continue;
    }
    const fitting = Math.floor((batcher.mostEntries - batch.entries) / oddPlaces);
    const places = Math.min(load.end - load.first, wanted - batch.units, fitting);
    if (places === 0) break;
    batch.words.push([
      load.rows,
      rankOf(units.symmetry, load.rows),
      load.first,
      places,
      oddPlaces,
      batch.entries,
    ]);
    batch.weights.push(load.weight);
    batch.entries += places * oddPlaces;
    batch.units += places;
    batch.next = units.after(batch.next, end, load, load.first + places);
  }
  return batch;
}

/** Does the color split's tasks on a GPU, one batch at a time. Batches start tiny, and grow for as long as they are quick. */
export async function openLane(units: Units, gpu: Gpu): Promise<RunLater<never>> {
  const shader = await shaderFor(units.n, gpu);
  const batcher = await gpu.checked(() => new Batcher(units, gpu, shader));
  let wanted = 1;
  return async (task: Task, budget: Budget): Promise<Outcome<never>> => {
    const deadline = performance.now() + budget.ms;
    const [start, end] = units.rangeOf(task);
    let [unit, count, nodes] = [start, 0n, 0];
    do {
      const batch = gather(units, batcher, unit, end, wanted);
      unit = batch.next;
      if (batch.units === 0) break;
      const sentAt = performance.now();
      for (const [load, totals] of (await batcher.run(batch.words, batch.entries)).entries()) {
        count += BigInt(batch.weights[load]) * totals.count;
        nodes += totals.nodes;
      }
      // A batch that ended early says little, unless even it was too slow.
      const fitting = (batch.units * BATCH_MS) / (performance.now() - sentAt);
      if (batch.units === wanted || fitting < batch.units) wanted = Math.ceil(Math.min(fitting, 2 * wanted));
    } while (unit < end && count < budget.solutions && performance.now() < deadline);
    return units.outcome(task, unit, count, nodes);
  };
}
