import {
  colorings,
  combinations,
  cycles,
  exactCover,
  fromModule,
  Model,
  paths,
  permutations,
  problem,
  queens,
  sudoku,
  trace,
  tree,
} from 'tremaux';
import { expect, test } from 'vitest';

const reasonsOf = (searched, options?) =>
  [...trace(searched, options)].flatMap(({ label, reason }) => (reason ? [`${label}: ${reason}`] : []));

const edgesOf = (text) => ({ edges: text.split(' ').map((edge) => [...edge]) });
const KITE = edgesOf('ab ac bc bd cd de');
const undirected = true;

test.each([
  [
    queens(4, { strategy: 'backtracking' }),
    'row 1, column 1: the queen in row 0 attacks it along a diagonal',
  ],
  [queens(4, { strategy: 'backtracking', blocked: [[0, 0]] }), 'row 0, column 0: it is blocked'],
  [paths(KITE, { from: 'a', to: 'd', undirected }), 'a: it is already on the path'],
  [paths(edgesOf('ab ac'), { from: 'a', to: 'c' }), 'b: no target can be reached from there'],
  [paths(KITE, { from: 'a', to: 'e', through: ['b'] }), 'c: a vertex that must be visited could then not be'],
  [cycles(KITE, { undirected }), 'a: the cycles through it were found when the search started from there'],
  [permutations('aab', { distinct: true }), 'a: an equal item has been tried in this place'],
  [combinations('abc', 2, { prune: ([first]) => first === 'b' }), 'b: prune returns true for it'],
  [
    colorings(edgesOf('ab'), { colors: ['red', 'blue'] }),
    expect.stringMatching(/^red for .: its neighbor . has/),
  ],
  [
    exactCover({ primary: [...'abc'], options: [[...'ab'], [...'ac'], [...'bc']] }),
    'a b: no option is left that covers c',
  ],
])('a built-in problem says why: %#', (searched, expected) => {
  expect(reasonsOf(searched)).toContainEqual(expected);
  for (const seed of [undefined, 1])
    for (const event of trace(searched, { seed }))
      if (event.type === 'prune') expect(event.reason).toMatch(/^[a-z]/);
});

test("a coloring's reason names a neighbor that has the color", () => {
  const colorOf = new Map();
  for (const { type, label, reason } of trace(colorings(KITE, { colors: 3 }), { seed: 3 })) {
    const [color, vertex] = label.split(' for ');
    if (type === 'enter') colorOf.set(vertex, color);
    if (type === 'leave') colorOf.delete(vertex);
    if (type !== 'prune') continue;
    const [, neighbor] = /neighbor (.)/.exec(reason);
    expect([colorOf.get(neighbor), KITE.edges]).toEqual([
      color,
      expect.arrayContaining([[vertex, neighbor].sort()]),
    ]);
  }
});

test('a root with nothing to try, and a number of colors that nobody gave, are noted', () => {
  const notesOf = (searched) => {
    const events = trace(searched);
    Array.from(events);
    return events.notes;
  };
  expect(notesOf(colorings(edgesOf('ab bc ac'), { colors: 2 }))).toEqual([
    expect.stringMatching(/because ., . and . are all neighbors of each other, and so need 3 colors/),
  ]);
  expect(notesOf(colorings(KITE))).toEqual([
    expect.stringMatching(/no number of colors was given, so this tries 3/),
  ]);
});

test('each dead end of a sudoku names a cell or a house that has run out', () => {
  const puzzle = '4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......';
  const cells = Array.from(puzzle, (symbol) => Number(symbol) || 0);
  const housesOf = (cell) => {
    const [row, column] = [Math.floor(cell / 9), cell % 9];
    return [`row ${row + 1}`, `column ${column + 1}`, `box ${row - (row % 3) + Math.floor(column / 3) + 1}`];
  };
  const fits = (cell, value) =>
    cells[cell] === 0 &&
    !cells.some(
      (each, other) => each === value && housesOf(other).some((house) => housesOf(cell).includes(house)),
    );
  const kinds = new Set();
  for (const { type, label, reason } of trace(sudoku(puzzle))) {
    const [value, row, column] = label.match(/\d/g).map(Number);
    if (reason) {
      const [, number, house] = /for (\d) in (.*)/.exec(reason) ?? [];
      const places = [...cells.keys()].filter((cell) =>
        house ? housesOf(cell).includes(house) : reason.endsWith(housesOf(cell).slice(0, 2).join(', ')),
      );
      const values = house ? [Number(number)] : [1, 2, 3, 4, 5, 6, 7, 8, 9];
      expect(places.length).toBe(house ? 9 : 1);
      expect(places.filter((cell) => values.some((each) => fits(cell, each)))).toEqual([]);
      kinds.add(house?.split(' ')[0]);
    }
    cells[9 * row + column - 10] = type === 'leave' ? 0 : value;
  }
  expect(kinds.size).toBeGreaterThan(1);
});

test('a model names its variables by their keys, and the rule that failed by its name or its formula', async () => {
  const model = (name?) =>
    new Model((m) => {
      const { x, y } = m.record(['x', 'y'], () => m.int(1, 6));
      m.allDifferent([x, y]);
      const rule = m.require(x.minus(y).abs().times(x).eq(12));
      if (name) rule.named(name);
      return [];
    });
  expect(reasonsOf(model('the product'))).toContainEqual(
    expect.stringMatching(/^[xy] = \d: “the product” cannot hold$/),
  );
  expect(reasonsOf(model())).toContainEqual(
    expect.stringMatching(/product\(.*\|x - y\|.*\) = 12 cannot hold$/),
  );
  const zebra = reasonsOf(await fromModule('examples/zebra.ts'));
  expect([zebra.length > 3, zebra.filter((line) => /#|variable \d/.test(line))]).toEqual([true, []]);
});

test('why explains a refusal, and is asked only by a trace', () => {
  let asked = 0;
  const why = (_, choice) => `${choice} is odd${'!'.repeat(++asked)}`;
  const shared = { allows: (_, choice) => choice % 2 === 0, why };
  const defined = problem({
    start: () => [],
    choices: () => [1, 2],
    apply: (taken, choice) => taken.push(choice),
    undo: (taken) => taken.pop(),
    isSolution: (taken) => taken.length > 0,
    ...shared,
  });
  expect([[...defined], asked]).toEqual([[[2]], 0]);
  expect(reasonsOf(defined)).toEqual(['1: 1 is odd!']);
  expect(reasonsOf(tree({ root: 0, children: () => [3], isSolution: () => false, ...shared }))).toEqual([
    '3: 3 is odd!!',
  ]);
});

test('with optimize, events carry costs and bounds', async () => {
  const events = [...trace(await fromModule('examples/knapsack.ts'), { optimize: true })];
  expect(events.flatMap(({ cost }) => cost ?? [])).toEqual([160, 180, 220]);
  expect(events).toContainEqual({
    type: 'prune',
    depth: 3,
    label: 'leave the tent',
    bound: 124,
    reason: 'it can reach at most 124, and the best so far is 180',
  });
});
