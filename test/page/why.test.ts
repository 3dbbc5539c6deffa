import { expect } from 'vitest';
import { describeWithBrowser, press } from '../support/browser.js';
import { scratchFile, tremaux } from '../support/command.js';
import { someTests } from '../support/some-tests.js';
import { stepsMatching, treeOn, view } from './pages.js';

const test = someTests();

const HARD = '4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......';
const kite = () => scratchFile('kite.txt', 'a b\na c\nb c\nb d\nc d\nd e\n');

test('a wrong picture is an error that names it', () => {
  const module = scratchFile(
    'drawn.mjs',
    `import { backtrack } from 'tremaux';
    export default backtrack(({ choose }) => choose([1]));
    export const picture = () => 7;`,
  );
  expect(tremaux(['view', module])).toMatchObject({
    status: 4,
    stderr: expect.stringMatching(/picture failed at the start: it must return a list/),
  });
});

describeWithBrowser('a page says why', (open) => {
  test('for a coloring, with the graph in its colors', async () => {
    const page = await open(view(`colorings ${kite()} --colors 3`));
    const [refusal] = await stepsMatching(page, /^Refuse/, '.tried, .colored .number');
    expect(refusal.sentence).toMatch(/^Refuse color 0 for .: its neighbor . has that color\.$/);
    expect(refusal.parts).toEqual([expect.stringMatching(/^M/), '0', '0']);

    await page.goto(view(`colorings ${kite()} --colors 2`));
    await press(page, 'End');
    expect(await page.textContent('#sentence')).toMatch(/no solution, because ., . and . are all neighbors/);
    await page.goto(view(`colorings ${kite()}`));
    await press(page, 'End');
    expect(await page.textContent('#notes')).toContain('no number of colors was given');
    expect(await page.textContent('#sentence')).toContain('no others with 3 colors');
  });

  test('for a model, with its domains shrinking', async () => {
    const page = await open(view('examples/zebra.ts'));
    const steps = await stepsMatching(page, /^(Choose|Refuse|This is)/, '.cells > span');
    expect(steps.filter(({ sentence }) => /#|rules it out here/.test(sentence))).toEqual([]);
    expect(steps.some(({ sentence }) => /^Refuse “\w+ = \d”: .*\w+.* cannot hold\.$/.test(sentence))).toBe(
      true,
    );
    expect(steps[0].parts).toContainEqual(expect.stringMatching(/^zebra \d \d/));
    expect(steps.find(({ sentence }) => sentence.startsWith('This is')).parts).toContain('zebra 5');
  });

  test('for a bound, with each cost', async () => {
    const page = await open(view('examples/knapsack.ts --optimize'));
    const sentences = (await stepsMatching(page, /./)).map(({ sentence }) => sentence);
    expect(sentences).toContain(
      'Refuse “leave the tent”: it can reach at most 124, and the best so far is 180.',
    );
    expect(sentences).toContain('This is solution 3, with value 220, and it is the best so far.');
    expect(await page.locator('#solutions i').allTextContents()).toEqual([
      'value 220',
      'value 180',
      'value 160',
    ]);
  });

  test('for a sudoku, on the grid', async () => {
    const page = await open(view(`sudoku ${HARD}`));
    const deadEnds = await stepsMatching(page, /dead end/, '.exhausted');
    const outlineOf = (sentence) => {
      const [, house, number, column] = /(?:for|in) (row|column|box) (\d)(?:, column (\d))?\.$/.exec(
        sentence,
      );
      const place = number - 1;
      if (column) return `M${column - 1} ${place}h1v1h-1z`;
      if (house === 'box') return `M${3 * (place % 3)} ${3 * Math.floor(place / 3)}h3v3h-3z`;
      return house === 'row' ? `M0 ${place}h9v1h-9z` : `M${place} 0h1v9h-1z`;
    };
    expect(deadEnds.length).toBeGreaterThan(20);
    for (const { sentence, parts } of deadEnds) expect(parts).toEqual([outlineOf(sentence)]);
  });

  test('a sudoku that is cut short rings the same guesses, and keeps its own symbols', async () => {
    const ringsIn = async (args) => {
      const page = await open(view(args));
      await press(page, 'n');
      return page.locator('.rings circle').count();
    };
    const whole = await ringsIn(`sudoku ${HARD}`);
    expect([await ringsIn(`sudoku ${HARD} --limit 1`), whole > 2]).toEqual([whole, true]);

    const rows = ['0123456789ABCDE.', ...Array(15).fill('.'.repeat(16))];
    const page = await open(view(`sudoku ${scratchFile('hex.txt', rows.join('\n'))} --limit 1`));
    await press(page, 'ArrowRight');
    expect(await page.textContent('#sentence')).toMatch(/^Write F at row 1, column 16: it is forced/);
    expect((await page.locator('.sudoku .entries text').allTextContents()).join('')).toBe('0123456789ABCDEF');
  });

  test('for a cover, with the items that are left', async () => {
    const page = await open(view(['cover', scratchFile('odd.dlx', 'a b c\na b\na c\nb c\n')]));
    const [deadEnd] = await stepsMatching(page, /dead end/, '.cells > span');
    expect(deadEnd).toEqual({
      sentence: 'Undo “a b”: it is a dead end, because no option is left that covers c.',
      parts: ['c 0 options'],
    });
  });

  test("a module's own picture is drawn, as text", async () => {
    const page = await open(view('examples/knights-tour.ts --params {"size":5} --limit 1'));
    await press(page, 'n');
    const moves = await page.locator('.cells.grid > span').allTextContents();
    expect(moves.map(Number).sort((a, b) => a - b)).toEqual(
      Array.from({ length: 25 }, (_, move) => move + 1),
    );
    const list = await page.locator('.choices').boundingBox();
    const current = await page.locator('.choices li').last().boundingBox();
    expect(current.y + current.height).toBeLessThanOrEqual(list.y + list.height + 1);

    await page.goto(view('examples/pentominoes.ts --params {"height":3,"width":20} --limit 1'));
    await press(page, 'n');
    expect(await page.locator('.cells.grid > .grouped').count()).toBe(60);
  });

  test('a click on a solution keeps the later ones, and long names keep their ends', async () => {
    const files = ['Button', 'Dialog', 'Header'].map((name) => `src/components/${name}.tsx`);
    const graph = scratchFile('imports.json', JSON.stringify({ edges: [files.slice(0, 2), files.slice(1)] }));
    const page = await open(view(['reachable', graph, '--from', files[0]]));
    expect(new Set(await page.locator('.graph svg:first-child text').allTextContents()).size).toBe(3);
    await press(page, 'End');
    await page.locator('#solutions button').last().click();
    expect(await page.locator('#solutions button').count()).toBe(3);
  });

  test('a fold is marked in the whole tree and undone by a click, and leaves a close-up where it is', async () => {
    const page = await open(view('queens 8'));
    /** The middle of what the canvas has in one of the page's colors. */
    const find = (name) =>
      page.evaluate((property) => {
        const canvas = document.getElementById('tree');
        const hex = getComputedStyle(canvas).getPropertyValue(property);
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const wanted = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
        const hits = [];
        for (let at = 0; at < data.length; at += 4)
          if (data[at + 3] === 255 && wanted.every((part, channel) => data[at + channel] === part))
            hits.push(at / 4);
        const middle = hits[hits.length >> 1];
        return middle && { x: middle % canvas.width, y: Math.floor(middle / canvas.width) };
      }, `--${name}`);
    await press(page, 'n', 'n', 'n', 'w');
    const whole = await treeOn(page);
    await press(page, 'f');
    await page.click('#tree', { position: await find('folded') });
    expect(await treeOn(page)).toBe(whole);

    await press(page, 'w');
    const { x } = await page.evaluate(() => {
      const canvas = document.getElementById('tree');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const y = Math.round(22 + (2 * (canvas.height - 44)) / 8);
      const row = Array.from(
        { length: canvas.width },
        (_, column) => data[4 * (y * canvas.width + column) + 3],
      );
      return { x: row.indexOf(255) + 4 };
    });
    const y = 22 + (2 * ((await page.locator('#tree').boundingBox()).height - 44)) / 8;
    await page.click('#tree', { position: { x, y }, modifiers: ['Shift'] });
    expect(Math.abs((await find('folded')).x - x)).toBeLessThan(12);
  });

  test('the keys go on working after the speed list or a button is used', async () => {
    const page = await open(view('queens 6'));
    await page.focus('#speed');
    await page.selectOption('#speed', '1');
    await press(page, 'ArrowRight');
    await page.click('#forward');
    expect([await page.inputValue('#scrubber'), await page.inputValue('#speed')]).toEqual(['2', '1']);
    await press(page, 'Space');
    expect(await page.textContent('#play')).toBe('Pause');
  });

  test('on a phone, nothing is clipped, a swipe on the tree scrolls, and the board fits sideways', async () => {
    const page = await open(view('queens 10'), {
      viewport: { width: 390, height: 700 },
      hasTouch: true,
      isMobile: true,
    });
    await press(page, 'End');
    const clipped = await page.evaluate(() =>
      [...document.querySelectorAll('html, #sentence, #counters dd, #strategies dd')]
        .filter(
          (part) =>
            part.scrollWidth > part.clientWidth ||
            (part.id === 'sentence' && part.scrollHeight > part.clientHeight),
        )
        .map((part) => part.id || part.tagName),
    );
    expect(clipped).toEqual([]);

    await page.locator('#tree').scrollIntoViewIfNeeded();
    const [{ y, height }, before] = [
      await page.locator('#tree').boundingBox(),
      await page.evaluate('scrollY'),
    ];
    const touch = await page.context().newCDPSession(page);
    const at = (rise) => [{ x: 200, y: y + height - 20 - rise }];
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
    for (const rise of [30, 60, 90, 120])
      await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(rise) });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(before + 50);

    await page.setViewportSize({ width: 667, height: 375 });
    await page.locator('.board').scrollIntoViewIfNeeded();
    const [board, stage] = [
      await page.locator('.board').boundingBox(),
      await page.locator('#stage').boundingBox(),
    ];
    expect([board.height > 200, board.height < 375, board.x + board.width <= stage.x]).toEqual([
      true,
      true,
      true,
    ]);
  });
});
