import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  backtrack,
  colorings,
  count,
  fromModule,
  InputError,
  Model,
  paths,
  permutations,
  problem,
  product,
  tree,
} from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { expectRefusal, scratchFolder, tremaux } from '../support/command.js';
import { someOf } from '../support/effort.js';

const DIGITS = [0, 1, 2, 3];
const next = (digit) => DIGITS.filter((other) => other !== digit);
const WITH_FUNCTIONS = {
  backtrack: (options) => backtrack(({ choose }) => [choose(DIGITS), choose(DIGITS)], options),
  problem: (options) =>
    problem({
      start: () => [],
      choices: (taken) => (taken.length < 2 ? DIGITS : []),
      apply: (taken, digit) => taken.push(digit),
      undo: (taken) => taken.pop(),
      isSolution: (taken) => taken.length === 2,
      ...options,
    }),
  tree: (options) =>
    tree({
      root: '',
      children: (word) => (word.length < 2 ? DIGITS.map((digit) => word + digit) : []),
      isSolution: (word) => word.length === 2,
      ...options,
    }),
  permutations: (options) => permutations(DIGITS, { prune: () => false, ...options }),
  product: (options) => product([DIGITS, DIGITS], { prune: () => false, ...options }),
  Model: (options) =>
    new Model((m) => {
      const pair = m.array(2, () => m.int(0, 3));
      m.predicate(pair, () => true);
      return pair;
    }, options),
};
const OF_DATA = {
  paths: (options) => paths(next, { from: 0, ...options }),
  colorings: (options) => colorings({ neighbors: next, vertices: [0] }, { colors: 4, ...options }),
};
const stopped = (made) => JSON.parse(JSON.stringify(count(made, { maxNodes: 2 }).position));

describe.each(Object.entries(WITH_FUNCTIONS))('%s with no identity', (_, make) => {
  test('resumes only on the same object, or once it has an identity', () => {
    const first = make();
    const [resume, { value }] = [stopped(first), count(first)];
    expect(count(first, { resume }).value).toBe(value);
    expect(() => count(make(), { resume })).toThrow(/give the problem an identity/);
    expect(count(make({ identity: 'any' }), { resume }).value).toBe(value);
  });

  test('is refused a checkpoint or a shard before it starts', async () => {
    const checkpoint = join(scratchFolder(), 'saved.json');
    await expect(asyncVerbs.count(make(), { checkpoint })).rejects.toThrow(
      /to use a checkpoint, give .* identity/,
    );
    await expect(asyncVerbs.count(make(), { shard: '1/2' })).rejects.toThrow(
      /to use a shard, give .* identity/,
    );
    expect(existsSync(checkpoint)).toBe(false);
  });
});

test.each(Object.entries({ ...WITH_FUNCTIONS, ...OF_DATA }))(
  '%s resumes only with an equal identity',
  async (_, make) => {
    const resume = stopped(make({ identity: { total: 8 } }));
    expect(count(make({ identity: { total: 8 } }), { resume }).value).toBe(count(make()).value);
    for (const identity of [{ total: 9 }, undefined])
      expect(() => count(make({ identity }), { resume })).toThrow(InputError);

    const parts = [8, 9].map((total) => join(scratchFolder(), `${total}.json`));
    for (const [place, checkpoint] of parts.entries())
      await asyncVerbs.count(make({ identity: checkpoint }), { shard: `${place + 1}/2`, checkpoint });
    await expect(asyncVerbs.merge(parts)).rejects.toThrow(/identity/);
  },
);

test('identities that JSON would confuse are told apart, and those that are not data are refused', () => {
  const large = (last) => Array.from({ length: 5000 }, (_, place) => [[[place < 4999 ? 0 : last]]]);
  const identities = [
    1,
    '1',
    1n,
    null,
    NaN,
    Infinity,
    [],
    {},
    [undefined],
    [null],
    new Set([1]),
    new Set([2]),
    new Map([[1, 2]]),
    new Map([[1, 3]]),
    new Date(0),
    new Date(1),
    /a/,
    /b/,
    Uint8Array.of(7),
    large(1),
    large(2),
  ];
  const fingerprints = identities.map(
    (identity) => stopped(WITH_FUNCTIONS.backtrack({ identity })).fingerprint,
  );
  expect(new Set(fingerprints).size).toBe(identities.length);
  const circle = { next: {} };
  circle.next = circle;
  for (const identity of [{ cost: () => 1 }, circle])
    expect(() => WITH_FUNCTIONS.backtrack({ identity })).toThrow(/identity must be plain data/);
});

/** Six dice must come to a total, which each module gets in its own way. Random descents cannot tell 8 from 9. */
const dice = (imports, total) => `import { backtrack } from 'tremaux';
  const here = (name) => new URL(name, import.meta.url);
  ${imports}
  export default async () => {
    const wanted = Number(${total});
    return backtrack(({ choose, check }) => {
      let sum = 0;
      for (let die = 0; die < 6; die++) sum += choose([1, 2, 3, 4, 5, 6]);
      check(sum === wanted);
    });
  };`;
const FS = "import fs, { readFileSync } from 'node:fs';";
const MODULES = {
  'a read at the top': ['mjs', `${FS} const text = readFileSync(here('total.json'), 'utf8');`, 'text'],
  'a read while it builds': ['ts', FS, "fs.readFileSync(here('total.json'))"],
  'a promise of a read': [
    'mjs',
    "import { readFile } from 'node:fs/promises';",
    "await readFile(here('total.json'))",
  ],
  'a stream': ['mjs', FS, "await fs.createReadStream(here('total.json')).toArray()"],
  'an import of an import': ['mjs', "import { total } from './lib/outer.mjs';", 'total'],
  'an import of TypeScript': ['ts', "import { total } from './lib/typed';", 'total'],
  'an import of JSON': ['ts', "import data from './data.json';", 'data.total'],
  'an import by a computed name': ['mjs', '', "(await import(['./lib', 'inner.mjs'].join('/'))).total"],
  'a read by an import': ['mjs', "import { total } from './lib/reader.mjs';", 'total'],
  'a read from a package': ['mjs', FS, "readFileSync(here('node_modules/totals/total.txt'))"],
};

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

const filesFor = (total) => ({
  'total.json': `${total}`,
  'data.json': JSON.stringify({ total }),
  'node_modules/totals/total.txt': `${total}`,
  'lib/outer.mjs': "export * from './inner.mjs';",
  'lib/inner.mjs': `export const total = ${total};`,
  'lib/typed.ts': `export const total: number = ${total};`,
  'lib/reader.mjs': `${FS} export const total = readFileSync(new URL('../total.json', import.meta.url));`,
});

function moduleIn(folder, name) {
  const [ending, ...parts] = MODULES[name];
  write(folder, { ...filesFor(8), [`dice.${ending}`]: dice(...parts) });
  return join(folder, `dice.${ending}`);
}

test.each(someOf(Object.keys(MODULES)))('a checkpoint notices a change to %s, but not a move', (name) => {
  const [folder, moved] = [scratchFolder(), scratchFolder()];
  const module = moduleIn(folder, name);
  const saving = ['--checkpoint', join(folder, 'saved.json')];
  tremaux(['count', module, '--limit', '11', ...saving]);
  cpSync(folder, moved, { recursive: true });
  write(folder, filesFor(9));
  expectRefusal(['count', module, ...saving], /a file that its module uses/);
  expect(tremaux(['count', module.replace(folder, moved), '--threads', '2', ...saving]).stdout).toBe('21\n');
});

test("the program's own reads, and a second load, change nothing", async () => {
  const folder = scratchFolder();
  const module = moduleIn(folder, 'a read at the top');
  const reading = setInterval(() => readFileSync(join(folder, 'lib/inner.mjs')), 1);
  const resume = stopped(await fromModule(module));
  clearInterval(reading);
  expect(count(await fromModule(module), { resume }).value).toBe(21n);
  expect((await asyncVerbs.count(fromModule(module), { resume, background: true })).value).toBe(21n);
});

test('a worker refuses a module whose file has changed since the parent read it', async () => {
  const folder = scratchFolder();
  const loaded = await fromModule(moduleIn(folder, 'a read while it builds'));
  write(folder, filesFor(9));
  await expect(asyncVerbs.count(loaded, { threads: 2 })).rejects.toThrow(/total\.json differs/);
});

test('what an import read before fromModule is unknown, so it needs an identity to be stored, but not for threads', async () => {
  const folder = scratchFolder();
  const module = moduleIn(folder, 'a read by an import');
  await fromModule(moduleIn(folder, 'a read by an import'));
  write(folder, { 'second.mjs': readFileSync(module, 'utf8') });
  const second = await fromModule(pathToFileURL(join(folder, 'second.mjs')));
  await expect(asyncVerbs.count(second, { shard: '1/2' })).rejects.toThrow(/reader\.mjs was imported before/);
  expect((await asyncVerbs.count(second, { threads: 2 })).value).toBe(21n);
});
