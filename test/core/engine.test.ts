import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { count, find, InputError, problem, queens, solutions } from 'tremaux';
import { expect, test } from 'vitest';
import { EVERYTHING } from '../../src/core/job.js';
import { Ledger } from '../../src/core/ledger.js';
import { mix } from '../../src/core/random.js';
import { ROOT } from '../support/command.js';
import { conforms } from '../support/conformance.js';

/** A random tree: each node's hash decides its width, whether it is pruned and whether it is a solution. */
function randomTree(seed, height) {
  const top = (hashes) => hashes.at(-1) >>> 0;
  return {
    start: () => [mix(seed, 0)],
    choices: (hashes) => (hashes.length > height ? [] : [...'abcd'].slice(0, top(hashes) % 5)),
    allows: (hashes, letter) => (mix(top(hashes), letter.charCodeAt(0)) & 0x700) > 0,
    apply: (hashes, letter) => void hashes.push(mix(top(hashes), letter.charCodeAt(0))),
    undo: (hashes) => void hashes.pop(),
    isSolution: (hashes) => (top(hashes) >> 12) % 7 < hashes.length,
  };
}

function recurse(definition, state = definition.start(), made = []) {
  if (definition.isSolution(state)) return [made];
  return definition.choices(state).flatMap((choice) => {
    if (!definition.allows(state, choice)) return [];
    definition.apply(state, choice);
    const below = recurse(definition, state, [...made, choice]);
    definition.undo(state, choice);
    return below;
  });
}

conforms(
  'problem()',
  fc.tuple(fc.nat(), fc.nat(7)).map(([seed, height]) => ({
    problem: problem({ ...randomTree(seed, height), identity: [seed, height] }),
    expected: recurse(randomTree(seed, height)),
  })),
  { runs: 300, threadedRuns: 0 },
);

const words = (length, letters = 'ab') =>
  problem({
    identity: length,
    start: () => ({ length: 0 }),
    choices: () => letters,
    apply: (state) => void state.length++,
    undo: (state) => void state.length--,
    isSolution: (state) => state.length === length,
  });

test("the design's example", () => {
  const weights = [8, 6, 7, 5, 3];
  const sumTo15 = problem({
    start: () => ({ next: 0, sum: 0 }),
    choices: (s) => (s.next < weights.length ? [true, false] : []),
    allows: (s, take) => !take || s.sum + weights[s.next] <= 15,
    apply: (s, take) => {
      if (take) s.sum += weights[s.next];
      s.next++;
    },
    undo: (s, take) => {
      s.next--;
      if (take) s.sum -= weights[s.next];
    },
    isSolution: (s) => s.sum === 15,
  });
  expect(find(sumTo15).value).toEqual([true, false, true]);
});

test('nodes are the children entered', () => {
  expect(count(words(3)).stats).toMatchObject({ nodes: 14, solutions: 8 });
  expect(count(queens(8)).stats.nodes).toBe(2056);
  expect(count(words(30), { maxNodes: 1234 }).stats.nodes).toBe(1234);
});

test('a search a million levels deep needs no call stack', () => {
  expect(find(words(1_000_000)).value).toHaveLength(1_000_000);
});

test('a listing does no work until asked, and knows its place after a break', () => {
  const listing = solutions(words(40));
  expect(listing.stats.nodes).toBe(0);
  for (const _ of listing) break;
  expect(listing).toMatchObject({ value: 1n, complete: false, stoppedBy: null, stats: { nodes: 40 } });
  expect(solutions(words(40), { resume: listing.position }).next().value.join('')).toBe(`${'a'.repeat(39)}b`);
});

test('a timeout stops every verb, and says so', () => {
  const stopped = { complete: false, stoppedBy: 'timeout' };
  expect(count(words(60), { timeout: 20 })).toMatchObject(stopped);
  expect(find(queens(100, { blocked: [[0, 0]] }), { timeout: 0 })).toMatchObject({
    ...stopped,
    found: false,
  });
  const listing = solutions(words(60), { timeout: 20 });
  for (const _ of listing);
  expect(listing).toMatchObject(stopped);
});

test('seeds give every order about equally often', () => {
  const seen = new Map();
  for (let seed = 0; seed < 4800; seed++) {
    const order = [...solutions(words(1, 'abcd'), { seed })].join('');
    seen.set(order, (seen.get(order) ?? 0) + 1);
  }
  expect(seen.size).toBe(24);
  expect(Math.min(...seen.values())).toBeGreaterThan(140);
  expect(Math.max(...seen.values())).toBeLessThan(260);
});

test('the ledger refuses an outcome that would count work twice or lose it', () => {
  const ledger = new Ledger([{ from: [1], to: [3] }], 0);
  const outcome = { cut: null, count: 1n, solutions: [], nodes: 1, share: 0 };
  for (const reached of [[0], [1], [3], [4]])
    expect(() => ledger.retire(ledger.open[0], { ...outcome, reached })).toThrow(/strayed/);
  expect(new Ledger([EVERYTHING], 0).retire(ledger.open[0], { ...outcome, reached: null })).toBe(false);
  expect(ledger.remaining()).toEqual([{ from: [1], to: [3] }]);
});

const { position } = count(queens(8), { maxNodes: 100 });

test.each([
  [() => count(queens(4), { limit: -1 }), /limit must be a whole number/],
  [() => count(queens(4), { timeout: '5s' }), /timeout must be a number of milliseconds/],
  [() => count(queens(4), { maxNodes: Number.NaN }), /maxNodes/],
  [() => count(queens(4), { seed: 'x' }), /seed/],
  [() => count(queens(4), { threads: 2 }), /threads is an option of tremaux\/async/],
  [() => count(queens(4), { limt: 2 }), /no option "limt"/],
  [() => count(8), /expected a problem/],
  [() => problem({ start: () => 0 }), /choices must be a function/],
  [() => count(queens(9), { resume: position }), /another search/],
  [() => count(queens(8), { resume: position, seed: 1 }), /another search/],
  [() => find(queens(8), { resume: position }), /another search/],
  [() => count(queens(8), { resume: 'x' }), /a result's position/],
  [() => count(queens(8), { resume: { ...position, format: 2 } }), /newer version/],
  [() => count(queens(8), { resume: { ...position, count: '-1' } }), /damaged/],
  [() => count(queens(8), { resume: { ...position, tasks: [EVERYTHING, EVERYTHING] } }), /damaged/],
  [() => count(queens(8), { resume: { ...position, tasks: [{ from: [8], to: null }] } }), /not a place/],
])('refuses %s', (attempt, message) => {
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});

test('a long search among others runs on its own copy of the loop, with the same answers and errors', () => {
  const upTo = (last) => {
    let leaves = 0;
    return problem({
      start: () => ({ depth: 0 }),
      choices: () => new Set([0, 1]),
      apply: (state) => state.depth++,
      undo: (state) => state.depth--,
      isSolution(state) {
        if (state.depth === 19 && ++leaves > last) throw new Error(new Error().stack);
        return state.depth === 19;
      },
    });
  };
  expect(count(queens(6)).value).toBe(4n);
  expect(count(upTo(Infinity)).value).toBe(2n ** 19n);
  expect(() => count(upTo(400_000))).toThrow(/isSolution failed at \[1, 1, 0.*descend \(eval at compile/s);
});

test('it runs where compiling code is forbidden', () => {
  const script =
    "import { count, queens } from 'tremaux'; console.log([11, 12].map((n) => count(queens(n), { maxNodes: 1e9 }).value).join());";
  const args = ['--disallow-code-generation-from-strings', '--input-type=module', '-e', script];
  expect(execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' })).toBe('2680,14200\n');
});
