import { type GpuTuning, MOST_PREFIX_ROWS } from '../../gpu.js';

/** Most prefixes end at once in an attack, so a thread needs several to be sure of some work. */
const PREFIXES_PER_THREAD = 4;

/**
 * Shares a dispatch's threads among its loads. On a large board one load is a whole batch, so its prefixes are made longer
 * until there are enough for every thread.
 */
export function layOutDispatch(
  n: number,
  loads: number,
  tuning: Pick<GpuTuning, 'invocations' | 'prefixRows'>,
): { prefixRows: number; threadsPerLoad: number } {
  const threadsFor = (rows: number): number =>
    Math.ceil(n / 2) ** Math.min(rows, n >> 1) / PREFIXES_PER_THREAD;
  const wanted = tuning.invocations / loads;
  let { prefixRows } = tuning;
  while (prefixRows < MOST_PREFIX_ROWS && threadsFor(prefixRows) < wanted) prefixRows++;
  return { prefixRows, threadsPerLoad: Math.ceil(Math.min(wanted, threadsFor(prefixRows))) };
}
