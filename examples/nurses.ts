// A week of early and late shifts for five nurses, with as few of their wishes broken as can be.
//   tremaux best examples/nurses.ts
import { Model } from 'tremaux';

const NURSES = ['Ana', 'Ben', 'Cas', 'Dev', 'Eli'];
const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
/** Each has a price, which is paid if it is broken. */
const WISHES = [
  ['Ben', 'Sat', 'off', 5],
  ['Cas', 'Sat', 'off', 3],
  ['Eli', 'Sat', 'off', 2],
  ['Dev', 'Fri', 'early', 2],
] as const;

export default new Model((m) => {
  const rota = m.record(NURSES, () => m.record(DAYS, () => m.choice(['off', 'early', 'late'])));
  for (const day of DAYS) {
    const shifts = NURSES.map((nurse) => rota[nurse][day]);
    m.require([m.count(shifts, 'early').eq(2), m.count(shifts, 'late').eq(1)]).named(`${day} is staffed`);
  }
  for (const nurse of NURSES) {
    const shifts = Object.values(rota[nurse]);
    m.require(m.count(shifts, 'off').ge(2)).named(`${nurse} has two days off`);
    for (let day = 1; day < DAYS.length; day++)
      m.forbidden([shifts[day - 1], shifts[day]], [['late', 'early']]).named('rest after a late shift');
  }
  for (const [nurse, day, shift, price] of WISHES)
    m.require(rota[nurse][day].eq(shift)).orPay(price).named(`${nurse} is ${shift} on ${day}`);
  return rota;
});
