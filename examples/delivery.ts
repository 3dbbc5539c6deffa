// The shortest round that leaves the depot, calls at every stop within its time window, and comes back.
//   tremaux best examples/delivery.ts
import { Model } from 'tremaux';

/** Minutes of driving from each place to each other. Place 0 is the depot. */
const MINUTES = [
  [0, 12, 25, 31, 18, 22, 9],
  [12, 0, 14, 24, 21, 30, 17],
  [25, 14, 0, 13, 22, 36, 28],
  [31, 24, 13, 0, 17, 33, 30],
  [18, 21, 22, 17, 0, 16, 14],
  [22, 30, 36, 33, 16, 0, 13],
  [9, 17, 28, 30, 14, 13, 0],
];
/** The earliest and the latest arrival at each place. A van that is early waits. */
const WINDOWS = [
  [0, 0],
  [90, 150],
  [30, 70],
  [0, 120],
  [0, 40],
  [120, 200],
  [0, 240],
];

export default function delivery({ minutes = MINUTES, windows = WINDOWS, minutesAtStop = 5 }) {
  return new Model(
    (m) => {
      const next = minutes.map(() => m.int(0, minutes.length - 1));
      const arrival = windows.map(([earliest, latest]) => m.int(earliest, latest));

      m.circuit(next).named('one round');
      for (const [from, row] of minutes.entries()) {
        for (let to = 1; to < row.length; to++) {
          if (to === from) continue;
          m.require(arrival[to].ge(arrival[from].plus(minutesAtStop + row[to])))
            .onlyIf(next[from].eq(to))
            .named(`the window of stop ${to}`);
        }
      }
      m.minimize(m.sum(minutes.map((row, from) => m.element(row, next[from]))));
      return next;
    },
    { distinct: true },
  );
}

export function render(next: number[]): string {
  const round = [0];
  do round.push(next[round[round.length - 1]]);
  while (round.at(-1) !== 0);
  return round.join(' -> ');
}
