import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { command, interleave, MAIN, report, time, timed, weighedCommand, work } from '../harness.js';
import { abortLag } from '../work/queens.js';

const COUNTS = { 17: 95815104, 18: 666090624, 19: 4968057848, 20: 39029188884 };
const counting = (n, threads) => command(`count queens ${n} --threads ${threads}`, COUNTS[n]);

function againstBaseline(source, folder) {
  const binary = join(folder, 'queens');
  execFileSync('cc', ['-O3', '-march=native', source, '-o', binary]);
  for (const [n, rounds, atLeast] of [
    [17, 3, 30],
    [18, 1, 85],
  ]) {
    const [before, baseline, after] = interleave(
      rounds,
      counting(n, 1),
      () => timed(binary, [String(n)], COUNTS[n]),
      counting(n, 1),
    );
    const ours = { ms: (before.ms + after.ms) / 2 };
    report(
      `count n=${n}, one thread`,
      baseline.ms / ours.ms,
      "times the C baseline's speed",
      { atLeast },
      `${time(ours)}; ${time(baseline)}`,
    );
  }
}

async function interruptLag(threads, afterMs) {
  const child = spawn(process.execPath, [MAIN, 'count', 'queens', '26', '--threads', threads], {
    stdio: 'ignore',
  });
  await sleep(afterMs);
  const sent = performance.now();
  child.kill('SIGINT');
  const [status] = await once(child, 'exit');
  if (status !== 130) throw new Error(`an interrupted count exited with ${status}`);
  return performance.now() - sent;
}

async function worstLag(measure) {
  const lags = [];
  for (let round = 0; round < 10; round++) lags.push(await measure(1 + (round % 2), 600 + 170 * round));
  return Math.max(...lags);
}

export default async function ({ baseline, folder }) {
  if (baseline) againstBaseline(baseline, folder);
  else console.log('| count against the C baseline | skipped | | pass the path of its source |');

  // Two processes that share nothing show what this machine's second core is worth.
  const single = `"${process.execPath}" "${MAIN}" count queens 18 --threads 1`;
  const sideBySide = () => timed('sh', ['-c', `${single} & ${single}; wait`]);
  const [one, two, both] = interleave(11, counting(18, 1), counting(18, 2), sideBySide);
  const ceiling = `two separate processes reach ${((2 * one.ms) / both.ms).toFixed(2)}`;
  report(
    'count n=18, two threads',
    one.ms / two.ms,
    'times one thread',
    { atLeast: 1.7 },
    `${time(two)}; ${time(one)}; ${ceiling}`,
  );

  for (const n of [19, 20]) {
    for (const [threads, words] of [
      [1, 'one thread'],
      [2, 'two threads'],
    ]) {
      const large = weighedCommand(`count queens ${n} --threads ${threads}`, COUNTS[n])();
      report(`count n=${n}, ${words}`, large.megabytes, 'MB', { atMost: 300 }, time(large));
    }
  }

  const [ours, plain] = interleave(
    7,
    work('queens', 'iterate', 365596, 14),
    work('queens', 'recurse', 365596, 14),
  );
  report(
    'iterate over n=14',
    ours.ms / plain.ms,
    "times a bitboard recursion's time",
    { atMost: 2 },
    `${time(ours)}; ${time(plain)}`,
  );

  const [small, bare] = interleave(15, command('count queens 8', 92), () =>
    timed(process.execPath, ['-e', '0']),
  );
  report(
    '`tremaux count queens 8`',
    small.ms - bare.ms,
    'ms more than `node -e 0`',
    { atMost: 100 },
    `${time(small)}; ${time(bare)}`,
  );

  const [found] = interleave(5, command('find queens 1000000 --format columns'));
  report('`tremaux find queens 1000000`', found.ms, 'ms', { atMost: 1000 }, '');

  const detail = 'the worst of 10, on one thread and two';
  report(
    'abort at n=26',
    await worstLag((threads, ms) => abortLag(26, threads, ms)),
    'ms',
    { atMost: 200 },
    detail,
  );
  report('Ctrl-C at n=26', await worstLag(interruptLag), 'ms', { atMost: 200 }, detail);
}
