// Each pin is a checkpoint that a release saved part way, with the answer that the same release gave in one run.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as tremaux from 'tremaux';
import * as tremauxAsync from 'tremaux/async';
import { expect, test } from 'vitest';
import { scratchFile } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { PROBLEMS } from './pinned-problems-0.2.js';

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

test.each(Object.keys(PROBLEMS))('what releases stored for %s resumes and merges', async (name) => {
  const problem = await PROBLEMS[name]();
  const pins = PINS.filter((pin) => pin.problem === name);
  expect(pins).not.toEqual([]);
  for (const { verb, seed, answer, checkpoint, shard } of pins) {
    const results = [asyncVerbs[verb](problem, { seed, checkpoint: fileOf(checkpoint) })];
    if (!checkpoint.finished) results.push(verbs[verb](problem, { seed, resume: checkpoint.position }));
    if (shard) {
      // A shard that starts today must fit one that was done then.
      const files = [fileOf(shard), `${fileOf(shard)}.2`];
      await asyncVerbs[verb](problem, { shard: '2/2', checkpoint: files[1] });
      results.push(asyncVerbs.merge(files));
    }
    for (const result of results) {
      expect([verb, seed, await answerOf(verb, result)]).toEqual([verb, seed, answer]);
      const { found, value } = await result;
      if (found) expect(plain([...problem])).toContainEqual(plain([value])[0]);
    }
  }
});
