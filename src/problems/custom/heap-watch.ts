import { SearchError } from '../../core/errors.js';

/** Paths this short are no danger, and most searches never go further. */
export const FIRST_WATCHED_DEPTH = 500;

function freeHeapBytes(): number {
  const heap = globalThis.process?.getBuiltinModule?.('node:v8').getHeapStatistics();
  return heap ? heap.heap_size_limit - heap.used_heap_size : Infinity;
}

/** Where each node is larger than its parent, an endless descent fills the heap long before the depth limit. */
export class HeapWatch {
  private readonly freeAtStart = freeHeapBytes();
  private readonly suspects: readonly string[];

  /** `suspects` are the mistakes that have been noticed in the problem. */
  constructor(suspects: readonly string[]) {
    this.suspects = suspects;
  }

  /** Returns the depth at which to look again. */
  look(depth: number): number {
    // The limit includes the space for young objects, which the path cannot fill.
    if (freeHeapBytes() < this.freeAtStart / 2) {
      const advice = this.suspects.join('; ') || 'look for choices that never run out';
      throw new SearchError(
        `the search is running out of memory, ${depth.toLocaleString('en-US')} levels deep: ${advice}`,
        [],
      );
    }
    return depth + (depth >> 4);
  }
}
