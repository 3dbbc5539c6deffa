// Four weeks of shifts. With best and a --timeout in place of find, it improves the rota until it is stopped.
//   tremaux find examples/rota.ts
import { Model } from 'tremaux';

const SHIFTS = ['off', 'early', 'late', 'night'] as const;
type Shift = (typeof SHIFTS)[number];

const STAFF = [
  ['early', 5],
  ['late', 5],
  ['night', 3],
] as const;
const TOO_LITTLE_REST: Shift[][] = [
  ['late', 'early'],
  ['night', 'early'],
  ['night', 'late'],
];
const MOST_DAYS_IN_A_ROW = 5;

export default function rota({ people = 20, days = 28 }) {
  return new Model((m) => {
    const shifts = m.grid(people, days, () => m.choice(SHIFTS));

    for (let day = 0; day < days; day++) {
      m.cardinalities(
        shifts.map((own) => own[day]),
        STAFF,
      ).named(`day ${day + 1} is staffed`);
    }
    const penalties = shifts.flatMap((own, person) => {
      for (let day = 1; day < days; day++)
        m.forbidden([own[day - 1], own[day]], TOO_LITTLE_REST).named('rest');
      const isOff = own.map((shift) => shift.eq('off'));
      m.runs(isOff, false, { max: MOST_DAYS_IN_A_ROW }).named('days in a row');
      const leave = own.filter((_, day) => (day + 3 * person) % 14 === 0);
      m.require(leave.map((shift) => shift.eq('off'))).named(`person ${person + 1} has leave`);
      m.require([m.count(own, 'off').between(9, 10), m.count(own, 'night').between(3, 5)]).named(
        'fair loads',
      );

      // Soft: nobody likes a split weekend, or a lone day of work.
      const splitWeekends = isOff.flatMap((off, day) =>
        day % 7 === 6 ? [off.ne(isOff[day - 1]).times(2)] : [],
      );
      const loneDays = isOff.slice(2).map((off, day) => m.all([isOff[day], isOff[day + 1].not(), off]));
      return [...splitWeekends, ...loneDays];
    });
    m.minimize(m.sum(penalties));
    return shifts;
  });
}

export function render(shifts: Shift[][]): string {
  const line = (name: string, marks: string[]) =>
    name.padEnd(4) + marks.map((mark, day) => (day % 7 === 0 ? `  ${mark}` : ` ${mark}`)).join('');
  const heading = line(
    '',
    shifts[0].map((_, day) => 'MTWTFSS'[day % 7]),
  );
  const rows = shifts.map((own, person) =>
    line(
      String(person + 1),
      own.map((shift) => (shift === 'off' ? '.' : shift[0].toUpperCase())),
    ),
  );
  return [heading, ...rows].join('\n');
}
