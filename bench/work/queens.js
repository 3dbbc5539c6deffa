import { queens } from 'tremaux';
import { count } from 'tremaux/async';

export function iterate(size) {
  let seen = 0;
  for (const columns of queens(Number(size))) seen += columns.length > 0;
  return seen;
}

export function recurse(size) {
  const n = Number(size);
  const all = 2 ** n - 1;
  const columns = new Array(n).fill(0);
  let seen = 0;
  const visit = (solution) => {
    seen += solution.length > 0;
  };
  function place(row, taken, rising, falling) {
    if (row === n) return visit(columns.slice());
    for (let free = all & ~(taken | rising | falling); free !== 0; free &= free - 1) {
      const queen = free & -free;
      columns[row] = 31 - Math.clz32(queen);
      place(row + 1, taken | queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
  }
  place(0, 0, 0, 0);
  return seen;
}

/** The adapter's name, after "software" if it is no real GPU. */
export async function gpuName() {
  const { stats, notes } = await count(queens(4), { gpu: true });
  return `${notes.length > 0 ? 'software: ' : ''}${stats.adapter}`;
}

export async function countOnGpu(size, tuning) {
  return (await count(queens(Number(size)), { gpu: JSON.parse(tuning) })).value;
}

/** How long after an abort was due the count resolves. A blocked event loop delays the timer, and so counts. */
export async function abortLag(n, threads, afterMs) {
  const due = performance.now() + afterMs;
  await count(queens(n), { threads, signal: AbortSignal.timeout(afterMs) });
  return performance.now() - due;
}
