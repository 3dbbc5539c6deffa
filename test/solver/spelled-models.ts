// Small random models in the roundabout spellings that presolve is meant to see through.
import { Model } from 'tremaux';

const range = (length) => [...Array(length).keys()];
const pairsOf = (items) =>
  items.flatMap((second, place) => items.slice(0, place).map((first) => [first, second]));

/** Each returns its variables and a cost. */
const SPELLINGS = {
  booleanRows(m, random) {
    const grid = m.grid(3, 3 + random(2), () => m.bool());
    for (const row of [...grid, ...grid[0].map((_, column) => grid.map((cells) => cells[column]))]) {
      const way = random(5);
      if (way < 2) m.require(way === 0 ? m.sum(row).eq(1) : m.sum(row).le(1));
      else if (way < 4)
        for (const [a, b] of pairsOf(row)) m.require(random(2) ? a.implies(b.not()) : a.and(b).not());
      if (way === 3) m.require(m.any(row));
    }
    const cells = grid.flat();
    return [
      cells,
      m.sum(
        cells,
        cells.map(() => random(9) - 5),
      ),
    ];
  },
  functions(m, random) {
    const xs = m.array(3, () => m.int(0, 2 + random(3)));
    const priceOf = (x) => {
      const prices = range(5).map(() => random(30) - 8);
      const way = random(6);
      if (way === 0) return m.sum(prices.map((price, value) => m.ifElse(x.eq(value), price, 0)));
      if (way === 1) return m.sum(prices.map((price, value) => x.ge(value).times(price)));
      if (way === 2) return m.element(prices, x).plus(x.times(x)).abs();
      const price = m.int(-8, 21);
      for (const [value, each] of prices.entries()) {
        if (way === 3) m.require(price.eq(each)).onlyIf(x.eq(value));
        else if (way === 4) m.require(x.eq(value).implies(price.eq(each)));
      }
      if (way === 5) m.require(price.eq(m.element(prices, x)));
      return price;
    };
    const prices = xs.map(priceOf);
    m.require(prices[0].plus(xs[1]).ge(prices[2].minus(random(9))));
    m.require(
      m.sum([xs[0].eq(1), xs[0].ne(2), xs[1].in([0, 3]), xs[1].le(1), xs[2].eq(0)]).le(2 + random(2)),
    );
    return [xs, m.sum(prices)];
  },
  differing(m, random) {
    const xs = m.array(4 + random(2), () => m.int(0, 4));
    for (const [i, j] of pairsOf(range(xs.length))) {
      if (random(12)) m.require(xs[i].ne(xs[j]));
      if (random(2))
        m.require(
          xs[i]
            .minus(xs[j])
            .abs()
            .ne(j - i),
        );
      else if (random(3)) m.require(xs[i].plus(i).ne(xs[j].plus(j)));
    }
    return [
      xs,
      m.sum(
        xs,
        xs.map(() => random(5) - 2),
      ),
    ];
  },
  tasks(m, random) {
    const tasks = m.array(4, () => ({ start: m.int(0, 5), duration: 1 + random(2) }));
    const way = random(4);
    for (const [a, b] of pairsOf(tasks)) {
      const [aEnd, bEnd] = [a.start.plus(a.duration + Number(random(6) === 0)), b.start.plus(b.duration)];
      const isFirst = way > 1 && random(3) === 0 ? m.bool() : undefined;
      if (!isFirst)
        m.require(
          way === 0 ? aEnd.le(b.start).or(bEnd.le(a.start)) : aEnd.gt(b.start).and(bEnd.gt(a.start)).not(),
        );
      else
        m.require([aEnd.le(b.start.plus(isFirst.not().times(50))), bEnd.le(a.start.plus(isFirst.times(50)))]);
    }
    const starts = tasks.map(({ start }) => start);
    return [starts, random(2) ? m.max(starts) : m.sum(starts.map((start) => start.gt(starts[0].plus(1))))];
  },
  formulas(m, random) {
    const xs = m.array(4, () => m.int(0, 3));
    const formula = (depth) => {
      const [x, y] = [xs[random(4)], xs[random(4)].plus(random(3) - 1)];
      if (depth === 0) return x[['le', 'eq', 'ne', 'gt'][random(4)]](random(4) ? y : random(4));
      const [a, b] = [formula(random(depth)), formula(depth - 1)];
      return random(5) ? a[['or', 'or', 'and', 'implies'][random(4)]](b) : m.sum([a, b.not()]).eq(1);
    };
    m.require(formula(3));
    m.require(formula(1)).onlyIf(formula(1));
    const cost = m.sum([formula(1), formula(0), m.max([formula(0), xs[1].minus(2)]), xs[0]], [3, -2, 2, 1]);
    if (random(2)) return [xs, cost];
    const total = m.int(-2, 7);
    m.require(random(2) ? total.eq(cost) : total.ge(cost));
    return [xs, total];
  },
  digits(m, random) {
    const [row, column, other] = [m.int(0, 2), m.int(1, 3), m.int(0, 3)];
    const index = row.times(3 + random(2)).plus(column, random(2) - 1);
    const items = range(12).map(() => (random(3) ? random(9) : other));
    const twin = m.int(-3, 9);
    m.require(twin.eq(other.times(1 + random(2)).minus(1)));
    m.allDifferent([twin, row.plus(1), column]);
    return [[row, column, other], m.element(items, index).plus(twin)];
  },
  circuit(m, random) {
    const size = 4;
    const next = m.array(size, () => m.int(0, size - 1));
    const times = range(size).map((node) => (node === 0 ? m.int(0, 0) : m.int(1, 6)));
    const lengths = range(size).map(() => range(size).map(() => 1 + random(2)));
    const way = random(3);
    m.circuit(next, { optional: random(4) === 0 });
    for (const [from, own] of next.entries()) {
      const arrival = times[from].plus(m.element(lengths[from], own));
      if (way === 0) m.require(m.element([9, ...times.slice(1)], own).ge(arrival));
      for (const to of way === 0 ? [] : range(size).slice(1)) {
        const isLater = times[to].ge(way === 1 ? arrival : times[from].plus(lengths[from][to]));
        m.require(own.eq(to).implies(isLater));
      }
    }
    const costs = next.flatMap((own) => range(size).map((to) => m.ifElse(own.eq(to), random(9), 0)));
    return [next, m.sum([...costs, times[2]])];
  },
};

export const SPELLED_KINDS = Object.keys(SPELLINGS);

export const spelledModel = (kind, random) =>
  new Model((m) => {
    const [variables, cost] = SPELLINGS[kind](m, random);
    m[random(4) ? 'minimize' : 'maximize'](cost);
    return { variables, cost };
  });
