// Mends a published rota when someone is ill. It changes as few shifts as it can, and among such plans, troubles the fewest people.
// The hint makes the first answer a near one, which matters when a rota is too large to prove.
//   tremaux best examples/replan.ts --hint examples/published-rota.json
import { Model } from 'tremaux';
import PUBLISHED from './published-rota.json' with { type: 'json' };

const SHIFTS = ['off', 'early', 'late'];
const [LEAST_DAYS_OFF, MOST_DAYS_IN_A_ROW] = [2, 4];

export default function replan({
  published = PUBLISHED as Record<string, string[]>,
  ill = 'Bob',
  days = [0, 1],
}) {
  const people = Object.keys(published);
  return new Model((m) => {
    const rota = m.record(people, (person) => published[person].map(() => m.choice(SHIFTS)));

    m.require(days.map((day) => rota[ill][day].eq('off'))).named(`${ill} is ill`);
    for (const day of published[ill].keys()) {
      for (const shift of ['early', 'late']) {
        const needed = people.filter((person) => published[person][day] === shift).length;
        const today = people.map((person) => rota[person][day]);
        m.require(m.count(today, shift).eq(needed)).named(`day ${day + 1} is staffed`);
      }
    }
    for (const own of Object.values(rota)) {
      const isWorking = own.map((shift) => shift.ne('off'));
      m.runs(isWorking, true, { max: MOST_DAYS_IN_A_ROW }).named('days in a row');
      m.require(m.count(own, 'off').ge(LEAST_DAYS_OFF)).named('days off');
      for (let day = 1; day < own.length; day++)
        m.forbidden([own[day - 1], own[day]], [['late', 'early']]).named('rest');
    }

    const changes = people.map((person) =>
      rota[person].map((shift, day) => shift.ne(published[person][day])),
    );
    m.minimize(m.sum(changes.flat()));
    m.minimize(m.sum(changes.map((own) => m.any(own))));
    return rota;
  });
}

export const render = (rota: Record<string, string[]>): string =>
  Object.entries(rota)
    .map(
      ([person, shifts]) =>
        person.padEnd(5) +
        shifts
          .map((shift) => shift.padEnd(6))
          .join('')
          .trimEnd(),
    )
    .join('\n');
