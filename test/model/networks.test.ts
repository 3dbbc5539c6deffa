// `connected` and setup times on models large enough for learning to matter.
import fc from 'fast-check';
import { best, count, find, Model, permutations, possible } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { effort } from '../support/effort.js';
import { thoroughTest } from '../support/some-tests.js';
import { isPiece } from './random-model.js';

const range = (length) => [...Array(length).keys()];
const total = (list) => list.reduce((sum, value) => sum + value, 0);
const gridEdges = (n) =>
  range(n * n).flatMap((from) =>
    [...((from + 1) % n ? [from + 1] : []), ...(from + n < n * n ? [from + n] : [])].map((to) => ({
      from,
      to,
    })),
  );

const subgraphs = (n, as) =>
  new Model((m) => {
    const edges = gridEdges(n).map((edge) => ({ ...edge, present: m.bool() }));
    m.connected(edges, { as, vertices: as === 'tree' ? () => true : undefined });
    return edges.map(({ present }) => present);
  });

test('the counts on a grid are the published ones', () => {
  // OEIS A140517, A007341 and A059525.
  expect(count(subgraphs(5, 'loop')).value).toBe(9349n);
  expect(count(subgraphs(4, 'tree')).value).toBe(100352n);
  const regions = new Model((m) => {
    const cells = m.array(16, () => m.bool());
    m.connected(gridEdges(4), { vertices: cells });
    return cells;
  });
  expect(count(regions).value).toBe(11506n);
});

test.each([undefined, 'tree', 'path', 'loop'])(
  'the best %s piece, and what can be in one, agree with brute force',
  (as) => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const random = seededRandom(seed);
        const [size, onVertices] = [7 + random(4), random(2) === 0];
        const ends = range(onVertices ? 14 : 12).map(() => ({ from: random(size), to: random(size) }));
        const weights = range(onVertices ? size : ends.length).map(() => random(19) - 9);
        const [first, second] = [random(weights.length), random(weights.length)];
        const graphOf = (flags) =>
          onVertices
            ? { edges: ends, vertices: flags }
            : { edges: ends.map((edge, place) => ({ ...edge, present: flags[place] })) };
        const model = new Model((m) => {
          const flags = weights.map(() => m.bool());
          m.connected(graphOf(flags).edges, { vertices: graphOf(flags).vertices, as });
          m.require([flags[first], flags[second]]);
          m.minimize(m.sum(flags, weights));
          return flags;
        });
        const expected = range(2 ** weights.length)
          .map((code) => weights.map((_, place) => Boolean((code >> place) & 1)))
          .filter((flags) => flags[first] && flags[second] && isPiece(graphOf(flags), as));
        const costs = expected.map((flags) => total(weights.filter((_, place) => flags[place])));
        expect(best(model).cost).toBe(costs.sort((a, b) => a - b)[0]);
        expect(count(model).value).toBe(BigInt(expected.length));
        expect(possible(model).value).toEqual(
          weights.map((_, place) =>
            [false, true].filter((value) => expected.some((flags) => flags[place] === value)),
          ),
        );
      }),
      { numRuns: effort(400) },
    );
  },
);

test('a cheapest spanning tree costs what the greedy one does', () => {
  const random = seededRandom(3);
  const edges = gridEdges(4).map((edge) => ({ ...edge, length: 1 + random(50) }));
  let [pieces, least] = [range(16), 0];
  for (const { from, to, length } of edges.toSorted((a, b) => a.length - b.length)) {
    least += pieces[from] === pieces[to] ? 0 : length;
    pieces = pieces.map((piece, _, all) => (piece === all[from] ? all[to] : piece));
  }
  const model = new Model((m) => {
    const links = edges.map((edge) => ({ ...edge, present: m.bool() }));
    m.connected(links, { as: 'tree', vertices: () => true });
    m.minimize(m.sum(links.map(({ present, length }) => present.times(length))));
    return links.map(({ present }) => present);
  });
  expect(best(model)).toMatchObject({ cost: least, complete: true });
});

thoroughTest('a long chain needs no deep recursion', () => {
  const model = new Model((m) => {
    const stops = m.array(30_000, () => m.bool());
    m.connected(
      range(stops.length - 1).map((from) => ({ from, to: from + 1 })),
      { vertices: stops },
    );
    m.require([stops[0], stops.at(-1)]);
    return m.sum(stops);
  });
  expect(find(model).value).toBe(30_000);
});

test.each([
  [
    'a Map',
    (a, b) =>
      new Map([
        [1, a],
        [2, b],
      ]),
  ],
  ['an object', (a, b) => ({ 1: a, 2: b })],
  ['a function', (a, b) => (vertex) => (vertex === 1 ? a : b)],
])('vertices may be %s', (_, verticesOf) => {
  const model = new Model((m) => {
    const flags = m.array(2, () => m.bool());
    m.connected([{ from: 1, to: 2 }], { vertices: verticesOf(...flags) });
    return flags;
  });
  expect(count(model).value).toBe(3n);
});

test.each([
  [
    (m) =>
      m.connected([
        { from: [0, 0], to: [0, 1] },
        { from: [0, 1], to: [1, 1] },
      ]),
    /two different objects are both the vertex \[0,1\]/,
  ],
  [(m) => m.connected([{ from: 'a', to: 'b' }], { vertices: { a: m.bool() } }), /vertices lacks "b"/],
  [(m) => m.connected([{ from: 'a', to: 'b', presnt: m.bool() }]), /call it present/],
  [(m) => m.connected([{ source: 'a', target: 'b' }]), /an edge needs a "from" and a "to"/],
  [(m) => m.connected([], { as: 'cycle' }), /"tree", "path", "loop"/],
  [(m) => m.noOverlap([{ start: 0, duraton: 1 }]), /needs a start and a duration/],
  [(m) => m.noOverlap([{ start: 0, duration: 1, isPresent: m.bool() }]), /call it present/],
  [(m) => m.noOverlap([], { setUp: () => 1 }), /no option "setUp"/],
  [
    (m) =>
      m.noOverlap(
        range(2).map(() => ({ start: 0, duration: 1 })),
        { setup: () => undefined },
      ),
    /from task 0 to task 1 must be a whole number/,
  ],
  [
    (m) =>
      m.noOverlap(
        range(501).map(() => ({ start: 0, duration: 1 })),
        { setup: () => 1 },
      ),
    /500 tasks/,
  ],
])('%s is refused', (state, cause) => {
  expect(() => new Model((m) => [state(m)])).toThrow(cause);
});

test('the shortest schedule with setups that break the triangle inequality is that of the best order', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const jobs = range(6).map((id) => ({ id, duration: 1 + random(3), release: random(8) }));
      const setups = jobs.map(() => jobs.map(() => random(2) * random(30)));
      const endOf = (order) =>
        order.reduce(
          (end, job, place) =>
            Math.max(job.release, end + (place && setups[order[place - 1].id][job.id])) + job.duration,
          0,
        );
      const model = new Model((m) => {
        const tasks = jobs.map((job) => ({ ...job, start: m.int(job.release, 200) }));
        m.noOverlap(tasks, { setup: (a, b) => setups[a.id][b.id] });
        m.minimize(m.max(tasks.map(({ start, duration }) => start.plus(duration))));
        return tasks.map(({ start }) => start);
      });
      expect(best(model).cost).toBe(Math.min(...[...permutations(jobs)].map(endOf)));
    }),
    { numRuns: effort(200) },
  );
});
