// How long the engine keeps the event loop, or a caller with a timeout, waiting on a large problem.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as tremaux from 'tremaux';
import * as tremauxAsync from 'tremaux/async';
import { LARGE_MODELS, largeModel } from './large-models.js';

const {
  colorings,
  cycles,
  exactCover,
  Model,
  paths,
  permutations,
  problem,
  queens,
  reachable,
  subsets,
  sudoku,
} = tremaux;
const [verbs, asyncVerbs] = [{ ...tremaux }, { ...tremauxAsync }];
const upTo = (size) => [...Array(size).keys()];
const TIMEOUTS = [20, 150, 400, 900];
/** A model's later strategies start only after some seconds. */
const LONG_RUN_MS = 12_000;

function grid(side) {
  const weight = (cell) => 1 + ((cell * 7919) % 100) / 10;
  const edges = upTo(side * side).flatMap((cell) => [
    ...(cell % side < side - 1 ? [[cell, cell + 1, weight(cell)]] : []),
    ...(cell + side < side * side ? [[cell, cell + side, weight(cell + 1)]] : []),
  ]);
  return { edges, directed: false };
}

/** Each gives the verbs to try, and the problem. */
export const PROBLEMS = {
  'paths, 1,000,000 vertices': () => ['best count', paths(grid(1000), { from: 0, to: 999_999 })],
  'cycles, 250,000 vertices': () => ['best count', cycles(grid(500))],
  'reachable, 1,000,000 vertices': () => ['count', reachable(grid(1000), { from: 0 })],
  'colorings, 1,000,000 vertices': () => ['best count', colorings(grid(1000), { colors: 3 })],
  'a cover, 1,000,000 options': () => {
    const option = (index) => ({
      items: [0, 1, 2].map((part) => 1000 * part + (Math.floor(index / 31 ** part) % 1000)),
      cost: (index * 7919) % 1000,
    });
    return ['best count', exactCover({ primary: upTo(3000), options: upTo(1e6).map(option) })];
  },
  'queens, 2,000 wide with one placed': () => ['find solutions', queens(2000, { placed: [[0, 5]] })],
  'queens, 22 wide': () => ['count', queens(22)],
  'sudoku, 25 wide and empty': () => ['count', sudoku('.'.repeat(625))],
  'permutations of 30,000': () => ['count solutions', permutations(upTo(30_000))],
  'subsets of 300,000': () => ['count solutions', subsets(upTo(300_000))],
  'a definition': () => [
    'count',
    problem({
      start: () => [],
      choices: (bits) => (bits.length < 99 ? [0, 1] : []),
      apply: (bits, bit) => bits.push(bit),
      undo: (bits) => bits.pop(),
      isSolution: () => true,
      identity: 'bits',
    }),
  ],
  'a model, 2,000 tasks that cannot overlap': () => [
    'count find',
    new Model((m) => {
      const starts = m.array(2000, () => m.int(0, 20_000));
      m.noOverlap(starts.map((start, task) => ({ start, duration: 1 + (task % 5) })));
      return starts;
    }),
  ],
  'a model, a chain of 20,000': () => [
    'count find',
    new Model((m) => {
      const chain = m.array(20_000, () => m.int(0, 40_000));
      m.require(chain.slice(1).map((value, place) => chain[place].lt(value)));
      return chain;
    }),
  ],
  'a model, 40,000 values ruled out': () => [
    'count find',
    new Model((m) => {
      const number = m.int(0, 40_000);
      m.require(number.in(upTo(40_000).map((value) => value + 1)).not());
      return number;
    }),
  ],
  ...Object.fromEntries(
    LARGE_MODELS.map((name) => [`a model, ${name}`, () => ['best count', largeModel(name)]]),
  ),
};

/** The longest time between two turns of the event loop while `work` runs. */
async function longestBlock(work) {
  let [longest, last] = [0, performance.now()];
  const look = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(look, 1);
  await work();
  look();
  clearInterval(timer);
  return longest;
}

async function finish(pending) {
  const result = await pending;
  if (result.next) for await (const _ of result);
}

/** The problem keeps its set-up from one call to the next, so the calls stop in different parts of it. */
export async function overrun(name) {
  const [names, made] = PROBLEMS[name]();
  let longest = 0;
  for (const verb of names.split(' ')) {
    for (const timeout of TIMEOUTS) {
      const start = performance.now();
      const result = verbs[verb](made, { timeout });
      if (result.next) for (const _ of result);
      longest = Math.max(longest, performance.now() - start - timeout);
    }
  }
  return { ms: longest };
}

export async function block(name) {
  const [names, made] = PROBLEMS[name]();
  const folder = mkdtempSync(join(tmpdir(), 'tremaux-pauses-'));
  const ms = await longestBlock(async () => {
    for (const verb of names.split(' ')) {
      const long = {
        checkpoint: join(folder, verb),
        ...(made.recipe && verb !== 'solutions' && { threads: 2 }),
      };
      for (const options of [{}, long]) await finish(asyncVerbs[verb](made, { ...options, timeout: 1500 }));
    }
    if (made instanceof Model && made.goal) await asyncVerbs.best(made, { timeout: LONG_RUN_MS });
  });
  rmSync(folder, { recursive: true });
  return { ms };
}

export async function crowd() {
  const searches = () =>
    upTo(500).map((index) =>
      asyncVerbs[index % 2 ? 'count' : 'find'](
        queens(index % 2 ? 18 : 28, { strategy: index % 2 ? undefined : 'backtracking' }),
        { timeout: 2000 },
      ),
    );
  return { ms: await longestBlock(() => Promise.all(searches())) };
}
