// Ten models of different kinds, each in three natural spellings. `{ name, form }` picks one, with the form from 0 to 2.
import { Model } from 'tremaux';
import { range, rng, total } from './random.js';

const pairsOf = (items) =>
  items.flatMap((second, place) => items.slice(0, place).map((first) => [first, second]));

/** One of so many values, as an integer, as a choice, or as a row of booleans. `is` tests it, and `priced` looks it up. */
function pick(m, form, size) {
  if (form === 0) {
    const own = m.int(0, size - 1);
    return { own, is: (value) => own.eq(value), priced: (prices) => m.element(prices, own) };
  }
  if (form === 1) {
    const own = m.choice(range(size));
    return { own, is: (value) => own.eq(value), priced: (prices) => own.map((value) => prices[value]) };
  }
  const own = m.array(size, () => m.bool());
  m.require(m.sum(own).eq(1));
  return { own, is: (value) => own[value], priced: (prices) => m.sum(own, prices) };
}

/** By one constraint, pair by pair, or value by value. */
function differ(m, form, picks, size) {
  if (form === 0) m.allDifferent(picks.map(({ own }) => own));
  else if (form === 1) m.require(pairsOf(picks).map(([a, b]) => a.own.ne(b.own)));
  else for (const value of range(size)) m.require(m.sum(picks.map(({ is }) => is(value))).le(1));
}

/** As a definition, as a variable that an equation ties down, or as one that is only bounded by it. */
function minimize(m, form, cost) {
  const named = form === 0 ? cost : m.int(0, 10_000_000);
  if (form > 0) m.require(form === 1 ? named.eq(cost) : named.ge(cost));
  m.minimize(named);
}

const owned = (picks) => picks.map(({ own }) => own);

export const MODELS = {
  assignment(m, form, r) {
    const jobs = m.array(40, () => pick(m, form, 40));
    differ(m, form, jobs, 40);
    minimize(m, form, m.sum(jobs.map(({ priced }) => priced(range(40).map(() => r(100, 9000))))));
    return owned(jobs);
  },
  coloring(m, form, r) {
    const colors = m.array(70, () => pick(m, form, 5));
    for (const pair of pairsOf(colors)) if (r(1, 100) <= 17) differ(m, form, pair, 5);
    return owned(colors);
  },
  latinSquare(m, form, r) {
    const size = 20;
    const grid = m.grid(size, size, () => pick(m, form, size));
    for (const line of range(size)) {
      differ(m, form, grid[line], size);
      differ(
        m,
        form,
        grid.map((row) => row[line]),
        size,
      );
      for (const column of range(size))
        if (r(1, 100) <= 45) m.require(grid[line][column].is((line * 3 + column * 7) % size));
    }
    return grid.map(owned);
  },
  queens(m, form) {
    const size = 50;
    const rows = m.array(size, () => pick(m, form === 2 ? 2 : 0, size));
    differ(m, form, rows, size);
    for (const sign of [1, -1]) {
      if (form === 0) m.allDifferent(rows.map(({ own }, row) => own.plus(sign * row)));
      for (const diagonal of form === 2 ? range(3 * size) : []) {
        const squares = rows.flatMap(({ own }, row) => own[diagonal - size - sign * row] ?? []);
        m.require(m.sum(squares).le(1));
      }
    }
    for (const [a, b] of form === 1 ? pairsOf(range(size)) : [])
      m.require(
        rows[a].own
          .minus(rows[b].own)
          .abs()
          .ne(b - a),
      );
    return owned(rows);
  },
  jobShop(m, form, r) {
    const machines = range(8).map(() => []);
    const jobs = range(10).map(() =>
      range(8)
        .map((machine) => [r(0, 999), machine])
        .sort((a, b) => a[0] - b[0])
        .map(
          ([, machine]) =>
            machines[machine][machines[machine].push({ start: m.int(0, 3000), duration: r(5, 99) }) - 1],
        ),
    );
    const endOf = ({ start, duration }) => start.plus(duration);
    for (const job of jobs) m.require(job.slice(1).map(({ start }, step) => start.ge(endOf(job[step]))));
    for (const tasks of machines) {
      if (form === 0) m.noOverlap(tasks);
      for (const [a, b] of form === 0 ? [] : pairsOf(tasks)) {
        const isFirst = form === 2 && m.bool();
        if (!isFirst) m.require(endOf(a).le(b.start).or(endOf(b).le(a.start)));
        else
          m.require([
            endOf(a).le(b.start.plus(isFirst.not().times(9999))),
            endOf(b).le(a.start.plus(isFirst.times(9999))),
          ]);
      }
    }
    minimize(m, form, m.max(jobs.map((job) => endOf(job.at(-1)))));
    return jobs.flat().map(({ start }) => start);
  },
  tour(m, form, r) {
    const places = range(25).map(() => [r(0, 999), r(0, 999)]);
    const next = places.map(() => m.int(0, places.length - 1));
    m.circuit(next);
    const legs = places.map(([x, y], from) => {
      const lengths = places.map(([u, v]) => Math.round(Math.hypot(x - u, y - v)));
      if (form === 0) return m.element(lengths, next[from]);
      if (form === 1) return m.sum(lengths.map((length, to) => m.ifElse(next[from].eq(to), length, 0)));
      const leg = m.int(0, 2000);
      for (const [to, length] of lengths.entries()) m.require(leg.eq(length)).onlyIf(next[from].eq(to));
      return leg;
    });
    minimize(m, form, m.sum(legs));
    return next;
  },
  warehouses(m, form, r) {
    const sources = m.array(40, () => pick(m, form, 12));
    const rents = range(12).map((warehouse) => {
      const uses = sources.map(({ is }) => is(warehouse));
      const isOpen = form === 0 ? m.any(uses) : m.bool();
      if (form > 0) m.require(uses.map((isUsed) => isUsed.implies(isOpen)));
      m.require(m.sum(uses).le(r(6, 14)));
      return isOpen.times(r(800, 2000));
    });
    minimize(
      m,
      form,
      m.sum([...rents, ...sources.map(({ priced }) => priced(range(12).map(() => r(20, 600))))]),
    );
    return owned(sources);
  },
  knapsack(m, form, r) {
    const options = m.array(40, () => pick(m, form, 6));
    const tables = range(3).map(() => options.map(() => range(6).map(() => r(1, 200))));
    const sumOf = (table) => m.sum(options.map(({ priced }, item) => priced(table[item])));
    for (const table of tables.slice(1)) m.require(sumOf(table).le(Math.round(total(table.flat()) / 8)));
    minimize(m, form, sumOf(tables[0]));
    return owned(options);
  },
  rota(m, form, r) {
    const rota = m.grid(10, 14, () => pick(m, form, 3));
    const times = (picks, value) =>
      form === 2 ? m.sum(picks.map(({ is }) => is(value))) : m.count(owned(picks), value);
    for (const day of range(14))
      for (const shift of [1, 2])
        m.require(
          times(
            rota.map((own) => own[day]),
            shift,
          ).eq(3),
        );
    for (const own of rota) {
      m.require(times(own, 0).between(5, 6));
      for (const day of range(13)) {
        if (form === 0) m.forbidden(owned(own.slice(day, day + 2)), [[2, 1]]);
        else
          m.require(
            form === 1
              ? own[day].is(2).implies(own[day + 1].is(1).not())
              : own[day]
                  .is(2)
                  .plus(own[day + 1].is(1))
                  .le(1),
          );
        if (day < 10) m.require(times(own.slice(day, day + 5), 0).ge(1));
      }
    }
    minimize(m, form, m.sum(rota.flat().map(({ priced }) => priced([r(0, 3), r(0, 9), r(0, 9)]))));
    return rota.map(owned);
  },
  project(m, form, r) {
    const tasks = range(22).map(() => ({ start: m.int(0, 70), duration: r(1, 8), demand: r(1, 7) }));
    for (const [a, b] of pairsOf(tasks)) if (r(1, 100) <= 12) m.require(a.start.plus(a.duration).le(b.start));
    const runsAt = ({ start, duration }, time) => start.le(time).and(start.plus(duration).gt(time));
    const loadAt = (time) =>
      m.sum(
        tasks.map((task) => runsAt(task, time)),
        tasks.map(({ demand }) => demand),
      );
    if (form === 0) m.cumulative(tasks, 13);
    else
      m.require(
        (form === 1 ? range(78) : tasks.map(({ start }) => start)).map((time) => loadAt(time).le(13)),
      );
    minimize(m, form, m.max(tasks.map(({ start, duration }) => start.plus(duration))));
    return tasks.map(({ start }) => start);
  },
};

export default ({ name, form, seed = 1 }) => new Model((m) => MODELS[name](m, form, rng(seed)));
