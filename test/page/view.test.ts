import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { profile, queens, trace } from 'tremaux';
import { expect } from 'vitest';
import { measureGrowth } from '../../src/page/growth.js';
import { countersOf, describeWithBrowser, press, solutionsOn } from '../support/browser.js';
import { expectRefusal, scratchFile, scratchFolder, tremaux } from '../support/command.js';
import { someOf } from '../support/effort.js';
import { someTests } from '../support/some-tests.js';
import { sentenceAfter, treeOn, view } from './pages.js';

const test = someTests();

const HOSTILE = [
  '</script><script>alert(1)</script>',
  '<img src=x onerror=alert(1)>',
  '<!-- data -->',
  "$& $' &amp;",
];
const PUZZLE = '15..8..........6..3.4..2.9..2..6.9....62....58.5.9.7....9...1.....9...2....7.35..';

const stateOf = async (page) => [
  await page.innerHTML('#picture'),
  await page.textContent('#sentence'),
  await countersOf(page),
];

test("the growth chart's figures are those of profile", () => {
  const tried = (n, strategy) => profile(queens(n, { strategy })).value.tried;
  const { emptyBoards, current } = measureGrowth({ n: 12, placed: [], blocked: [] });
  for (const { n, bruteForce, permutations } of emptyBoards.slice(0, 3))
    expect([bruteForce, permutations]).toEqual([tried(n, 'brute-force'), tried(n, 'permutations')]);
  expect(emptyBoards.find(({ n }) => n === 8).backtracking).toBe(15720);
  expect(current.backtracking / tried(12, 'backtracking')).toBeCloseTo(1, 0);
});

test('view writes to a pipe, and replaces no file but a page', () => {
  expect(tremaux('view queens 4').stdout).toMatch(/^<!doctype html>/);
  const board = scratchFile('board.txt', '4');
  expectRefusal(['view', 'queens', board, '-o', board], /not replaced/);
  expect(readFileSync(board, 'utf8')).toBe('4');
  expectRefusal(['view', 'queens', '4', '-o', join(scratchFolder(), 'no/page.html')], /cannot write/);
});

test("--optimize goes by a graph's weights", () => {
  const graph = scratchFile('roads.csv', 'from,to,weight\nA,B,1\nB,C,1\nA,C,5\n');
  const { stdout } = tremaux(`trace paths ${graph} --from A --to C --optimize`);
  expect(stdout.match(/solution .*/g)).toEqual(['solution ["A","B","C"], cost 2']);
});

describeWithBrowser('a page', (open) => {
  test('steps through the trace, and back through the same moments', async () => {
    const page = await open(view('queens 4'));
    const events = [...trace(queens(4, { strategy: 'backtracking' }))].slice(0, 45);
    const states = [await stateOf(page)];
    const verbs = { enter: 'Put a queen on', prune: 'Refuse', leave: 'Take back the queen at' };
    for (const { type, label, depth } of events) {
      await press(page, 'ArrowRight');
      states.push(await stateOf(page));
      expect(states.at(-1)[1]).toContain(type === 'solution' ? 'solution 1' : `${verbs[type]} ${label}`);
      expect(await page.locator('.queen:not(.lifted)').count()).toBe(
        depth - ['prune', 'leave'].includes(type),
      );
    }
    for (const state of states.reverse()) {
      expect(await stateOf(page)).toEqual(state);
      await press(page, 'ArrowLeft');
    }
    expect(await sentenceAfter(page, 3)).toBe(
      'Refuse row 1, column 1: the queen in row 0 attacks it along a diagonal.',
    );
    expect(await page.getAttribute('.attacker', 'transform')).toBe('translate(0 0)');
    expect(await sentenceAfter(page, 9)).toMatch(/dead end, because row 2 has no square/);
  });

  test.each(
    someOf([
      ['queens 7 --strategy backtracking', '.board'],
      ['queens 4 --strategy brute-force --seed 3', '.board'],
      ['paths GRAPH --from a --to e --undirected', '.graph'],
      ['cycles GRAPH --undirected --edges', '.graph'],
      ['reachable GRAPH --from a', '.graph'],
      [`sudoku ${PUZZLE}`, '.sudoku'],
      ['colorings GRAPH --colors 3', '.graph'],
      ['subsets a b c', '.choices'],
      ['examples/langford.ts', '.choices'],
      ['examples/send-more-money.ts', '.choices'],
      ['queens 3 --strategy bitboard', '.board'],
      ['queens 0', '.board'],
    ]),
  )('of %s has the counters of profile and the solutions of list', async (problem, picture) => {
    const args = problem.replace('GRAPH', scratchFile('graph.txt', 'a b\na c\nb c\nb d\nc d\nd e\nc e\n'));
    const page = await open(view(args));
    const { depths, ...totals } = JSON.parse(tremaux(`profile ${args} --json`).stdout).value;
    // Every step is drawn and worded, which would log any fault.
    const sentences = await page.evaluate(() => {
      const { max } = document.getElementById('scrubber');
      return Array.from({ length: Math.min(max, 400) }, () => {
        document.getElementById('forward').click();
        return document.getElementById('sentence').textContent;
      });
    });
    expect(
      sentences.filter((sentence) => !/^[A-Z].+\.$/.test(sentence) || /undefined|NaN/.test(sentence)),
    ).toEqual([]);
    await press(page, 'End');
    expect([await countersOf(page), await countersOf(page, '-total')]).toEqual([totals, totals]);
    const rows = await page.locator('#depths td:last-child').allTextContents();
    const pruned = rows.map((text) => Number(text.replaceAll(',', '')));
    if (depths.length <= 13) expect(pruned).toEqual(depths.slice(1).map((depth) => depth.pruned));
    const squeezed = (text) => text.match(/[^\s",:[\]{}]+/g);
    expect(squeezed((await solutionsOn(page)).join('\n'))).toEqual(squeezed(tremaux(`list ${args}`).stdout));
    expect(await page.textContent('#sentence')).toMatch(/^The search is over/);
    expect([await page.isVisible(picture), await page.isVisible('#growth')]).toEqual([
      true,
      picture === '.board',
    ]);
  });

  test('plays, pauses and skips to solutions, by keys and by buttons', async () => {
    const page = await open(view('queens 6'));
    const time = async () => Number(await page.inputValue('#scrubber'));
    await press(page, 'n', 'n', 'n', 'p');
    expect(await page.textContent('#sentence')).toContain('solution 2');
    await page.locator('#solutions button').last().click();
    expect(await page.textContent('#sentence')).toContain('solution 1');
    await page.getByRole('button', { name: 'Play' }).click();
    await page.getByRole('button', { name: 'Pause' }).click();
    const paused = await time();
    await page.waitForTimeout(500);
    expect(await time()).toBe(paused);
    await press(page, ']', ']', ']', ']', 'Space');
    await page.getByText('it has found 4 solutions').waitFor();
    expect(await page.textContent('#play')).toBe('Play');
  });

  test('goes to a node that is clicked, and pans, zooms and folds', async () => {
    const page = await open(view('permutations a b c'));
    const { x, y, width } = await page.locator('#tree').boundingBox();
    const middleChild = { position: { x: width / 2, y: 82 } };
    await page.click('#tree', middleChild);
    expect(await page.textContent('#sentence')).toMatch(/^Choose “b”/);
    const unfolded = await treeOn(page);
    await page.click('#tree', { ...middleChild, modifiers: ['Shift'] });
    expect(await treeOn(page)).not.toBe(unfolded);
    await press(page, 'f');
    expect(await treeOn(page)).toBe(unfolded);

    await page.goto(view('queens 6'));
    const views = [await treeOn(page)];
    await page.mouse.move(x + 600, y + 200);
    await page.mouse.down();
    await page.mouse.move(x + 100, y + 200);
    await page.mouse.up();
    views.push(await treeOn(page));
    await page.mouse.wheel(0, 300);
    await expect.poll(() => treeOn(page)).not.toBe(views[1]);
    await press(page, 'w');
    expect(new Set([...views, await treeOn(page)]).size).toBe(3);
    expect(await page.inputValue('#scrubber')).toBe('0');
  });

  test('keeps hostile names as text', async () => {
    const edges = HOSTILE.slice(1).map((name, place) => [HOSTILE[place], name]);
    const graph = scratchFile('<b>.json', JSON.stringify({ edges }));
    for (const [args, joint] of [
      [['paths', graph, '--from', HOSTILE[0], '--to', HOSTILE[3]], ' -> '],
      [['permutations', ...HOSTILE], ' '],
    ]) {
      const page = await open(view(args));
      await press(page, 'n', 'ArrowRight');
      expect(await page.textContent('#sentence')).toContain(HOSTILE[3]);
      expect((await solutionsOn(page))[0].split(joint)[0]).toContain(HOSTILE[0]);
      expect(await page.locator('img, script, #title *').count()).toBe(2);
    }
  });

  test.each([
    ['queens 12', 0, 'a page holds 200,000 nodes'],
    ['queens 8 --max-nodes 20', 3, 'stopped by --max-nodes'],
    ['test/long/row-queens.js --params {"n":6,"failsAt":[1,3]}', 4, 'a planted fault'],
    ['examples/parentheses.ts --params {"pairs":600}', 0, 'a page holds 1,000 levels'],
  ])('of %s says that it is only the start', async (args, status, cause) => {
    const page = await open(view(args, status));
    await press(page, 'End');
    expect(await page.textContent('#notes')).toContain(cause);
    expect(await page.textContent('#sentence')).not.toContain('is over');
  });

  test('shows the search of best', async () => {
    const page = await open(view('examples/knapsack.ts --optimize'));
    await press(page, 'End');
    expect(await page.textContent('#sentence')).toContain('its last solution is the best');
    expect(JSON.parse((await solutionsOn(page)).at(-1))).toEqual(['stove', 'tent']);
  });

  test("fits a phone, follows the system's theme, names its controls and stands still", async () => {
    const page = await open(view('queens 8'), {
      viewport: { width: 360, height: 700 },
      colorScheme: 'dark',
      reducedMotion: 'reduce',
    });
    await press(page, 'End');
    const looks = () =>
      page.evaluate(() => [
        document.documentElement.scrollWidth,
        getComputedStyle(document.body).colorScheme,
        document.getAnimations().length,
      ]);
    expect(await looks()).toEqual([360, 'dark', 0]);
    await press(page, 'd');
    expect(await looks()).toEqual([360, 'light', 0]);
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(/- (button|slider|combobox|img)(?! ")/);
  });
});
