import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command, fed, geometricMean, interleave, report, time, work } from '../harness.js';
import { PROBLEMS, toDlx } from '../work/cover.js';

const PEER = 'times the speed of `dancing-links`';

function compare(name, rounds, verb, expected, input, atLeast) {
  const [ours, theirs] = interleave(
    rounds,
    work('cover', `${verb}Ours`, expected, input),
    work('cover', `${verb}Theirs`, expected, input),
  );
  report(name, theirs.ms / ours.ms, PEER, { atLeast }, `${time(ours)}; ${time(theirs)}`);
  return theirs.ms / ours.ms;
}

/** Both sides walk the whole tree: counting by state is off. */
function besideSsxcc(program, folder) {
  const unit = "times SSXCC's speed";
  const ratios = [
    ['pentomino tilings of 6×10', 'pentominoes', 9356],
    ['queens 14 as a cover', 'queens14', 365_596],
    ['Skolem sequences of 12', 'skolem', 455_936],
    ['domino tilings of 8×8', 'dominoes', 12_988_816],
  ].map(([name, input, expected]) => {
    const file = join(folder, `${input}.dlx`);
    writeFileSync(file, toDlx(PROBLEMS[input]()));
    const [ours, theirs] = interleave(
      3,
      work('cover', 'countOurs', expected, input, 0),
      fed(program, [], file, `Altogether ${expected} solutions`),
    );
    report(name, theirs.ms / ours.ms, unit, { atLeast: 1.25 }, `${time(ours)}; ${time(theirs)}`);
    return theirs.ms / ours.ms;
  });
  report('their geometric mean', geometricMean(ratios), unit, { atLeast: 2 }, '');
}

/** Whole commands. Tdoku's example program proves a puzzle proper, and then solves it again to print it. */
function besideTdoku(program, folder, corpus) {
  const file = join(folder, 'top95-200.txt');
  writeFileSync(file, `${readFileSync(join(corpus, 'sudoku/top95.txt'), 'utf8').trim()}\n`.repeat(200));
  const [ours, theirs] = interleave(
    7,
    command(`count sudoku ${file} --limit 2 --threads 1`, '1\n'.repeat(19_000).trim()),
    fed(program, ['2'], file, ':1:'),
  );
  const name = 'prove `top95.txt` proper, 200 times over';
  report(name, ours.ms / theirs.ms, "times tdoku's time", { atMost: 1.2 }, `${time(ours)}; ${time(theirs)}`);
}

export default function ({ corpus, folder }) {
  const { SSXCC, TDOKU } = process.env;
  if (SSXCC) besideSsxcc(SSXCC, folder);
  else console.log('| SSXCC | skipped: set SSXCC to its program | | |');
  if (TDOKU && corpus) besideTdoku(TDOKU, folder, corpus);
  else console.log('| tdoku | skipped: set TREMAUX_CORPUS, and TDOKU to its example program `solve` | | |');

  const ratios = [
    compare('pentomino tilings of 6×10', 3, 'list', 9356, 'pentominoes', 1.5),
    compare('Langford pairs of 12', 5, 'list', 216_288, 'langford', 1.5),
    compare('queens 12 as a cover', 7, 'list', 14_200, 'queens', 1.5),
  ];
  report('their geometric mean', geometricMean(ratios), PEER, { atLeast: 3 }, '');
  if (corpus) {
    compare('prove `top95.txt` proper, ten times over', 3, 'prove', 950, corpus, 3);
    compare('18 blocked queens boards', 1, 'place', 9, corpus, 2);
  } else console.log('| sudoku and blocked queens | skipped: set TREMAUX_CORPUS | | |');

  const [small, large] = interleave(
    3,
    work('cover', 'tileStrip', true, 1e5),
    work('cover', 'tileStrip', true, 1e6),
  );
  const name = 'set up and solve a million options';
  report(
    name,
    large.ms / small.ms,
    'times the time for 100,000',
    { atMost: 12 },
    `${time(large)}; ${time(small)}`,
  );
  report(
    name,
    large.megabytes / small.megabytes,
    'times the memory for 100,000',
    { atMost: 12 },
    `${large.megabytes.toFixed(0)} MB; ${small.megabytes.toFixed(0)} MB`,
  );
}
