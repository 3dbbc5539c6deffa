import { execFileSync } from 'node:child_process';
import { command, interleave, MAIN, median, pathTo, report, time, work } from '../harness.js';

const COUNTS = { queens: 14_200, subsetSum: undefined, knight: 664 };
const NAMES = { queens: 'queens 12', subsetSum: 'subset sum', knight: "knight's tours" };

const resultOf = (...args) => JSON.parse(execFileSync(process.execPath, [MAIN, ...args, '--json']));

export default function () {
  for (const [name, expected] of Object.entries(COUNTS)) {
    const rivals = ['recurse', 'fresh', 'afterOthers'].map((way) => work('definitions', way, expected, name));
    const [plain, fresh, afterOthers] = interleave(7, ...rivals);
    for (const [ours, when, atMost] of [
      [fresh, '', 1.5],
      [afterOthers, ', after other problems', 2.5],
    ]) {
      report(
        `${NAMES[name]} through \`problem()\`${when}`,
        ours.ms / plain.ms,
        "times a recursion's time",
        { atMost },
        `${time(ours)}; ${time(plain)}`,
      );
    }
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
