import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { best, count, InputError, queens, solutions } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder, tremaux } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { effort } from '../support/effort.js';
import { leastDistance } from './searches.js';
import { STORED } from './stored-searches.js';

const VERBS = { best, count, solutions };
const FOLDER = join(ROOT, 'test/long/stored');
const read = (name) => readFileSync(join(FOLDER, name), 'utf8');
const POSITIONS = JSON.parse(read('positions.json'));

function copyOfStored() {
  const folder = scratchFolder();
  cpSync(FOLDER, folder, { recursive: true });
  return (name) => join(folder, name);
}

test.each(Object.keys(STORED))('the stored position %s resumes', async (name) => {
  const { verb, make, options, answer } = STORED[name];
  expect(POSITIONS[name].tasks).not.toEqual([]);
  const result = VERBS[verb](await make(), { ...options, resume: POSITIONS[name] });
  if (verb === 'solutions') expect([...result]).toEqual([...(await make())].slice(3));
  expect([result.complete, Number(result.cost ?? result.value)]).toEqual([true, answer]);
});

test('stored checkpoints resume and merge', async () => {
  const copy = copyOfStored();
  const answerOf = (args, name) => tremaux(`${args} --checkpoint ${copy(name)}`).stdout;
  expect(answerOf('count queens 14', 'count.json')).toBe('365596\n');
  expect(answerOf('find queens 4 --format columns', 'find.json')).toBe('1 3 0 2\n');
  expect(answerOf('list queens 4 --format columns', 'list.json')).toBe('2 0 3 1\n');
  expect(answerOf('best test/long/row-queens.js --params {"n":8}', 'best.json')).toContain(
    `cost: ${leastDistance(8)}\n`,
  );
  // A shard that starts today must fit one that was done then.
  answerOf('count queens 14 --shard 2/2', 'shard-2.json');
  expect(tremaux(['merge', copy('shard-1.json'), copy('shard-2.json')]).stdout).toBe('365596\n');
});

test('a checkpoint with any bytes changed is refused, or means the same', async () => {
  const checkpoint = copyOfStored()('count.json');
  const text = read('count.json');
  const mutation = fc.tuple(fc.nat(text.length), fc.nat(6), fc.string({ maxLength: 3 }));
  await fc.assert(
    fc.asyncProperty(mutation, async ([at, cut, inserted]) => {
      writeFileSync(checkpoint, text.slice(0, at) + inserted + text.slice(at + cut));
      const outcome = await asyncVerbs.count(queens(14), { checkpoint }).catch((error) => error);
      if (!(outcome instanceof InputError)) expect(outcome.value).toBe(365596n);
    }),
    { numRuns: 300 },
  );
});

test('a position with any field replaced is refused, or is a place in the search', async () => {
  const fieldsOf = (value) =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, part]) => [
      [value, key],
      ...fieldsOf(part),
    ]);
  const anything = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.nat(9), fc.array(fc.nat(9), { maxLength: 4 }));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(STORED)),
      fc.nat(),
      anything,
      async (name, pick, value) => {
        const { verb, make, options } = STORED[name];
        const resume = structuredClone(POSITIONS[name]);
        const fields = fieldsOf(resume);
        const [owner, key] = fields[pick % fields.length];
        owner[key] = value;
        try {
          const result = VERBS[verb](await make(), { ...options, resume });
          if (verb === 'solutions')
            expect([...(await make())]).toEqual(expect.arrayContaining(await collect(result)));
          expect(result.complete).toBe(true);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      },
    ),
    { numRuns: effort(2000) },
  );
});
