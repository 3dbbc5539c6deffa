import type { Result } from '../core/result.js';
import { showingResult } from '../verbs/showing-result.js';
import { turnIfDue } from './turns.js';

/** An async iterator that shows the fields of a result. `value` is the number of solutions so far. */
export interface AsyncStream<Item> extends AsyncIterableIterator<Item, undefined>, Result<bigint> {}

export const NOT_STARTED: Result<bigint> = {
  value: 0n,
  complete: false,
  stoppedBy: null,
  stats: { nodes: 0, solutions: 0, elapsedMs: 0 },
  notes: [],
  position: null,
};

/** Passes on a stream that can be opened only later, without holding up the event loop. */
export function streamOf<Item>(open: () => Promise<Result<bigint> & AsyncIterable<Item>>): AsyncStream<Item> {
  let source: Result<bigint> = NOT_STARTED;
  async function* items(): AsyncGenerator<Item, undefined> {
    const opened = await open();
    source = opened;
    for await (const item of opened) {
      yield item;
      await turnIfDue();
    }
  }
  return showingResult(items(), () => source);
}
