// Models at ten times the usual size, each of which strains one part of the solver.
import { best, find, Model } from 'tremaux';

const listOf = (length, make) => Array.from({ length }, make);

/** The generator of Park and Miller. */
function seeded(seed) {
  let state = seed;
  return (least, most) => {
    state = (state * 48_271) % 2_147_483_647;
    return least + (state % (most - least + 1));
  };
}

const MODELS = {
  'a chain of 100,000 that differ'(m) {
    const chain = m.array(100_000, () => m.int(0, 9));
    m.require(chain.slice(1).map((value, place) => value.ne(chain[place])));
    m.minimize(m.sum(chain));
    return chain;
  },
  'an equation of 50,000 terms'(m, between) {
    const taken = m.array(50_000, () => m.bool());
    const weighted = () =>
      m.sum(
        taken,
        listOf(taken.length, () => between(1, 99)),
      );
    m.require(weighted().eq(1_000_001));
    m.maximize(weighted());
    return taken;
  },
  '200,000 allowed rows'(m, between) {
    const items = m.array(6, () => m.int(0, 39));
    m.allowed(
      items,
      listOf(200_000, () => items.map(() => between(0, 39))),
    );
    m.maximize(m.sum(items, [1, 2, 3, 4, 5, 6]));
    return items;
  },
  '200,000 forbidden rows of wide values'(m, between) {
    const items = m.array(3, () => m.int(0, 1e9));
    m.forbidden(items, [[0, 0, 0], ...listOf(200_000, () => items.map(() => between(0, 1e9)))]);
    m.minimize(m.sum(items));
    return items;
  },
  'an element of 200,000'(m, between) {
    const index = m.int(0, 199_999);
    m.require(index.mod(7).eq(3));
    m.minimize(
      m.element(
        listOf(200_000, () => between(0, 1e6)),
        index,
      ),
    );
    return index;
  },
  'an inverse of 1,000'(m) {
    const [first, second] = m.grid(2, 1000, () => m.int(0, 999));
    m.inverse(first, second);
    m.minimize(first[1].plus(second[3]));
    return first;
  },
  '5,000 tasks on one resource'(m, between) {
    const tasks = m.array(5000, () => ({
      start: m.int(0, 30_000),
      duration: between(1, 9),
      demand: between(1, 5),
    }));
    m.cumulative(tasks, 10);
    m.minimize(m.max(tasks.map(({ start, duration }) => start.plus(duration))));
    return tasks.map(({ start }) => start);
  },
  '900 rectangles'(m) {
    const boxes = m.array(900, (box) => ({
      x: m.int(0, 300),
      y: m.int(0, 300),
      width: 1 + (box % 5),
      height: 1 + (box % 7),
    }));
    m.noOverlap2d(boxes);
    m.minimize(m.max(boxes.map(({ y }) => y)));
    return boxes.map(({ x, y }) => [x, y]);
  },
};

export const LARGE_MODELS = Object.keys(MODELS);
export const largeModel = (name) => new Model((m) => MODELS[name](m, seeded(1)));

export function build(name) {
  const start = performance.now();
  largeModel(name);
  return { ms: performance.now() - start };
}

/** The time includes the building. */
export function firstSolution(name, verb) {
  const model = largeModel(name);
  return (verb === 'find' ? find(model, { timeout: 30_000 }) : best(model, { limit: 1, timeout: 30_000 }))
    .found;
}
