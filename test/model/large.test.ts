// Past some size, a constraint is solved by other code. Each model here is a small one with padding.
import fc from 'fast-check';
import { best, count, explain, Model, ranked } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { effort } from '../support/effort.js';

const listOf = (length, make) => Array.from({ length }, (_, place) => make(place));
const dot = (values, weights) => values.reduce((sum, value, place) => sum + value * weights[place], 0);
const forSeeds = (runs, check) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => check(seededRandom(seed))),
    { numRuns: effort(runs) },
  );
const costsOf = (model, limit) => [...ranked(model, { limit })].map(({ cost }) => cost);

test('many rectangles have the solutions that the few which matter have', () => {
  forSeeds(300, (random) => {
    const sizes = listOf(4, () => [random(3), 1 + random(3), random(3) === 0]);
    const weights = listOf(16, () => random(9) - 4);
    const [few, many] = [0, 150].map(
      (padding) =>
        new Model((m) => {
          const boxes = sizes.map(([width, height, isOptional], box) => ({
            x: m.int(0, 2),
            y: m.int(0, 2 - (box % 2)),
            width: width || m.int(0, 2),
            height,
            ...(isOptional && { present: m.bool() }),
          }));
          m.noOverlap2d([...boxes, ...listOf(padding, (box) => ({ x: box, y: 9, width: 1, height: 1 }))]);
          m.minimize(
            m.sum(
              boxes.flatMap(({ x, y, width, present = 1 }) => [x, y, width, present]),
              weights,
            ),
          );
          return boxes;
        }),
    );
    expect(costsOf(many, 6)).toEqual(costsOf(few, 6));
    expect(count(many, { limit: 300 }).value).toBe(count(few, { limit: 300 }).value);
  });
});

test('a long inverse has the solutions that its open part has', () => {
  forSeeds(100, (random) => {
    const weights = listOf(12, () => random(19) - 9);
    const holes = listOf(5, () => [random(12), random(6)]);
    const [short, long] = [6, 310].map(
      (length) =>
        new Model((m) => {
          const lists = m.grid(2, length, (_, place) => (place < 6 ? m.int(-1, 6) : place));
          const open = lists.flatMap((list) => list.slice(0, 6));
          m.inverse(...lists);
          m.require(holes.map(([item, value]) => open[item].ne(value)));
          m.minimize(m.sum(open, weights));
          return open;
        }),
    );
    expect(costsOf(long, 8)).toEqual(costsOf(short, 8));
  });
});

test.each([
  ['narrow', 12],
  ['wide', 1e6],
])('the best of many allowed rows of %s values is the best row', (_, range) => {
  forSeeds(20, (random) => {
    const rows = listOf(40_000, () => listOf(6, () => random(range)));
    const weights = listOf(6, () => random(19) - 9);
    const model = new Model((m) => {
      const items = m.array(6, () => m.int(0, range));
      m.allowed(items, rows);
      m.require([items[0].ne(items[1]), items[2].plus(items[3]).le(range)]);
      m.maximize(m.sum(items, weights));
      return items;
    });
    const kept = rows.filter(([a, b, c, d]) => a !== b && c + d <= range);
    expect(best(model).cost).toBe(kept.reduce((most, row) => Math.max(most, dot(row, weights)), -Infinity));
  });
});

test('many forbidden rows leave just the rest', () => {
  const all = listOf(40 ** 3, (code) => [code % 40, Math.floor(code / 40) % 40, Math.floor(code / 1600)]);
  const isLeft = ([a, b, c]) => (a * 7 + b * 11 + c * c) % 97 === 5;
  const model = new Model((m) => {
    const items = m.array(3, () => m.int(0, 39));
    m.forbidden(
      items,
      all.filter((row) => !isLeft(row)),
    );
    m.maximize(m.sum(items, [3, 2, 1]));
    return items;
  });
  expect(best(model).cost).toBe(Math.max(...all.filter(isLeft).map((row) => dot(row, [3, 2, 1]))));
});

test('long sums, whose reasons are shared within a conflict, keep the optimum of dynamic programming', () => {
  forSeeds(200, (random) => {
    const items = listOf(18 + random(8), () => ({
      weight: 1 + random(30),
      worth: random(30),
      most: 1 + random(2),
    }));
    const total = 20 + random(150);
    let worths = new Map([[0, 0]]);
    for (const { weight, worth, most } of items) {
      const next = new Map();
      for (const [sum, value] of worths)
        for (let times = 0; times <= most; times++)
          next.set(
            sum + times * weight,
            Math.max(value + times * worth, next.get(sum + times * weight) ?? 0),
          );
      worths = next;
    }
    const stating = (demand) =>
      new Model((m) => {
        const taken = items.map(({ most }) => m.int(0, most));
        const [weight, worth] = ['weight', 'worth'].map((field) =>
          m.sum(
            taken,
            items.map((item) => item[field]),
          ),
        );
        m.require(weight.eq(total)).named('weight');
        m.require(worth.ge(demand)).named('worth');
        m.maximize(worth);
        return taken;
      });
    expect(best(stating(0)).cost).toBe(worths.get(total));
    expect(explain(stating(worths.get(total) ?? 0)).found).toBe(!worths.has(total));
  });
});
