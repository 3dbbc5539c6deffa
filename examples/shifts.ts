// The cheapest plan that gives each day its staff, and each person a fair number of days.
//   tremaux best examples/shifts.ts
import { exactCover } from 'tremaux';

const STAFF_NEEDED = { Mon: 2, Tue: 1, Wed: 2, Thu: 1, Fri: 3 };

/** What each asks for a day. A day left out is a day off. */
const RATES = {
  cook: { Mon: 90, Tue: 90, Wed: 100, Fri: 120 },
  baker: { Mon: 80, Wed: 110, Thu: 80, Fri: 100 },
  waiter: { Tue: 70, Wed: 70, Thu: 90, Fri: 140 },
  host: { Mon: 100, Tue: 60, Thu: 60, Fri: 150 },
};

export default exactCover({
  primary: [
    ...Object.entries(STAFF_NEEDED).map(([name, times]) => ({ name, times })),
    ...Object.keys(RATES).map((name) => ({ name, times: [2, 3] as const })),
  ],
  options: Object.entries(RATES).flatMap(([person, rates]) =>
    Object.entries(rates).map(([day, cost]) => ({ items: [person, day], cost, data: `${person} ${day}` })),
  ),
});
