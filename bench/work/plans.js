// Two of the users' models, restated with prices, ranked objectives and setups. And a maker of slitherlinks.
import { count, Model } from 'tremaux';
import { range, rng } from './random.js';

const [OFF, EARLY, LATE, NIGHT] = range(4);

function shifts(m, { days, staff, need, wishes, skillNeed }) {
  const rota = m.grid(staff.length, days, () => m.choice([OFF, EARLY, LATE, NIGHT]));
  for (const day of range(days)) {
    for (const shift of [EARLY, LATE, NIGHT]) {
      const onDuty = (isCounted) =>
        m.count(
          rota.filter((_, person) => isCounted(staff[person])).map((own) => own[day]),
          shift,
        );
      m.require(onDuty(() => true).ge(need[day][shift]));
      m.require(skillNeed[shift].map((least, skill) => onDuty(({ skills }) => skills[skill]).ge(least)));
    }
  }
  for (const [person, own] of rota.entries()) {
    const works = own.map((shift) => shift.ne(OFF));
    m.require(m.sum(works).between(...staff[person].shifts));
    m.runs(works, true, { min: 2, max: 5 });
    m.runs(own, NIGHT, { max: 3 });
    for (const day of range(days - 1))
      m.forbidden(
        [own[day], own[day + 1]],
        [
          [LATE, EARLY],
          [NIGHT, EARLY],
          [NIGHT, LATE],
        ],
      );
    m.require(staff[person].leave.map((day) => own[day].eq(OFF)));
  }
  for (const { person, day, shift, price } of wishes) m.require(rota[person][day].eq(shift)).orPay(price);
  const spread = (amounts) => m.max(amounts).minus(m.min(amounts));
  const weekendDays = (own) => m.sum(own.filter((_, day) => day % 7 >= 5).map((shift) => shift.ne(OFF)));
  m.minimize(0);
  m.minimize(spread(rota.map((own) => m.count(own, NIGHT))).plus(spread(rota.map(weekendDays))));
  return rota;
}

function factory(m, { jobs, machines, setup }) {
  const longest = (choices) => 20 + Math.max(...choices.map(([, duration]) => duration));
  const horizon = jobs.flatMap(({ steps }) => steps.map(longest)).reduce((sum, time) => sum + time);
  const tasks = range(machines).map(() => []);
  const plan = jobs.map(({ steps, family }) =>
    steps.map((choices) => {
      const durations = new Map(choices);
      const [start, machine] = [m.int(0, horizon), m.choice(durations.keys())];
      for (const [own, duration] of durations)
        tasks[own].push({ start, duration, present: machine.eq(own), family });
      return { start, machine, end: start.plus(machine.map((own) => durations.get(own))) };
    }),
  );
  for (const steps of plan)
    m.require(steps.slice(1).map(({ start }, previous) => start.ge(steps[previous].end)));
  for (const own of tasks) m.noOverlap(own, { setup: (a, b) => setup[a.family][b.family] });
  const ends = plan.map((steps) => steps.at(-1).end);
  const delays = ends.map((end, job) => m.max([0, end.minus(jobs[job].due)]).times(jobs[job].weight));
  m.minimize(m.max(ends).plus(...delays));
  return plan.map((steps) => steps.map(({ start, machine }) => ({ start, machine })));
}

export default ({ name, data }) => new Model((m) => ({ shifts, factory })[name](m, data));

/** The loops of an n by n board that have these clues. A clue of -1 is none. */
function slitherlink(n, clues) {
  return new Model((m) => {
    const side = (from, to) => ({ from, to, present: m.bool() });
    const across = m.grid(n + 1, n, (row, column) => side(`${row} ${column}`, `${row} ${column + 1}`));
    const down = m.grid(n, n + 1, (row, column) => side(`${row} ${column}`, `${row + 1} ${column}`));
    const sides = [...across, ...down].flat();
    m.connected(sides, { as: 'loop' });
    for (const [cell, clue] of clues.entries()) {
      const [row, column] = [Math.floor(cell / n), cell % n];
      const around = [across[row][column], across[row + 1][column], down[row][column], down[row][column + 1]];
      if (clue >= 0) m.require(m.sum(around.map(({ present }) => present)).eq(clue));
    }
    return sides.map(({ present }) => present);
  });
}

/** Grows a region cell by cell while its border stays one loop. Then it drops each clue that one solution can do without. */
export function makeSlitherlink(size, seed) {
  const [n, r] = [Number(size), rng(Number(seed))];
  const inside = new Set([`${n >> 1} ${n >> 1}`]);
  const has = (row, column) => inside.has(`${row} ${column}`);
  const ring = [
    [-1, -1],
    [-1, 0],
    [-1, 1],
    [0, 1],
    [1, 1],
    [1, 0],
    [1, -1],
    [0, -1],
  ];
  const sidesIn = (row, column) =>
    ring.filter(([y, x], place) => place % 2 === 1 && has(row + y, column + x)).length;
  for (let tries = 0; tries < 100 * n * n && inside.size < 0.6 * n * n; tries++) {
    const [row, column] = [r(0, n - 1), r(0, n - 1)];
    const around = ring.map(([y, x]) => has(row + y, column + x));
    if (
      around.filter((own, place) => own !== around.at(place - 1)).length === 2 &&
      sidesIn(row, column) === 1
    )
      inside.add(`${row} ${column}`);
  }
  const clues = range(n * n).map((cell) => {
    const [row, column] = [Math.floor(cell / n), cell % n];
    return has(row, column) ? 4 - sidesIn(row, column) : sidesIn(row, column);
  });
  const solutions = (own) => count(slitherlink(n, own), { limit: 2 }).value;
  for (const [, cell] of range(n * n)
    .map((own) => [r(0, 1e9), own])
    .sort(([a], [b]) => a - b))
    if (solutions(clues.with(cell, -1)) === 1n) clues[cell] = -1;
  return solutions(clues);
}
