import { best, count, problem } from 'tremaux';
import { expect, test } from 'vitest';

/** A spine of 0s, with a solution beside it at each level. */
const comb = (height, parts?) =>
  problem({
    start: () => [],
    choices: (path) => (path.length < height ? [0, 1] : []),
    allows: () => true,
    apply: (path, choice) => path.push(choice),
    undo: (path) => path.pop(),
    isSolution: (path) => path.at(-1) === 1,
    cost: (path) => height - path.length,
    bound: () => -1,
    ...parts,
  });

test.each([1, 15, 16, 17, 63, 64, 65, 200, 100_000])('a tree %i levels deep is searched whole', (height) => {
  expect(count(comb(height))).toMatchObject({ value: BigInt(height), stats: { nodes: 2 * height } });
  expect(best(comb(height), { maxDepth: height }).cost).toBe(0);
  if (height > 1) expect(() => count(comb(height), { maxDepth: height - 1 })).toThrow(/deeper than/);
});

test.each([3, 40, 150])('an error %i levels down has its whole path', (depth) => {
  const spine = Array(depth - 1).fill(0);
  const failingAt = (length, value) => (path, choice) => {
    if (path.length === length && (choice ?? path.at(-1)) === 1) throw new Error('here');
    return value(path, choice);
  };
  const callbacks = {
    allows: failingAt(depth - 1, () => true),
    apply: failingAt(depth - 1, (path, choice) => path.push(choice)),
    isSolution: failingAt(depth, (path) => path.at(-1) === 1),
    undo: failingAt(depth, (path) => path.pop()),
    cost: failingAt(depth, () => 0),
    bound: failingAt(depth, () => -1),
  };
  for (const [name, callback] of Object.entries(callbacks)) {
    expect(() => best(comb(200, { [name]: callback }))).toThrow(
      expect.objectContaining({ message: expect.stringMatching(`^${name} failed`), path: [...spine, 1] }),
    );
  }
});
