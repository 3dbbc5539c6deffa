import fc from 'fast-check';
import { combinations, count, InputError, permutations, product, sample, solutions, subsets } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { expectRefusal, tremaux } from '../support/command.js';
import { collect, conforms } from '../support/conformance.js';

/** Every tuple below these sizes, in lexicographic order. */
const tuples = (sizes) =>
  sizes.reduce(
    (all, size) => all.flatMap((tuple) => Array.from({ length: size }, (_, i) => [...tuple, i])),
    [[]],
  );
const positions = (n, k) => tuples(Array(k).fill(n));
const rises = (tuple) => tuple.every((value, i) => i === 0 || tuple[i - 1] < value);
const pick = (items) => (tuple) => tuple.map((position) => items[position]);

const isFirstOfItsKind = (distinct) => (selection, place, all) =>
  !distinct || all.findIndex((other) => String(other.toSorted()) === String(selection.toSorted())) === place;

const items = fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { maxLength: 5 });
const hashing = (salt) => (prefix) =>
  [...prefix.join('')].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), salt) % 5 === 0;

const FAMILIES = {
  permutations: fc
    .tuple(items, fc.option(fc.nat(5), { nil: undefined }), fc.boolean())
    .map(([list, k, distinct]) => {
      const all = positions(list.length, k ?? list.length)
        .filter((tuple) => new Set(tuple).size === tuple.length)
        .map(pick(list));
      const expected = distinct ? [...new Map(all.map((order) => [String(order), order])).values()] : all;
      return { make: (pruning) => permutations(list, { k, distinct, ...pruning }), expected };
    }),
  combinations: fc.tuple(items, fc.nat(5), fc.boolean()).map(([list, k, distinct]) => ({
    make: (pruning) => combinations(list, k, { distinct, ...pruning }),
    expected: positions(list.length, k).filter(rises).map(pick(list)).filter(isFirstOfItsKind(distinct)),
  })),
  subsets: fc.tuple(items, fc.boolean()).map(([list, distinct]) => ({
    make: (pruning) => subsets(list, { distinct, ...pruning }),
    expected: tuples(list.map(() => 2))
      .map((bits) => [...bits.keys()].filter((i) => bits[i]).join(''))
      .sort()
      .map((digits) => pick(list)([...digits]))
      .filter(isFirstOfItsKind(distinct)),
  })),
  product: fc.array(items, { maxLength: 4 }).map((lists) => ({
    make: (pruning) => product(lists, { ...pruning }),
    expected: tuples(lists.map((list) => list.length)).map((tuple) =>
      tuple.map((position, i) => lists[i][position]),
    ),
  })),
};

for (const [name, family] of Object.entries(FAMILIES)) {
  conforms(
    name,
    family.map(({ make, expected }) => ({ problem: make(), expected })),
    { runs: 60, threadedRuns: 2 },
  );
  conforms(
    `pruned ${name}`,
    fc.tuple(family, fc.nat(4).map(hashing)).map(([{ make, expected }, prune]) => ({
      problem: make({ prune, identity: 'pruned' }),
      expected: expected.filter((whole) => !whole.some((_, i) => prune(whole.slice(0, i + 1)))),
    })),
    { runs: 40, threadedRuns: 0 },
  );
}

const orders = (list) =>
  list.length === 0
    ? [[]]
    : list.flatMap((item, i) => orders(list.toSpliced(i, 1)).map((rest) => [item, ...rest]));
conforms(
  'long permutations',
  fc.constant({ problem: permutations('abcdefg'), expected: orders([...'abcdefg']) }),
  { runs: 2, threadedRuns: 1 },
);

const range = (n) => Array(n).keys();

test.each([
  [permutations(range(30)), 265252859812191058636308480000000n],
  [permutations(range(500), 2), 249_500n],
  [combinations(range(500), 2), 124_750n],
  [combinations(range(100), { k: 50 }), 100891344545564193334812497256n],
  [permutations('MISSISSIPPI', { distinct: true }), 34_650n],
  [permutations('MISSISSIPPI', 4, { distinct: true }), 176n],
  [subsets(range(200)), 2n ** 200n],
  [product(Array(50).fill('abc')), 3n ** 50n],
  [permutations([]), 1n],
  [permutations('ab', 0), 1n],
  [permutations('ab', 3), 0n],
  [combinations([], 0), 1n],
  [combinations('ab', 3), 0n],
  [subsets([]), 1n],
  [product([]), 1n],
  [product(['ab', '']), 0n],
])('count %# needs no search', (arrangements, value) => {
  expect(count(arrangements)).toMatchObject({ value, complete: true, stats: { nodes: 0 } });
});

test('threads hand back the original objects', async () => {
  const things = [new Date(0), () => 0, Symbol('x')];
  const twice = [...things, things[1]];
  for (const arrangements of [
    permutations(twice, { distinct: true }),
    subsets(things),
    product([things, twice]),
  ]) {
    const [threaded, local] = [
      await collect(asyncVerbs.solutions(arrangements, { threads: 2 })),
      [...arrangements],
    ];
    expect(threaded.flat().filter((thing, i) => thing !== local.flat()[i])).toEqual([]);
    expect(threaded).toHaveLength(local.length);
  }
  await expect(asyncVerbs.count(subsets(things, { prune: () => false }), { threads: 2 })).rejects.toThrow(
    /cannot cross/,
  );
});

test('neither the input nor a prefix is shared with the search', () => {
  const input = [3, 1, 2];
  const orders = permutations(input, { prune: (prefix) => prefix.sort().length > 3 });
  input.pop();
  expect([...solutions(orders, { limit: 2 })]).toEqual([
    [3, 1, 2],
    [3, 2, 1],
  ]);
});

test.each([
  () => permutations(5),
  () => permutations('ab', -1),
  () => combinations('ab'),
  () => combinations('ab', 1.5),
  () => subsets('ab', { k: 1 }),
  () => product([1, 2], [3, 4]),
  () => subsets(range(1_000_001)),
])('refusal %#', (attempt) => {
  expect(attempt).toThrow(InputError);
});

test.each([
  ['list permutations a b c', 'a b c\na c b\nb a c\nb c a\nc a b\nc b a\n'],
  ['count permutations MISSISSIPPI --letters --distinct', '34650\n'],
  ['list permutations 007 7 -k 1 --json', '["007"]\n["7"]\n'],
  ['list combinations a b c --k 2', 'a b\na c\nb c\n'],
  ['list subsets a b', '\na\na b\nb\n'],
  ['list product a,b 1,2', 'a 1\na 2\nb 1\nb 2\n'],
  ['count permutations', '1\n'],
])('tremaux %s', (args, stdout) => {
  expect(tremaux(args)).toEqual({ status: 0, stdout, stderr: '' });
});

test('the command reads items a line each, and points out a likely slip', () => {
  expect(tremaux('list combinations - -k 2 --json', '\ufeffAda L\r\n\r\nBo\r\n').stdout).toBe(
    '["Ada L","Bo"]\n',
  );
  expect(tremaux('count permutations abc').stderr).toContain('--letters');
  expectRefusal('list combinations a b', /--k/);
});

test('a long calculation can be stopped', () => {
  const pairs = Array.from({ length: 200_000 }, (_, index) => index >> 1);
  const result = count(permutations(pairs, { k: 100_000, distinct: true }), { timeout: 20 });
  expect(result).toMatchObject({ value: 0n, complete: false, stoppedBy: 'timeout' });
});

test('options may come in two objects', () => {
  expect(count(permutations('aab', { k: 2 }, { distinct: true })).value).toBe(3n);
});

test('a gift exchange among 40 people is drawn at once, and an impossible one ends', () => {
  const exchange = (people, isBarred) =>
    permutations(Array(people).keys(), { prune: (prefix) => isBarred(prefix.length - 1, prefix.at(-1)) });
  const isFamily = (giver, taker) => giver >> 2 === taker >> 2;
  const { value, complete } = sample(exchange(40, isFamily), { draws: 20, maxNodes: 200_000 });
  expect([complete, new Set(value.map(String)).size]).toEqual([true, 20]);
  for (const takers of value) expect(takers.filter((taker, giver) => isFamily(giver, taker))).toEqual([]);
  expect(sample(exchange(7, isFamily))).toMatchObject({ value: [], complete: true });
});

test('draws from more than 2^32 arrangements reach all parts of them', () => {
  const { value } = sample(
    combinations(`${'ab'.repeat(100)}cdefghijklmnopqrstuvwxyz0123456789`, 60, { distinct: true }),
    { draws: 2000, seed: 1 },
  );
  // Each single item is in a little under half of them.
  const share = value.filter((selection) => selection.includes('z')).length / 2000;
  expect(Math.abs(share - 0.494)).toBeLessThan(0.05);
});
