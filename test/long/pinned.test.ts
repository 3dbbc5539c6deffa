// Each pin is a checkpoint that a release saved part way, with the answer that the same release gave in one run.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as tremaux from 'tremaux';
import * as tremauxAsync from 'tremaux/async';
import { expect, test } from 'vitest';
import { scratchFile } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { someOf } from '../support/effort.js';
import { MISREAD, PROBLEMS, rectangles, stock } from './pinned-problems-0.2.js';

const [verbs, asyncVerbs] = [{ ...tremaux }, { ...tremauxAsync }];
const stored = (name) => JSON.parse(readFileSync(new URL(`./stored/${name}`, import.meta.url), 'utf8'));
const PINS = [...stored('pinned.json'), ...stored('pinned-0.2.json')];

const plain = (solutions) => solutions.map((each) => (each instanceof Map ? [...each] : each));
const hashOf = (solutions) =>
  createHash('sha256')
    .update(JSON.stringify(plain(solutions)))
    .digest('hex')
    .slice(0, 12);
const fileOf = (checkpoint) => scratchFile('saved.json', JSON.stringify(checkpoint));

async function answerOf(verb, pending) {
  const result = await pending;
  const listed = verb === 'solutions' && (await collect(result));
  expect(result.complete).toBe(true);
  if (listed) return hashOf(listed);
  return { count: String(result.value), find: result.found, best: result.cost ?? null }[verb];
}

test.each(someOf(Object.keys(PROBLEMS)))('what releases stored for %s resumes and merges', async (name) => {
  const problem = await PROBLEMS[name]();
  const pins = PINS.filter((pin) => pin.problem === name);
  expect(pins).not.toEqual([]);
  for (const { verb, seed, answer, checkpoint, shard } of pins) {
    const results = [asyncVerbs[verb](problem, { seed, checkpoint: fileOf(checkpoint) })];
    if (!checkpoint.finished) results.push(verbs[verb](problem, { seed, resume: checkpoint.position }));
    if (shard) {
      // A shard that starts today must fit one that was done then.
      const files = [fileOf(shard), `${fileOf(shard)}.2`];
      // Only a problem that states an identity can be sharded today, and this gives one to those that could not.
      const identified = { ...problem, identity: problem.identity ?? name };
      await asyncVerbs[verb](identified, { shard: '2/2', checkpoint: files[1] });
      results.push(asyncVerbs.merge(files));
    }
    for (const result of results) {
      expect([verb, seed, await answerOf(verb, result)]).toEqual([verb, seed, answer]);
      const { found, value } = await result;
      if (found) expect(plain([...problem])).toContainEqual(plain([value])[0]);
    }
  }
});

test.each(Object.keys(MISREAD))('what the release stored for %s is refused', (name) => {
  const pins = PINS.filter((pin) => pin.problem === name);
  expect(pins).not.toEqual([]);
  for (const { verb, checkpoint } of pins)
    expect(() => verbs[verb](MISREAD[name](), { resume: checkpoint.position })).toThrow(/another search/);
});

test('a search that the release began with no identity can be saved and resumed again', async () => {
  const { checkpoint, answer } = PINS.find((pin) => pin.problem === 'a function' && pin.verb === 'count');
  const file = fileOf(checkpoint);
  await asyncVerbs.count(PROBLEMS['a function'](), { checkpoint: file, maxNodes: 5 });
  expect(await answerOf('count', asyncVerbs.count(PROBLEMS['a function'](), { checkpoint: file }))).toBe(
    answer,
  );
});

test("a point on a variable that only a worker's form of a model has means the same on one thread", async () => {
  const model = stock();
  const { position } = stored('stock-0.2.json');
  const resume = { ...position, best: undefined };
  const options = { resume, limit: 1 };
  const [here, there] = [
    verbs.best(model, options),
    await asyncVerbs.best(model, { ...options, background: true }),
  ];
  expect(here.found).toBe(true);
  expect(here.value).toEqual(there.value);
});

test('a position for many rectangles goes on in the form that the release gave them', async () => {
  const { position } = verbs.count(rectangles(), { resume: stored('rectangles-0.2.json'), maxNodes: 20 });
  expect((await asyncVerbs.count(rectangles(), { resume: position, threads: 2 })).value).toBe(
    6n * 5n * 4n * 3n,
  );
  expect(verbs.count(rectangles(), { resume: verbs.count(rectangles(), { limit: 9 }).position }).value).toBe(
    360n,
  );
});
