import * as fs from 'node:fs';
import { join } from 'node:path';
import { find, queens } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test, vi } from 'vitest';
import { parseState, writeState } from '../../src/async/node/checkpoint-file.js';
import { replaceFile } from '../../src/async/node/replace-file.js';
import { scratchFile, scratchFolder } from '../support/command.js';
import { leastDistance, MODULE } from './searches.js';

vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync), fsyncSync: vi.fn(real.fsyncSync) };
});

const refusal = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

test('a rename that fails in passing is tried again, and the folder is synced after it', () => {
  const file = scratchFile('state', 'old');
  fs.renameSync.mockImplementationOnce(refusal('EPERM')).mockImplementationOnce(refusal('EBUSY'));
  let synced;
  fs.fsyncSync.mockImplementationOnce((descriptor) => {
    synced = [fs.fstatSync(descriptor).isDirectory(), fs.readFileSync(file, 'utf8')];
  });
  replaceFile(file, 'new');
  expect(synced).toEqual([true, 'new']);
});

test('one that fails for good leaves the old file, and nothing else', () => {
  const file = scratchFile('state', 'old');
  fs.renameSync.mockImplementationOnce(refusal('EIO'));
  expect(() => replaceFile(file, 'new')).toThrow('EIO');
  expect([fs.readFileSync(file, 'utf8'), fs.readdirSync(join(file, '..'))]).toEqual(['old', ['state']]);
});

test("a solution in another runtime's format is found again", async () => {
  for (const [verb, problem, expected] of [
    [asyncVerbs.find, queens(9), { value: find(queens(9)).value }],
    [asyncVerbs.best, asyncVerbs.fromModule(MODULE, { n: 7 }), { cost: leastDistance(7) }],
  ]) {
    const checkpoint = join(scratchFolder(), 'search.json');
    await verb(problem, { checkpoint });
    const state = parseState(checkpoint, fs.readFileSync(checkpoint, 'utf8'));
    // JavaScriptCore's format starts with a version number, where V8's starts with the byte 255.
    const serialized = Buffer.from([13, 0, 0, 0, 1]).toString('base64');
    writeState(checkpoint, { ...state, solution: { ...state.solution, serialized } });
    expect(await verb(problem, { checkpoint })).toMatchObject({ found: true, complete: true, ...expected });
    expect((await asyncVerbs.merge([checkpoint])).notes).toEqual([
      expect.stringContaining('another runtime'),
    ]);
  }
});
