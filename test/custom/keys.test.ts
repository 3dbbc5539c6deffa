import { backtrack, best, checkProblem, count, cycles, find, paths, problem, ranked, tree } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { runChaotically } from '../support/conformance.js';
import { effort } from '../support/effort.js';
import { jobOf, questionOf } from '../support/jobs.js';
import { forSeeds } from '../support/seeds.js';

const range = (length) => [...Array(length).keys()];

/** Moves are `[state, cost]`. With no cycles, costs may be negative. */
function randomStates(random, size, hasCycles) {
  const moves = range(size).map((state) =>
    range(random(4)).flatMap(() => {
      const next = hasCycles ? random(size) : state + 1 + random(4);
      return next < size ? [[next, hasCycles ? random(6) : random(9) - 3]] : [];
    }),
  );
  const isGoal = range(size).map((state) => state > 0 && random(5) === 0);
  // Bellman and Ford's method.
  const left = isGoal.map((own) => (own ? 0 : Infinity));
  for (let round = 0; round < size; round++)
    for (const state of range(size))
      if (!isGoal[state])
        left[state] = Math.min(Infinity, ...moves[state].map(([next, cost]) => cost + left[next]));
  return { moves, isGoal, left };
}

function formsOf({ moves, isGoal, left }, sign, hasSpent, hasBound) {
  const goal = sign > 0 ? 'minimize' : 'maximize';
  const boundOf = (state, cost) => sign * (cost + Math.min(left[state], 99) - (state % 3));
  return [
    tree({
      root: { state: 0, cost: 0 },
      children: ({ state, cost }) => moves[state].map(([next, more]) => ({ state: next, cost: cost + more })),
      isSolution: ({ state }) => isGoal[state],
      key: ({ state }) => state,
      cost: ({ cost }) => sign * cost,
      spent: hasSpent ? ({ cost }) => sign * cost : undefined,
      bound: hasBound ? ({ state, cost }) => boundOf(state, cost) : undefined,
      goal,
    }),
    backtrack(
      ({ choose, key, bound }) => {
        let [state, cost] = [0, 0];
        while (!isGoal[state]) {
          key(state, hasSpent ? sign * cost : undefined);
          if (hasBound) bound(boundOf(state, cost));
          const [next, more] = choose(moves[state]);
          [state, cost] = [next, cost + more];
        }
        return cost;
      },
      { cost: (cost) => sign * cost, goal },
    ),
  ];
}

test.each([false, true])(
  'find and best agree with Bellman and Ford, however they are cut up, with cycles: %s',
  (hasCycles) => {
    let found = 0;
    forSeeds(1000, (random) => {
      const [sign, hasSpent] = [1 - 2 * random(2), random(4) > 0];
      const states = randomStates(random, hasSpent ? 30 : 12, hasCycles);
      // A cycle of single moves takes a million steps to confirm.
      for (const own of hasCycles ? states.moves : []) if (own.length === 1) own.push(own[0]);
      const expected = states.left[0] < Infinity ? sign * states.left[0] + 0 : undefined;
      const [byNodes, byFunction] = formsOf(states, sign, hasSpent, random(2) === 0);
      found += Number(expected !== undefined);
      for (const search of random(8) === 0 || !hasCycles ? [byNodes, byFunction] : [byNodes]) {
        const options = { memoMegabytes: [0, 512][random(4) > 0 ? 1 : 0], seed: [undefined, 1][random(2)] };
        if (options.memoMegabytes === 0 && hasCycles && hasSpent) continue;
        expect(best(search, options)).toMatchObject({ cost: expected, complete: true });
        expect(find(search, options)).toMatchObject({ found: expected !== undefined, complete: true });
        expect(checkProblem(search, { maxNodes: 300 }).value).toEqual([]);
        if (hasCycles) continue;
        const costs = [...search]
          .map((each) => (each.cost ?? each) * sign + 0)
          .sort((a, b) => sign * (a - b));
        expect([...ranked(search, { limit: 20 })].map(({ cost }) => cost)).toEqual(costs.slice(0, 20));
        expect(count(search).value).toBe(BigInt(costs.length));
      }
      const { incumbent } = runChaotically(() => jobOf(byNodes, questionOf('best')), random);
      expect(incumbent && sign * incumbent.solution.cost + 0).toBe(expected);
      expect(runChaotically(() => jobOf(byNodes, questionOf('find')), random).batches.length > 0).toBe(
        expected !== undefined,
      );
    });
    expect(found).toBeGreaterThan(effort(300));
  },
);

test.each([false, true])(
  'best settles a wide maze of moves that can be undone, with a bound: %s',
  (hasBound) => {
    const side = 40;
    let calls = 0;
    const walks = tree({
      root: { x: 0, y: 0, moves: 0 },
      children({ x, y, moves }) {
        calls++;
        return [
          [x, y - 1],
          [x - 1, y],
          [x, y + 1],
          [x + 1, y],
        ]
          .filter((lines) => lines.every((line) => line >= 0 && line < side))
          .map(([x, y]) => ({ x, y, moves: moves + 1 }));
      },
      isSolution: ({ x, y }) => x === side - 1 && y === 7,
      key: ({ x, y }) => x * side + y,
      spent: ({ moves }) => moves,
      cost: ({ moves }) => moves,
      bound: hasBound ? ({ moves }) => moves : undefined,
    });
    expect(best(walks)).toMatchObject({ cost: side - 1 + 7, complete: true });
    expect(calls).toBeLessThan(40 * side ** 2);
  },
);

const pour = ([a, b]) => {
  const [right, left] = [Math.min(a, 5 - b), Math.min(b, 3 - a)];
  return [
    [3, b],
    [a, 5],
    [0, b],
    [a, 0],
    [a - right, b + right],
    [a + left, b - left],
  ];
};
const jugs = (parts) =>
  tree({
    root: { litres: [0, 0], moves: 0 },
    children: ({ litres, moves }) => pour(litres).map((next) => ({ litres: next, moves: moves + 1 })),
    isSolution: ({ litres }) => litres[1] === 4,
    cost: ({ moves }) => moves,
    ...parts,
  });
const key = ({ litres }) => `${litres}`;
const moves = (node) => node.moves;

describe('the water jugs', () => {
  test.each([{ key }, { key, spent: moves }, { bound: moves }, { key, bound: moves }])(
    'take 6 moves with %o',
    (parts) => {
      expect(best(jugs(parts))).toMatchObject({ cost: 6, bound: 6, complete: true });
    },
  );

  test('have no count, and no longest solution', () => {
    expect(() => count(jugs({ key }))).toThrow(/cycle of keys, "3,0" -> "3,0"/);
    expect(() => best(jugs({ key, spent: moves, goal: 'maximize' }))).toThrow(/none is the best/);
  });

  test('get a bound that rises while there is no solution, also when resumed', () => {
    const endless = jugs({ bound: moves });
    const bounds = [];
    let result = best(endless, { maxNodes: 700 });
    for (; !result.complete; result = best(endless, { maxNodes: 700, resume: result.position }))
      bounds.push(result.bound);
    expect([result.cost, bounds]).toEqual([6, bounds.toSorted((a, b) => a - b)]);
    expect(new Set(bounds).size).toBeGreaterThan(2);
  });
});

test.each([1, 3])('a key that repeats along a chain with %i choices at each step is no cycle', (width) => {
  const chain = problem({
    start: () => ({ steps: 0 }),
    choices: () => range(width),
    allows: (_, choice) => choice === 0,
    apply: (state) => state.steps++,
    undo: (state) => state.steps--,
    isSolution: ({ steps }) => steps === 5000,
    key: ({ steps }) => steps % 2,
    cost: ({ steps }) => steps,
  });
  expect([count(chain).value, find(chain).found, best(chain).cost]).toEqual([1n, true, 5000]);
});

test('a plain function counts by its keys, and a wrong key or spent is found', () => {
  const sums = (keyOf, spentOf = (sum) => sum, length = 4) =>
    backtrack(
      ({ choose, check, key }) => {
        let sum = 0;
        for (let place = 0; place < length; place++) {
          key(keyOf(place, sum), spentOf(sum));
          sum += choose([0, 1, 2]);
        }
        check(sum % 2 === 0);
        return sum;
      },
      { cost: (sum) => sum },
    );
  const right = (place, sum) => `${place} ${sum % 2}`;
  expect(count(sums(right, undefined, 60)).value).toBe((3n ** 60n + 1n) / 2n);
  const kinds = (search) => checkProblem(search).value.map(({ kind }) => kind);
  expect([sums(right), sums((place) => place), sums(right, () => 0)].map(kinds)).toEqual([
    [],
    ['key'],
    ['spent'],
  ]);
});

test('a slow best with a key says that spent would help', () => {
  const bits = tree({
    root: '',
    children: (word) => [`${word}0`, `${word}1`],
    isSolution: (word) => word.length === 18,
    key: (word) => word.length,
    cost: (word) => Number(word[3]),
  });
  expect(best(bits).notes).toEqual([expect.stringMatching(/with spent/)]);
});

describe('a neighbor function with no end', () => {
  const steps = ([x, y]) => [
    [x + 1, y],
    [x - 1, y],
    [x, y + 1],
    [x, y - 1],
  ];
  const wall = range(41).map((y) => [5, y - 20]);
  const distance = ([x, y]) => Math.abs(x - 90) + Math.abs(y);
  const trip = (more) => paths(steps, { from: [0, 0], to: [90, 0], avoid: wall, ...more });

  test.each([{}, { to: (square) => distance(square) === 0 }, { heuristic: distance }])(
    'is searched only as far as needed with %o',
    (more) => {
      const { value, cost, complete } = best(trip(more));
      expect([cost, complete, value.length, value.at(-1)]).toEqual([132, true, 133, [90, 0]]);
      expect(find(trip(more)).value.at(-1)).toEqual([90, 0]);
    },
  );

  test('a heuristic saves nodes, and weights are heeded', () => {
    expect(best(trip({ heuristic: distance })).stats.nodes).toBeLessThan(best(trip()).stats.nodes / 4);
    expect(best(trip({ heuristic: distance, weight: (from, to) => (from[0] === to[0] ? 3 : 1) })).cost).toBe(
      90 + 3 * 42,
    );
  });

  test('stays exact with no memory', () => {
    expect(best(trip({ to: [3, 4] }), { memoMegabytes: 0 })).toMatchObject({ cost: 7, complete: true });
  });

  test('stops at a limit with a bound, and goes on', () => {
    const search = trip();
    const { position, bound, found } = best(search, { maxNodes: 5000 });
    expect([found, bound > 30, bound < 132]).toEqual([false, true, true]);
    expect(best(search, { resume: JSON.parse(JSON.stringify(position)) }).cost).toBe(132);
  });
});

test('a large graph that ends is discovered whole for a count, for threads and for negative weights', async () => {
  const onward = (number) =>
    number < 30_000 ? [number + 1, ...(number === 25_000 ? [number + 2] : [])] : [];
  const line = (more) => paths(onward, { from: 0, to: 30_000, ...more });
  expect([count(line()).value, best(line()).cost]).toEqual([2n, 29_999]);
  expect((await asyncVerbs.best(line(), { threads: 2 })).cost).toBe(29_999);
  expect(best(line({ weight: (from) => (from === 25_001 ? -9 : 1) })).cost).toBe(29_990);
  expect(find(line({ to: 30_001 }))).toMatchObject({ found: false, complete: true });
});

describe('a route through many vertices', () => {
  const leaps = (square) =>
    range(64).filter(
      (other) => Math.abs(((square >> 3) - (other >> 3)) * ((square % 8) - (other % 8))) === 2,
    );
  const board = { adjacency: range(64).map(leaps) };

  test("is found as a knight's tour, open or closed", () => {
    for (const [search, legs] of [
      [paths(board, { from: 0, to: 7, hamiltonian: true }), 63],
      [cycles(board, { hamiltonian: true, undirected: true }), 64],
    ]) {
      const { value } = find(search, { maxNodes: 200_000 });
      expect(new Set(value).size).toBe(64);
      expect(range(legs).every((leg) => leaps(value[leg]).includes(value[(leg + 1) % 64]))).toBe(true);
    }
  });

  test('is shown not to exist where 13 of 24 guests may not sit together', () => {
    const guests = {
      adjacency: range(24).map((own) =>
        range(24).filter((other) => other !== own && (own > 12 || other > 12)),
      ),
    };
    expect(find(cycles(guests, { hamiltonian: true }), { maxNodes: 200_000 })).toMatchObject({
      found: false,
      complete: true,
    });
    expect(
      find(cycles(guests, { through: range(11).flatMap((own) => [own, own + 13]) }), { maxNodes: 200_000 })
        .value,
    ).toHaveLength(22);
  });
});
