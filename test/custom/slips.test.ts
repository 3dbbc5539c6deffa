import { count, find, problem, solutions } from 'tremaux';
import { expect, test } from 'vitest';

const pairs = (parts) =>
  problem({
    start: () => ({ path: [], seen: new Set() }),
    choices: () => [1, 2],
    apply: (s, choice) => s.path.push(choice),
    undo: (s) => s.path.pop(),
    isSolution: (s) => s.path.length === 2,
    ...parts,
  });

function notesOf(searched) {
  const listing = solutions(searched);
  expect([...listing]).toHaveLength(4);
  return listing.notes;
}

test.each([
  ['an object', () => ({ path: [] }), (s, choice) => ({ path: [...s.path, choice] })],
  ['an array', () => [], (s, choice) => [...s, choice]],
  ['a number', () => 0, (s, choice) => s + choice],
  ['a string', () => '', (s, choice) => s + choice],
])('an apply that returns a new state, %s, is named in the error', (_, start, apply) => {
  const stuck = pairs({ start, apply, undo() {}, isSolution: () => false });
  expect(() => count(stuck, { maxDepth: 1000 })).toThrow(/apply returned a new state/);
  expect(count(stuck, { maxNodes: 100 }).notes).toEqual([
    expect.stringMatching(/apply returned a new state/),
  ]);
});

test.each([
  ['the state', (s) => s],
  ['a part of it', (s) => s.path],
  ['a shallow copy', (s) => ({ ...s })],
])('a solution that hands out %s gets a note', (_, solution) => {
  expect(notesOf(pairs({ solution }))).toEqual([expect.stringMatching(/hands out the live state/)]);
});

test.each([
  ['a set of the state', { apply: (s, choice) => s.path.push(choice) && s.seen.add(choice) }],
  ['the state itself', { apply: (s, choice) => s.path.push(choice) && s }],
  ['a copy', { solution: (s) => [...s.path] }],
  ['a part that never changes', { solution: (s) => ({ path: [...s.path], seen: s.seen }) }],
  [
    'what splice returns',
    {
      start: () => [],
      apply: (s, choice) => s.splice(s.length, 0, choice),
      undo: (s) => s.pop(),
      isSolution: (s) => s.length === 2,
    },
  ],
])('returning %s is no slip', (_, parts) => {
  expect(notesOf(pairs(parts))).toEqual([]);
  expect(find(pairs(parts)).notes).toEqual([]);
});

test('a caller may change the solutions that it is given', () => {
  const listing = solutions(pairs({ solution: (s) => [...s.path] }));
  for (const solution of listing) solution.reverse().push(0);
  expect(listing.notes).toEqual([]);
});

test('the watch calls nothing, and reads only the start of a large part', () => {
  let left;
  const orders = problem({
    start() {
      left = [1, 2, 3];
      return [];
    },
    choices: () => [...left.entries()],
    apply: (order, [place, item]) => order.push(item) && left.splice(place, 1),
    undo: (order, [place]) => left.splice(place, 0, order.pop()),
    isSolution: () => left.length === 0,
  });
  expect(count(orders)).toMatchObject({ value: 6n, notes: [] });
  const vast = new Array(2e8);
  expect(notesOf(pairs({ solution: () => ({ vast }) }))).toEqual([]);
});
