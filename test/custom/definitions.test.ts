import fc from 'fast-check';
import {
  best,
  checkProblem,
  count,
  estimate,
  find,
  fromModule,
  InputError,
  problem,
  queens,
  SearchError,
  tree,
} from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { expectRefusal, scratchFile, tremaux } from '../support/command.js';
import { collect, conforms } from '../support/conformance.js';
import { thoroughTest } from '../support/some-tests.js';
import { definition } from './random-tree.js';

const RANDOM_TREE = new URL('./random-tree.js', import.meta.url);

function recurse(parts, state = parts.start()) {
  const here = parts.isSolution(state) ? [parts.solution(state)] : [];
  if (here.length > 0 && !parts.extend) return here;
  for (const choice of parts.choices(state).filter((each) => parts.allows(state, each))) {
    parts.apply(state, choice);
    here.push(...recurse(parts, state));
    parts.undo(state, choice);
  }
  return here;
}

const randomParams = fc.record(
  {
    seed: fc.nat(),
    height: fc.nat(7),
    extend: fc.boolean(),
    keyed: fc.boolean(),
    goal: fc.constantFrom('minimize', 'maximize'),
  },
  { noNullPrototype: true },
);
const costOf = (solution) => solution.cost;

conforms(
  'a module with every optional part',
  randomParams.map(async (params) => ({
    problem: await fromModule(RANDOM_TREE, params),
    expected: recurse(definition(params)),
    costOf,
  })),
  { runs: 200 },
);

conforms(
  'tree()',
  randomParams.map((params) => {
    const { start, choices, allows, apply, undo, ...shared } = definition(params);
    const children = (node) =>
      choices(node)
        .filter((choice) => allows(node, choice))
        .map((choice) => {
          const child = structuredClone(node);
          apply(child, choice);
          return child;
        });
    return {
      problem: tree({ root: start(), children, ...shared, identity: params }),
      expected: recurse(definition(params)),
      costOf,
    };
  }),
  { runs: 50, threadedRuns: 0 },
);

test('a sound definition passes the check', () => {
  fc.assert(
    fc.property(randomParams, (params) => {
      expect(checkProblem(problem(definition(params)))).toMatchObject({
        ok: true,
        value: [],
        complete: true,
      });
    }),
  );
});

/** Picks 3 of the digits 1 to 5, in rising order. */
const picking = (changes) =>
  problem({
    start: () => ({ picked: [], sum: 0 }),
    choices: (s) => [1, 2, 3, 4, 5].filter((digit) => digit > (s.picked.at(-1) ?? 0)),
    apply(s, digit) {
      s.picked.push(digit);
      s.sum += digit;
    },
    undo(s) {
      s.sum -= s.picked.pop();
    },
    isSolution: (s) => s.picked.length === 3,
    ...changes,
  });

const shared = [];
const scratch = [];
let calls = 0;

test.each([
  ['undo', { undo: (s) => s.picked.pop() }, [1, 2, 3], /state.sum was 3 and is now 6/],
  [
    'choices',
    { choices: (s) => (s.picked.length === 2 && calls++ % 2 ? [4, 3] : [3, 4]) },
    [3, 3],
    /differ between visits/,
  ],
  [
    'choices',
    { choices: (s) => Object.assign(scratch, [s.sum + 1, s.sum + 2]) },
    [1],
    /changed during the search/,
  ],
  ['solution', { solution: (s) => s.picked }, [1, 2, 3], /shares the live state/],
  ['solution', { solution: (s) => ({ ...s }) }, [1, 2, 3], /solution.picked.length was 3 and is now 2/],
  [
    'bound',
    { cost: (s) => s.sum, bound: (s) => (s.sum === 1 ? 7 : 0) },
    [1],
    /it is 7.*\[1, 2, 3\] of cost 6/,
  ],
  ['bound', { cost: (s) => s.sum, goal: 'maximize', bound: (s) => s.sum + 11 }, [], /\[3, 4, 5\] of cost 12/],
  ['key', { key: (s) => s.picked.length }, [1, 3], /has 2 solutions.*at \[1, 2\] has 3/],
  ['allows', { allows: (s) => s.sum++ < 0 }, [1], /changed the state/],
  ['start', { start: () => ({ picked: shared, sum: 0 }) }, [1], /share something/],
])('the check finds a mistake in %s', (kind, changes, path, message) => {
  const { ok, value } = checkProblem(picking(changes));
  expect({ ok, value }).toEqual({
    ok: false,
    value: [{ kind, path, message: expect.stringMatching(message) }],
  });
});

test('the check allows for sets in a new order, rounding errors and cycles', () => {
  const sound = picking({
    start() {
      const state = { picked: [], sum: 0, unused: new Set([1, 2, 3, 4, 5]) };
      return Object.assign(state, { self: state });
    },
    apply(s, digit) {
      s.picked.push(digit);
      s.sum += digit / 10;
      s.unused.delete(digit);
    },
    undo(s, digit) {
      s.sum -= s.picked.pop() / 10;
      s.unused.add(digit);
    },
  });
  expect(checkProblem(sound)).toMatchObject({ value: [], complete: true });
  expect(checkProblem(sound, { maxNodes: 10 })).toMatchObject({
    ok: true,
    complete: false,
    stoppedBy: 'maxNodes',
  });
});

test.each(['choices', 'allows', 'apply', 'undo', 'isSolution', 'solution', 'cost', 'bound', 'key'])(
  'an error in %s keeps its cause and gains its path',
  (name) => {
    const cause = new RangeError('boom');
    const failing = picking({
      cost: (s) => -s.sum,
      [name]: () => {
        throw cause;
      },
    });
    const paths = { choices: [], isSolution: [], key: [], allows: [1], apply: [1], bound: [1, 2, 4] };
    const expected = {
      name: 'SearchError',
      cause,
      path: paths[name] ?? [1, 2, 3],
      message: expect.stringMatching(`^${name} failed at .*: boom$`),
    };
    expect(() => (name === 'key' ? count(failing) : best(failing))).toThrow(
      expect.objectContaining(expected),
    );
  },
);

test.each([
  [{ choices: () => undefined }, count, /choices failed at the start: it must return a list/],
  [{ key: (s) => s.picked }, count, /must return a string, a number or a bigint/],
  [{ cost: () => Number.NaN }, best, /must return a number, but returned NaN/],
])('a callback that returns nonsense is an error: %#', (changes, verb, message) => {
  expect(() => verb(picking(changes))).toThrow(message);
});

thoroughTest('an endless descent meets the depth limit, which can be moved', () => {
  const descent = (bottom) => tree({ root: 0, children: (n) => [n + 1], isSolution: (n) => n === bottom });
  expect(find(descent(1_000_000)).value).toBe(1_000_000);
  expect(() => find(descent(-1))).toThrow(/deeper than 2,000,000 levels/);
  expect(find(descent(2_500_000), { maxDepth: 2_500_000 }).found).toBe(true);
  for (const verb of [count, find, estimate])
    expect(() => verb(descent(100), { maxDepth: 99 })).toThrow(SearchError);
});

test('a small memory for keys costs time but not exactness', () => {
  const lattice = tree({
    root: [0, 0],
    children: ([x, y]) =>
      [
        [x + 1, y],
        [x, y + 1],
      ].filter(([u, v]) => u <= 40 && v <= 40),
    isSolution: ([x, y]) => x + y === 80,
    key: ([x, y]) => `${x} ${y}`.padEnd(2000),
  });
  const [roomy, cramped] = [256, 1].map((memoMegabytes) => count(lattice, { memoMegabytes }));
  expect([roomy.value, cramped.value]).toEqual([107507208733336176461620n, 107507208733336176461620n]);
  expect(count(lattice, { memoMegabytes: 0, maxNodes: 10 * roomy.stats.nodes }).complete).toBe(false);
});

test('best reports each improvement, and a stopped one is not proved', () => {
  const costs = [];
  const dearest = picking({ cost: (s) => s.sum, goal: 'maximize' });
  expect(best(dearest, { onImprove: (_, cost) => costs.push(cost) })).toMatchObject({
    value: [3, 4, 5],
    cost: 12,
    complete: true,
  });
  expect(costs).toEqual([6, 7, 8, 9, 10, 11, 12]);
  expect(best(dearest, { maxNodes: 4 })).toMatchObject({
    found: true,
    cost: 7,
    complete: false,
    stoppedBy: 'maxNodes',
  });
  expect(best(picking({ cost: () => Infinity }))).toMatchObject({ found: true, cost: Infinity });
});

test.each([
  [() => best(queens(4)), /no cost/],
  [() => picking({ bound: () => 0 }), /bound needs a cost/],
  [() => picking({ cost: () => 0, goal: 'max' }), /'minimize' or 'maximize'/],
  [() => picking({ prune: () => false }), /no option "prune"/],
  [() => tree({ children: () => [], isSolution: () => true }), /needs a root/],
  [() => checkProblem(queens(4)), /built in/],
  [() => count(fromModule(RANDOM_TREE, {})), /await it first/],
])('refusal %#', (attempt, message) => {
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});

const moduleWith = (parts, prelude = '') =>
  scratchFile(
    'mine.ts',
    `import { problem } from 'tremaux';
    enum Size { Default = 3 }
    ${prelude}
    export default ({ size = Size.Default }: { size?: number }) => problem({
      start: (): number[] => [],
      choices: (s) => [0, 1],
      apply: (s, bit) => { s.push(bit); },
      undo: (s) => { s.pop(); },
      isSolution: (s) => s.length === size,
      ${parts}
    });`,
  );

thoroughTest('the command runs TypeScript from anywhere, on threads too', () => {
  const path = moduleWith('cost: (s) => -s.filter(Boolean).length, solution: (s) => new Set(s)');
  expect(tremaux(['count', path])).toEqual({ status: 0, stdout: '8\n', stderr: '' });
  expect(tremaux(['count', path, '--params', '{"size": 18}', '--threads', '2']).stdout).toBe('262144\n');
  expect(tremaux(['best', path]).stdout).toBe('[1]\ncost: -3\n');
  expect(JSON.parse(tremaux(['best', path, '--json', '--threads', '2']).stdout)).toMatchObject({
    value: [1],
    cost: -3,
    found: true,
  });
  expect(tremaux(['best', path, '--max-nodes', '4'])).toEqual({
    status: 3,
    stdout: '[0,1]\ncost: -1\n',
    stderr: expect.stringContaining('not proved'),
  });
  expect(tremaux(['check', path])).toMatchObject({
    status: 0,
    stdout: 'No mistakes found in 14 nodes, the whole tree.\n',
  });
  expectRefusal(['count', path, '--params', '{size: 2}'], /--params must be JSON/);
});

thoroughTest('the command tells failures from answers', () => {
  expect(tremaux(['check', moduleWith('solution: (s) => s')])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('solution: at [0, 0, 0]'),
  });
  const throwing = tremaux(['find', moduleWith('allows: (s) => s.length < 2 || s.nothing.here')]);
  expect(throwing).toEqual({
    status: 4,
    stdout: '',
    stderr: expect.stringMatching(/^tremaux: allows failed at \[0, 0, 0\].*mine.ts:\d+.*\n$/),
  });
  expect(tremaux(['find', moduleWith(''), '--params', '{"size": -1}', '--max-depth', '50']).status).toBe(4);
  expectRefusal('count absent.ts', /absent.ts: no such file/);
  expectRefusal(
    ['count', scratchFile('empty.mjs', 'export const x = 1;')],
    /must export as its default a problem/,
  );
  expectRefusal(['count', scratchFile('broken.ts', '\nexport default (;')], /broken.ts:2/);
  expectRefusal('best queens 4', /no cost/);
});

test('errors and crashes on a thread reach the caller', async () => {
  const throwing = fromModule(
    moduleWith("allows: (s) => { if (s.length > 70) throw new TypeError('boom'); return true; }"),
    { size: 99 },
  );
  const error = await asyncVerbs.count(throwing, { threads: 2 }).catch((caught) => caught);
  expect(error).toBeInstanceOf(SearchError);
  expect([error.path.length, error.cause.name]).toEqual([72, 'TypeError']);
  const exiting = fromModule(moduleWith('allows: (s) => s.length < 70 || process.exit(7)'), { size: 99 });
  await expect(asyncVerbs.count(exiting, { threads: 2 })).rejects.toThrow(/exited with status 7/);
  await expect(
    collect(asyncVerbs.solutions(fromModule(moduleWith('solution: () => () => 0')), { threads: 2 })),
  ).rejects.toThrow(/cannot cross/);
});

test('a module that shuffles on import is refused by threads', async () => {
  const path = moduleWith(
    'choices: () => order',
    'const order = [...Array(20).keys()].sort(() => Math.random() - 0.5);',
  );
  await expect(asyncVerbs.count(fromModule(path), { threads: 2 })).rejects.toThrow(/different search tree/);
  await expect(fromModule(path, { size: 1n })).rejects.toThrow(/plain JSON/);
});
