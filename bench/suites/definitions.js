import { execFileSync } from 'node:child_process';
import { command, interleave, MAIN, median, pathTo, report, time, work } from '../harness.js';

const SEARCHES = [
  ['count queens 12', 'queens', 14_200, 1.15],
  ['count subset sums', 'subsetSum', undefined, 1.15],
  ["count knight's tours", 'knight', 664, 1.15],
  ['the shortest tour of 13 cities', 'tour', undefined, 1.15],
  ['list queens 12', 'collected', 14_200, 1.5],
  ['list the orders of 10 items', 'orders', 16_329_600, 1.5],
  ['50,000 tiny searches', 'tiny', 899_978, 1.5],
];
const UNIT = "times a recursion's time";

const resultOf = (...args) => JSON.parse(execFileSync(process.execPath, [MAIN, ...args, '--json']));

export default function () {
  for (const [title, name, expected, atMost] of SEARCHES) {
    const rivals = ['recurse', 'fresh', 'afterOthers'].map((way) => work('definitions', way, expected, name));
    const [plain, fresh, afterOthers] = interleave(7, ...rivals);
    for (const [ours, when] of [
      [fresh, ''],
      [afterOthers, ', after other problems'],
    ])
      report(
        `\`problem()\`: ${title}${when}`,
        ours.ms / plain.ms,
        UNIT,
        { atMost },
        `${time(ours)}; ${time(plain)}`,
      );
  }

  for (const name of ['combination-sum', 'palindromes']) {
    const rivals = ['recurse', 'replay', 'replayInTimer'].map((way) =>
      work('backtrack', way, undefined, name),
    );
    const [plain, replayed, inTimer] = interleave(5, ...rivals);
    const detail = `${time(replayed)}; ${time(plain)}; ${time(inTimer)} in a timer's callback`;
    report(`\`backtrack()\`: ${name}`, replayed.ms / plain.ms, UNIT, { atMost: 12 }, detail);
  }

  const [dominoes] = interleave(5, command(`count ${pathTo('../examples/dominoes.ts')}`, 12_988_816));
  report('domino tilings of 8×8, whole command', dominoes.ms, 'ms', { atMost: 1000 }, '');

  const rounds = Array.from({ length: 5 }, () => [
    resultOf('estimate', 'queens', '18'),
    resultOf('count', 'queens', '18'),
  ]);
  const guessed = { ms: median(rounds.map(([guess]) => guess.value.timeMs.mean)) };
  const real = { ms: median(rounds.map(([, counted]) => counted.stats.elapsedMs)) };
  const took = { ms: median(rounds.map(([guess]) => guess.stats.elapsedMs)) };
  const factor = Math.max(guessed.ms / real.ms, real.ms / guessed.ms);
  report(
    '`estimate queens 18`',
    factor,
    'times off the real time',
    { atMost: 2 },
    `${time(guessed)}; ${time(real)}; it took ${time(took)}`,
  );
}
