import type { Steps } from '../../core/steps.js';

/** Items copied between two pauses. A shorter array is left as it is. */
const CHUNK = 1 << 18;

/** A copy of some plain data whose long typed arrays lie in shared memory, so that sending it to a thread takes no time. */
export function* withSharedArrays(data: unknown, levels = 3): Steps<unknown> {
  if ((data instanceof Int32Array || data instanceof Float64Array) && data.length > CHUNK) {
    const shared = new (data.constructor as new (buffer: SharedArrayBuffer) => Int32Array | Float64Array)(
      new SharedArrayBuffer(data.byteLength),
    );
    for (let start = 0; start < data.length; start += CHUNK) {
      shared.set(data.subarray(start, start + CHUNK), start);
      yield;
    }
    return shared;
  }
  if (levels === 0 || typeof data !== 'object' || data === null || Symbol.iterator in data) return data;
  const copy: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(data)) copy[key] = yield* withSharedArrays(field, levels - 1);
  return copy;
}
