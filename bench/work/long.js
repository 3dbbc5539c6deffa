import { Worker } from 'bullmq';
import { parse, stringify } from 'devalue';
import { Redis } from 'ioredis';
import { paths, queens } from 'tremaux';
import { count } from 'tremaux/async';
import { EDGES } from './graphs.js';

const SEARCHES = {
  queens: [queens(18), 666090624n],
  grid: [paths({ edges: EDGES.grid }, { from: 0, to: 35, undirected: true }), 1262816n],
};

/** Each shard's time on its own work. Cutting the tree costs all alike, and would flatter the balance. */
export async function shardTimes(name, shards) {
  const [problem, expected] = SEARCHES[name];
  const parts = [];
  for (let index = 1; index <= shards; index++)
    parts.push(await count(problem, { shard: { index, count: shards } }));
  if (parts.reduce((sum, { value }) => sum + value, 0n) !== expected)
    throw new Error('the shards do not add up');
  return parts.map(({ stats }) => stats.elapsedMs);
}

export async function resumeAndSave(checkpoint, times) {
  let saves = 0;
  while (saves < Number(times) && (await count(queens(20), { checkpoint, timeout: 0 })).saved) saves++;
  return saves;
}

/** A real submitter, and a stand-in for 256 threads that passes over one row set a task, doing no work. */
export function emptyTasks(url, n) {
  const rowSets = 2 ** Number(n);
  async function pass({ data }) {
    const { from, to } = parse(data.request).task;
    const [next, end] = [(from[0] ?? 0) + 1, to?.[0] ?? rowSets];
    const middle = (next + end) >> 1;
    const places = { reached: next < end ? [next, 0] : null, cut: middle > next ? [middle, 0] : null };
    const outcome = { ...places, count: 1n, solutions: [], nodes: 0, share: 1 / rowSets };
    return stringify({ kind: 'outcome', outcome });
  }
  const worker = new Worker('built-in-2', pass, {
    connection: { url },
    prefix: 'tremaux-1',
    concurrency: 256,
  });
  return async () => {
    await worker.waitUntilReady();
    const redis = new Redis(url);
    await redis.zadd('tremaux-1:workers:built-in-2', '+inf', 'stand-in 256');
    const { value } = await count(queens(Number(n)), { queue: url });
    await worker.close();
    await redis.del('tremaux-1:workers:built-in-2');
    redis.disconnect();
    return value;
  };
}
