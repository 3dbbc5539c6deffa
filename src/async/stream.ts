import type { Steps } from '../core/job.js';
import type { Result } from '../core/result.js';
import { LOCAL_SLICE_MS, nextTurn } from './runner.js';

/** An async iterator that shows the fields of a result. `value` is the number of solutions so far. */
export interface AsyncStream<Item> extends AsyncIterableIterator<Item, undefined>, Result<bigint> {}

const NOT_STARTED: Result<bigint> = {
  value: 0n,
  complete: false,
  stoppedBy: null,
  stats: { nodes: 0, solutions: 0, elapsedMs: 0 },
  notes: [],
  position: null,
};

/** Returns a function to call often. Whenever this thread has been busy for a slice, it gives a turn to await. */
function turnTaker(): () => Promise<void> | undefined {
  let lastTurn = performance.now();
  return () => {
    if (performance.now() - lastTurn < LOCAL_SLICE_MS) return undefined;
    return nextTurn().then(() => {
      lastTurn = performance.now();
    });
  };
}

export async function runStepsPolitely<Value>(steps: Steps<Value>): Promise<Value> {
  const turn = turnTaker();
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    const waiting = turn();
    if (waiting) await waiting;
  }
}

/** Passes on a stream that can be opened only later, or is synchronous, without holding up the event loop. */
export function streamOf<Item>(
  open: () => Promise<Result<bigint> & (Iterable<Item> | AsyncIterable<Item>)>,
): AsyncStream<Item> {
  let source: Result<bigint> = NOT_STARTED;
  async function* items(): AsyncGenerator<Item, undefined> {
    const opened = await open();
    source = opened;
    const turn = turnTaker();
    for await (const item of opened) {
      yield item;
      await turn();
    }
  }
  const stream = items();
  for (const field of [...Object.keys(NOT_STARTED), 'saved', 'shard'] as (keyof Result<bigint>)[]) {
    Object.defineProperty(stream, field, { get: () => source[field] });
  }
  return stream as unknown as AsyncStream<Item>;
}
