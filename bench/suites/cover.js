import { interleave, report, time, work } from '../harness.js';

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

export default function ({ corpus }) {
  const ratios = [
    compare('pentomino tilings of 6×10', 3, 'list', 9356, 'pentominoes', 1.5),
    compare('Langford pairs of 12', 5, 'list', 216_288, 'langford', 1.5),
    compare('queens 12 as a cover', 7, 'list', 14_200, 'queens', 1.5),
  ];
  report('their geometric mean', Math.cbrt(ratios[0] * ratios[1] * ratios[2]), PEER, { atLeast: 3 }, '');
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
