import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { command, interleave, pathTo, report, time, work } from '../harness.js';

/** Gecode's own clock, so that neither compiling the model nor starting the process counts against it. */
function gecode(name, folder, expected) {
  const flat = join(folder, `${name}.fzn`);
  const source = pathTo(`./work/minizinc/${name}.mzn`);
  execFileSync('minizinc', ['--solver', 'gecode', '-c', '--no-output-ozn', '--fzn', flat, source], {
    stdio: 'pipe',
  });
  return () => {
    const printed = execFileSync('fzn-gecode', ['-a', '-s', flat], { encoding: 'utf8', maxBuffer: 2 ** 26 });
    if (!printed.includes('==========') || !printed.includes(expected))
      throw new Error(`Gecode did not finish ${name}`);
    return { ms: 1000 * Number(/solveTime=(\S+)/.exec(printed)[1]) };
  };
}

export default function ({ folder, corpus }) {
  if (spawnSync('minizinc', ['--version']).status !== 0)
    console.log('| Gecode | skipped: install minizinc | | |');
  else {
    for (const [title, name, answer, printed, atMost = 1.5] of [
      ['all solutions of queens 12', 'queens', 14_200, 'solutions=14200'],
      ['all magic squares of order 4', 'magic', 7040, 'solutions=7040'],
      ['the shortest Golomb ruler with 10 marks', 'golomb', 55, ' 55]', 1.25],
    ]) {
      const [ours, theirs] = interleave(5, work('models', name, answer), gecode(name, folder, printed));
      report(title, ours.ms / theirs.ms, "times Gecode's time", { atMost }, `${time(ours)}; ${time(theirs)}`);
    }
  }
  const [first, optimal] = interleave(3, work('models', 'firstRota', true), work('models', 'bestRota', 0));
  report('a first valid rota', first.ms, 'ms', { atMost: 2000 }, '');
  report('improving it until it has no penalty', optimal.megabytes, 'MB', { atMost: 200 }, time(optimal));

  if (!corpus) return console.log('| chromatic numbers | skipped: set TREMAUX_CORPUS | | |');
  const graphs = readdirSync(join(corpus, 'coloring')).map((name) =>
    command(`best colorings ${join(corpus, 'coloring', name)}`),
  );
  const slowest = Math.max(...interleave(1, ...graphs).map(({ ms }) => ms));
  report(
    `the slowest of ${graphs.length} DIMACS graphs, whole command`,
    slowest,
    'ms',
    { atMost: 20_000 },
    '',
  );
}
