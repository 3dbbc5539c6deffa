// What users get wrong in their callbacks and modules.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { best, count, fromModule, problem, solutions, trace, tree } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { expectRefusal, MAIN, scratchFile, startTremaux, tremaux } from '../support/command.js';

const bits = (more = {}) => ({
  root: '',
  children: (node) => [`${node}0`, `${node}1`],
  isSolution: (node) => node.length === 3,
  ...more,
});
const failAt = (bad) => (node) => {
  if (node === bad) throw new Error('boom');
  return node.length === 3;
};
const moduleOf = (source) =>
  scratchFile(
    'problem.mjs',
    `import { tree } from 'tremaux';\n${source}`.replace(
      "'tremaux'",
      JSON.stringify(new URL('../../dist/index.js', import.meta.url)),
    ),
  );

test('an endless descent with growing nodes is stopped before the heap is full', () => {
  const file = moduleOf(
    'export default tree({ root: [], children: (n) => [[...n, 0]], isSolution: () => false });',
  );
  const { status, stderr } = spawnSync(process.execPath, ['--max-old-space-size=300', MAIN, 'count', file], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([4, expect.stringMatching(/running out of memory, [\d,]+ levels deep/)]);
});

test('choices that never end are refused', () => {
  function* children() {
    for (;;) yield 0;
  }
  expect(() => count(tree({ root: 0, children, isSolution: () => false }))).toThrow(
    /10,000,000 choices at most/,
  );
});

test.each([
  [{ isSolution: async () => false }, /isSolution cannot be async/],
  [{ isSolution: () => Promise.resolve(false) }, /isSolution failed.*a promise/],
  [{ allows: () => Promise.resolve(false) }, /allows failed.*a promise/],
  [{ allows: (_node, child) => (child === '1' ? false : undefined) }, /allows failed.*returned nothing/],
])('a verdict that would mislead is an error: %#', (more, message) => {
  expect(() => count(tree(bits(more)))).toThrow(message);
});

test('a class instance is refused by name', () => {
  class Definition {
    start() {}
  }
  expect(() => problem(new Definition())).toThrow(/start is inherited/);
});

test('what came before a failure is still delivered', async () => {
  const failing = tree(bits({ isSolution: failAt('011') }));
  const seen = [];
  await expect(async () => {
    for await (const solution of asyncVerbs.solutions(failing)) seen.push(solution);
  }).rejects.toThrow(/boom/);
  expect(seen).toEqual(['000', '001', '010']);

  let last;
  expect(() => {
    for (last of trace(failing));
  }).toThrow(/boom/);
  expect(last).toMatchObject({ type: 'enter', label: '011' });
});

test('a position does not stumble on nodes that the search never met', () => {
  const failing = tree(bits({ isSolution: failAt('1') }));
  const first = solutions(failing, { limit: 1 });
  expect([...first]).toEqual(['000']);
  expect([...solutions(failing, { limit: 1, resume: first.position })]).toEqual(['001']);
});

test('best refuses a position made under another cost or goal', () => {
  const ones = (node) => node.replaceAll('0', '').length;
  const { position } = best(tree(bits({ cost: ones })), { limit: 1 });
  for (const other of [
    { cost: ones, goal: 'maximize' },
    { cost: (node) => -ones(node) },
    { cost: (node) => ones(node) + 1 },
  ])
    expect(() => best(tree(bits(other)), { resume: position })).toThrow(/another search/);
});

test('a module that cannot be loaded fails the listing when it is read', async () => {
  const listing = asyncVerbs.solutions(fromModule('no-such-file.ts'));
  await sleep(50);
  await expect(listing.next()).rejects.toThrow(/no such file/);
});

test.each([
  [
    'setInterval(() => {}, 1000); export default tree({ root: 0, children: () => [], isSolution: () => true });',
    0,
    /^$/,
  ],
  ['await new Promise(() => {});', 4, /nothing will settle/],
  ['export default () => { throw new Error("boom"); };', 4, /boom \(.*problem.mjs:2\)/],
])('the command ends after %s', (source, status, stderr) => {
  expect(tremaux(['count', moduleOf(source)])).toMatchObject({
    status,
    stderr: expect.stringMatching(stderr),
  });
});

test.each(['SIGINT', 'SIGTERM'])('%s ends a callback that never returns', async (signal) => {
  const file = moduleOf(
    'export default tree({ root: 0, children() { console.log("in"); for (;;); }, isSolution: () => false });',
  );
  const { child } = startTremaux(['count', file]);
  await once(child.stdout, 'data');
  const presses = setInterval(() => child.kill(signal), 100);
  expect(await once(child, 'exit')).toEqual([null, signal]);
  clearInterval(presses);
});

test('a fault in what a module builds names its line', () => {
  const file = scratchFile(
    'half.mjs',
    "import { Model } from 'tremaux';\nexport default () => new Model((m) => m.int(0, 1.5));",
  );
  expectRefusal(['count', file], /whole number.*half\.mjs:2\)/);
});
