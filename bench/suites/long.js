import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { freePort } from '../../scripts/free-port.js';
import { command, interleave, MAIN, median, report, time, work } from '../harness.js';
import { shardTimes } from '../work/long.js';

const COUNTS = { 20: 39029188884 };
const SAVE_EVERY_MS = 30_000;
const LONGEST_SLICE_S = 2;

/** A save is far too short to show beside the noise of a whole run, so many are timed on their own. */
function saving(folder) {
  const file = join(folder, 'search.json');
  const afresh = (measure) => () => {
    rmSync(file, { force: true });
    return measure();
  };
  const [saves] = interleave(3, afresh(work('long', 'resumeAndSave', 100, file, 100)));
  const ms = saves.ms / 100;
  report(
    'opening and saving a checkpoint',
    (100 * ms) / SAVE_EVERY_MS,
    '% of the default interval',
    { atMost: 2 },
    `${ms.toFixed(1)} ms`,
  );
}

async function shards() {
  for (const [name, title] of [
    ['queens', 'queens 18'],
    ['grid', 'the paths of a 6×6 grid'],
  ]) {
    const rounds = [];
    for (let round = 0; round < 5; round++) rounds.push(await shardTimes(name, 16));
    const times = rounds[0].map((_, shard) => median(rounds.map((round) => round[shard])));
    const [slowest, mean] = [Math.max(...times), times.reduce((sum, ms) => sum + ms) / times.length];
    report(
      `the slowest of 16 shards of ${title}`,
      slowest / mean,
      'times the mean',
      { atMost: 1.5 },
      `${time({ ms: slowest })}; ${time({ ms: mean })}`,
    );
  }
}

async function busySeconds(redis) {
  const figures = [...(await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):(.*)/gm)];
  return figures.reduce((sum, [, seconds]) => sum + Number(seconds), 0);
}

async function cluster(folder) {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const start = (program, args) => spawn(program, args.split(' '), { stdio: 'ignore' });
  const children = [
    start('redis-server', `--port ${port} --bind 127.0.0.1 --dir ${folder} --appendonly yes`),
  ];
  await once(children[0], 'spawn');
  await sleep(500);
  const redis = new Redis(url);
  try {
    for (const _ of [0, 1]) children.push(start(MAIN, `worker --queue ${url} --threads 1`));
    await sleep(2000);
    const counting = (how) => command(`count queens 20 ${how}`, COUNTS[20]);
    const [queued, local] = interleave(3, counting(`--queue ${url}`), counting('--threads 2'));
    report(
      'queens 20 on two one-thread workers',
      queued.ms / local.ms,
      'times the time on two threads',
      { atMost: 1.1 },
      `${time(queued)}; ${time(local)}`,
    );

    for (const worker of children.splice(1)) worker.kill('SIGKILL');
    const tasks = 2 ** 16;
    const before = await busySeconds(redis);
    const { ms } = work('long', 'emptyTasks', tasks, url, 16)();
    const redisRate = tasks / ((await busySeconds(redis)) - before);
    const feeds = (rate) => `enough for ${Math.floor((rate * LONGEST_SLICE_S) / 100) * 100} threads`;
    report(
      'tasks carried, with all on this machine',
      (1000 * tasks) / ms,
      'a second',
      {},
      feeds((1000 * tasks) / ms),
    );
    report("tasks carried, by Redis's own processor time", redisRate, 'a second', {}, feeds(redisRate));
  } finally {
    redis.disconnect();
    for (const child of children) child.kill('SIGKILL');
  }
}

export default async function ({ folder }) {
  saving(folder);
  await shards();
  await cluster(folder);
}
