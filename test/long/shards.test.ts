import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { permutations, queens } from 'tremaux';
import { best, count, find, fromModule, merge, solutions } from 'tremaux/async';
import { expect, test } from 'vitest';
import { expectRefusal, scratchFolder, tremaux } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { isQueensSolution, QUEENS, UNIQUE_QUEENS } from '../support/queens.js';
import { thoroughTest } from '../support/some-tests.js';
import { leastDistance, MODULE, moduleWith } from './searches.js';

const filesFor = (shards, folder = scratchFolder()) =>
  Array.from({ length: shards }, (_, place) => join(folder, `part-${place + 1}.json`));

async function merged(verb, subject, shards) {
  const files = filesFor(shards);
  for (const [place, checkpoint] of files.entries())
    await verb(subject, { checkpoint, shard: { index: place + 1, count: shards } });
  return merge(files.reverse());
}

function runShards(args, shards) {
  const files = filesFor(shards);
  const runs = files.map((file, place) =>
    tremaux([...args, '--shard', `${place + 1}/${shards}`, '--checkpoint', file]),
  );
  return { files, runs };
}

test.each([
  ['the kernel', queens(14), 7, QUEENS[14]],
  ['a weighted sum', queens(13, { unique: true }), 5, UNIQUE_QUEENS[13]],
  ['a formula', permutations([...Array(20).keys()]), 3, 2432902008176640000n],
  ['more shards than nodes', queens(1), 20, 1n],
  ['one shard', queens(8), 1, 92n],
])('merges a count by %s', async (_, subject, shards, value) => {
  expect(await merged(count, subject, shards)).toMatchObject({ value, complete: true });
});

test('a shard that began under a limit merges with the others', async () => {
  const [one, two] = filesFor(2);
  for (const stop of [{ maxNodes: 1000, limit: 5 }, {}])
    await count(queens(12), { ...stop, shard: '1/2', checkpoint: one });
  await count(queens(12), { shard: '2/2', checkpoint: two });
  expect((await merge([one, two])).value).toBe(QUEENS[12]);
});

test('merges find, best and list', async () => {
  const subject = await fromModule(MODULE, { n: 8 });
  expect(isQueensSolution((await merged(find, subject, 4)).value, 8)).toBe(true);
  expect(await merged(find, queens(3), 4)).toMatchObject({ found: false, complete: true });
  expect(await merged(best, subject, 4)).toMatchObject({ cost: leastDistance(8), complete: true });
  expect(await merged((...args) => collect(solutions(...args)), subject, 4)).toMatchObject({ value: 92n });
});

test('a shard says that it is only a part, and merge prints what one run would', () => {
  const { files, runs } = runShards(['count', 'queens', '12'], 3);
  for (const run of runs)
    expect(run).toMatchObject({ status: 0, stderr: expect.stringContaining('only a part') });
  expect(tremaux(['merge', ...files])).toEqual({ status: 0, stdout: '14200\n', stderr: '' });
  expect(JSON.parse(tremaux('count queens 8 --shard 1/2 --json').stdout)).toMatchObject({
    complete: false,
    shard: { index: 1, count: 2 },
  });
  const cheapest = runShards(['best', ...moduleWith({ n: 7 })], 2);
  expect(tremaux(['merge', ...cheapest.files]).stdout).toMatch(
    new RegExp(`^\\[.*\\]\ncost: ${leastDistance(7)}\n$`),
  );
});

test('a shard with no solution does not claim that there is none', () => {
  const { files, runs } = runShards(['find', 'queens', '3'], 2);
  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  expect(tremaux(['merge', ...files]).status).toBe(1);
});

thoroughTest('merge names the parts that are missing, repeated, unfinished or mismatched', () => {
  const [one, two, three] = runShards(['count', 'queens', '9'], 3).files;
  const [copy, unfinished, other, coarser] = filesFor(4);
  copyFileSync(two, copy);
  tremaux(`count queens 9 --shard 3/3 --max-nodes 5 --checkpoint ${unfinished}`);
  tremaux(`count queens 10 --shard 3/3 --checkpoint ${other}`);
  tremaux(`count queens 9 --shard 2/2 --checkpoint ${coarser}`);
  expectRefusal(['merge', two], 'missing shards: 1/3, 3/3');
  expectRefusal(['merge', one, two, three, copy], `repeated: in ${two} and in ${copy}`);
  expectRefusal(['merge', one, two, unfinished], `unfinished: ${unfinished}`);
  expectRefusal(['merge', one, two, other], `${other} does not match`);
  expectRefusal(['merge', one, coarser, three], `${coarser} does not match`);
  expectRefusal(['merge', one, 'part-*.json'], 'part-*.json: no such file');
});

test.each(['0/4', '5/4', '3', '1/0', '1/20000'])('refuses the shard %s', (shard) => {
  expectRefusal(`count queens 8 --shard ${shard}`, /shard/);
});
