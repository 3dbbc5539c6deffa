import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, ROOT, scratchFile, startTremaux, tremaux } from '../support/command.js';
import { isQueensSolution } from '../support/queens.js';

test.each([
  ['count queens 8', '92\n'],
  ['count queens 0', '1\n'],
  ['count queens 17', '95815104\n'],
  ['count --threads 2 queens 12 --unique', '1787\n'],
  ['list queens 4', '.Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n'],
  ['list queens 4 --format matrix', '0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100\n'],
  ['list queens 4 --format columns', '1 3 0 2\n2 0 3 1\n'],
  ['list queens 4 --json', '[1,3,0,2]\n[2,0,3,1]\n'],
  ['list queens 8 --json --limit 1', '[0,4,7,5,2,6,1,3]\n'],
  ['list queens 3', ''],
  ['find queens 4', '.Q..\n...Q\nQ...\n..Q.\n'],
  ['--version', `${JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8')).version}\n`],
])('tremaux %s', (args, stdout) => {
  expect(tremaux(args)).toEqual({ status: 0, stdout, stderr: '' });
});

test('reads boards from files and standard input', () => {
  expect(tremaux('count queens -', '8\n').stdout).toBe('92\n');
  expect(
    tremaux(['list', 'queens', scratchFile('board.txt', '.*..\n....\n....\n....\n'), '--json']).stdout,
  ).toBe('[2,0,3,1]\n');
});

test('--json prints one result, with big integers as strings', () => {
  expect(JSON.parse(tremaux('count queens 8 --json').stdout)).toMatchObject({
    value: '92',
    complete: true,
    stoppedBy: null,
    stats: { nodes: 2056 },
    notes: [],
    position: null,
  });
  expect(JSON.parse(tremaux('find queens 3 --json').stdout)).toMatchObject({
    value: null,
    found: false,
    complete: true,
  });
});

test('find exits with 1 when there is none, and says why', () => {
  const { status, stdout, stderr } = tremaux('find queens -', 'Q..Q\n....\n....\n....');
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain('(row 0, column 0) and (row 0, column 3) attack each other');
});

test('a board too large to draw comes as columns', () => {
  const { status, stdout, stderr } = tremaux('find queens 1000000');
  expect([status, isQueensSolution(stdout.split(' ').map(Number), 1_000_000)]).toEqual([0, true]);
  expect(stderr).toContain('too large to draw');
  expect(tremaux('find queens 200').stdout).toMatch(/^([.Q]{200}\n){200}$/);
});

test.each([
  ['count queens 26 --timeout 200ms', 3],
  ['count queens 12 --max-nodes 1e4', 3],
  ['count queens 12 --limit 5', 0],
])('tremaux %s calls its answer partial', (args, status) => {
  expect(tremaux(args)).toEqual({
    status,
    stdout: expect.stringMatching(/^\d+\n$/),
    stderr: expect.stringContaining('partial'),
  });
});

test('a find that was stopped does not claim that there is none', () => {
  expect(tremaux('find queens - --max-nodes 1', 'Q....\n.....\n.....\n.....\n.....').status).toBe(3);
});

test('--stats and --help', () => {
  expect(tremaux('count queens 8 --stats')).toMatchObject({
    stdout: '92\n',
    stderr: expect.stringContaining('2,056 nodes'),
  });
  for (const args of ['--help', 'list queens --help']) {
    expect(tremaux(args)).toMatchObject({ status: 0, stdout: expect.stringContaining('Examples:') });
  }
});

test.each([
  ['count queens -3', /not -3/],
  ['count queens 2.5', /not 2.5/],
  ['count queens 29', /0 to 28/],
  ['find queens 1000001', /1,000,000/],
  ['count queens', /missing required argument/],
  ['count queens 8 9', /too many arguments/],
  ['count queens 8 --fast', /unknown option '--fast'/],
  ['count queens 8 --limt 3', /--limt.*--limit/],
  ['count queens 8 --timeout 5', /with its unit/],
  ['count queens 8 --threads 0', /threads must be/],
  ['list queens 8 --format svg', /board, matrix, columns/],
  ['count kings 8', /unknown problem "kings"/],
  ['tally queens 8', /unknown command 'tally'/],
  ['count queens absent.txt', /absent.txt: no such file/],
])('tremaux %s is refused', (args, cause) => {
  expectRefusal(args, cause);
});

test('a faulty grid is refused with its file and line', () => {
  expectRefusal(['count', 'queens', scratchFile('bad.txt', '...\n..\n...')], /bad.txt:2: the grid is ragged/);
  expectRefusal('count queens - --unique', /empty boards only/, 'Q.\n..');
});

test('a closed pipe ends a listing quietly', async () => {
  const { child, ended } = startTremaux('list queens 19');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toEqual({ status: 0, stderr: '' });
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('%s ends a listing whose reader has stalled', async (signal, status) => {
  const { child, ended } = startTremaux('list queens 17 --threads 2');
  await once(child.stdout, 'readable');
  child.kill(signal);
  expect(await ended).toEqual({ status, stderr: expect.stringContaining(`stopped by ${signal}`) });
});
