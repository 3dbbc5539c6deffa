// Compiled, not run: each line states a type that users must get without writing a type argument.
import {
  backtrack,
  best,
  colorings,
  combinations,
  count,
  cycles,
  exactCover,
  find,
  Model,
  paths,
  permutations,
  problem,
  product,
  queens,
  reachable,
  sudoku,
  trace,
  tree,
} from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expectTypeOf } from 'vitest';

const plain = problem({
  start: () => ({ next: 0 }),
  choices: (s) => (s.next < 3 ? [true, false] : []),
  allows(s, take) {
    expectTypeOf([s, take] as const).toEqualTypeOf<readonly [{ next: number }, boolean]>();
    return take;
  },
  apply: (s) => s.next++,
  undo: (s) => s.next--,
  isSolution: (s) => s.next === 3,
});
expectTypeOf([...plain]).toEqualTypeOf<boolean[][]>();
expectTypeOf(count(plain).value).toEqualTypeOf<bigint>();
expectTypeOf(find(plain).value).toEqualTypeOf<boolean[] | undefined>();

const worded = problem({
  start: (): string[] => [],
  choices: () => new Set(['a', 'b']),
  apply: (s, letter) => s.push(letter),
  undo: (s) => s.pop(),
  isSolution: (s) => s.length === 2,
  solution: (s) => ({ word: s.join('') }),
  cost: (s) => s.length,
  label: (_, letter) => letter.toUpperCase(),
});
const cheapest = best(worded, {
  onImprove: (solution) => expectTypeOf(solution).toEqualTypeOf<{ word: string }>(),
});
if (cheapest.found)
  expectTypeOf([cheapest.value.word, cheapest.cost] as const).toEqualTypeOf<readonly [string, number]>();
expectTypeOf((await asyncVerbs.best(worded)).value).toEqualTypeOf<{ word: string } | undefined>();
for (const event of trace(worded))
  if (event.type === 'solution') expectTypeOf(event.solution.word).toBeString();

expectTypeOf([...tree({ root: 1, children: (n) => [2 * n], isSolution: (n) => n > 9 })]).toEqualTypeOf<
  number[]
>();
expectTypeOf([
  ...tree({ root: '', children: (s) => [`${s}a`], isSolution: () => true, solution: (s) => s.length }),
]).toEqualTypeOf<number[]>();
expectTypeOf([...permutations('abc')]).toEqualTypeOf<string[][]>();
expectTypeOf([...combinations([1, 2], 1, { prune: (prefix) => prefix[0] > 1 })]).toEqualTypeOf<number[][]>();
expectTypeOf([...product([[1, 2], ['a']])]).toEqualTypeOf<[number, string][]>();

expectTypeOf([...paths({ 1: [2, 4], 2: [3, 4], 4: [5] }, { from: 1, to: 5 })]).toEqualTypeOf<number[][]>();
expectTypeOf(
  [...paths({ a: ['b'] }, { from: 'a', to: ['a', 'b'], edges: true })][0][0].to,
).toEqualTypeOf<string>();
expectTypeOf([...cycles({ edges: [['a', 'b', 2]] })]).toEqualTypeOf<string[][]>();
expectTypeOf([...cycles({ a: ['b'], b: [] })]).toEqualTypeOf<string[][]>();
expectTypeOf([...reachable(new Map([[1, [2]]]), { from: 1 })]).toEqualTypeOf<number[]>();

expectTypeOf([...exactCover({ primary: ['a'], options: [['a']] })]).toEqualTypeOf<string[][][]>();
expectTypeOf([...exactCover({ primary: [1], options: [{ items: [1], data: { x: 1 } }] })]).toEqualTypeOf<
  { x: number }[][]
>();
expectTypeOf([...sudoku('')]).toEqualTypeOf<number[][][]>();

expectTypeOf([...colorings({ a: ['b'] }, { colors: ['red', 'blue'] })]).toEqualTypeOf<
  Map<string, 'red' | 'blue'>[]
>();

const model = new Model((m) => {
  const [x, flag, who] = [m.int(0, 9), m.bool(), m.choice(['ann', 'bob'])];
  m.predicate([x, flag, who], (...values) =>
    expectTypeOf(values).toEqualTypeOf<[number, boolean, 'ann' | 'bob']>(),
  );
  // @ts-expect-error: not one of its values
  who.eq('eve');
  // @ts-expect-error: a number is no condition
  m.require(x);
  m.runs([who], 'ann', { max: 1 }).onlyIf(flag).named('runs');
  m.automaton([who], { start: 0, accepting: [1], transitions: [[0, 'bob', 1]] });
  m.cumulative([{ start: x.div(2), duration: x.mod(3), demand: m.ifElse(flag, 1, x), present: flag }], 4);
  // @ts-expect-error: not one of its values
  m.runs([who], 'eve', { max: 1 });
  // @ts-expect-error: not one of its values
  m.automaton([who], { start: 0, accepting: [1], transitions: [[0, 'eve', 1]] });
  // @ts-expect-error: a task has a demand
  m.cumulative([{ start: x, duration: 1 }], 4);
  // @ts-expect-error: a constraint is no condition
  flag.implies(m.allDifferent([x]));
  return { x, flag, grid: m.grid(2, 2, () => who), hours: m.record(['mon'], () => x.plus(1)) };
});
expectTypeOf(find(model).value).toEqualTypeOf<
  { x: number; flag: boolean; grid: ('ann' | 'bob')[][]; hours: { mon: number } } | undefined
>();

const plan = new Model((m) => {
  const size = m.choice([0, 1]);
  const tints = m.array(2, () => m.choice(['red', 'blue']));
  const tasks = ['red', 'blue'].map((color) => ({ color, start: m.int(0, 9), duration: 2 }));
  m.noOverlap(tasks, { setup: (a, b) => Number(a.color !== b.color) }).orPay(2.5);
  // @ts-expect-error: the tasks have no such field
  m.noOverlap(tasks, { setup: (a) => a.family });
  // @ts-expect-error: a task has a duration
  m.noOverlap([{ start: 0, duraton: 1 }]);
  m.connected([{ from: 'a', to: 'b' }], { vertices: (name) => size.eq(name === 'a' ? 0 : 1), as: 'tree' });
  // @ts-expect-error: no such shape
  m.connected([], { as: 'ring' });
  return {
    isLarge: size.map((own) => own > 0),
    start: size.map((own) => tasks[own].start),
    color: size.map((own) => tints[own]),
    isOn: m.element([m.bool(), m.bool()], size),
  };
});
const planned = best(plan);
if (planned.found) {
  expectTypeOf(planned.value).toEqualTypeOf<{
    isLarge: boolean;
    start: number;
    color: 'red' | 'blue';
    isOn: boolean;
  }>();
  expectTypeOf(planned.broken[0].name).toEqualTypeOf<string>();
  expectTypeOf(planned.costs).toEqualTypeOf<readonly number[]>();
}

// @ts-expect-error: a key must be a primitive
tree({ root: [0], children: () => [], isSolution: () => true, key: (node) => node });
// @ts-expect-error: children must be nodes
tree({ root: 0, children: () => ['a'], isSolution: () => true });
// @ts-expect-error: threads belong to tremaux/async
count(queens(8), { threads: 2 });

const pairs: string[][] = [['a', 'b']];
expectTypeOf([...cycles({ edges: pairs })]).toEqualTypeOf<string[][]>();

const replayed = backtrack(
  ({ choose }) => {
    const letter = choose('abc');
    return { letter, times: choose([1, 2], (times) => times > letter.length) };
  },
  { cost: ({ times }) => times },
);
expectTypeOf([...replayed]).toEqualTypeOf<{ letter: string; times: number }[]>();
