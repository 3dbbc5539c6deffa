import { interleave, report, time, work } from '../harness.js';
import { prepare } from '../workloads.js';

export default function (context) {
  const fileOf = prepare(context);
  if (!fileOf) return;
  const byEngine = (name, answer) => work('moves', 'byEngine', answer, fileOf('moves.mjs'), name);
  for (const [name, answer] of Object.entries({ jugs: 6, jugsByTest: 6, nearlySolved: 3, oddSum: false }))
    report(name, interleave(3, byEngine(name, answer))[0].ms, 'ms', { atMost: 500 }, '');
  const byHand = (name, answer) => [
    byEngine(name, answer),
    work('moves', `${name}ByHand`, answer, fileOf('helpers.mjs')),
  ];
  for (const [name, peer, atMost, rivals] of [
    ['stalls', 'a memoized recursion', 3, byHand('stalls', 3980)],
    ['fifteen', 'iterative deepening', 2, byHand('fifteen', 45)],
    ['eight', 'a breadth-first search', 1.25, byHand('eight', 31)],
    [
      'a word ladder',
      'a breadth-first search',
      1.25,
      ['engine', 'hand'].map((by) => work('moves', 'ladder', undefined, by)),
    ],
  ]) {
    const runs = interleave(5, ...rivals);
    report(name, runs[0].ms / runs[1].ms, `times the time of ${peer}`, { atMost }, runs.map(time).join('; '));
  }
  for (const [name, answer] of Object.entries({ openTour: true, closedTour: true, noSeating: false }))
    report(name, interleave(3, work('moves', name, answer))[0].ms, 'ms', { atMost: 1000 }, '');
}
