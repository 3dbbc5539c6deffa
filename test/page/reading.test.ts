import { expect } from 'vitest';
import { describeWithBrowser, press } from '../support/browser.js';
import { scratchFile } from '../support/command.js';
import { someTests } from '../support/some-tests.js';
import { addressOf, SITE, settled, stepsMatching, view } from './pages.js';

const test = someTests();

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const sentencesOf = async (page, pattern) =>
  (await stepsMatching(page, pattern)).map(({ sentence }) => sentence);
const ring = (size) =>
  Array.from({ length: size }, (_, vertex) => `v${vertex} v${(vertex + 1) % size}`).join('\n');

describeWithBrowser('a page is easy to read', (open) => {
  test.each([
    ['from,to,distance\nA,B,10\nB,C,20\nA,C,500', ['weight 500', 'weight 30']],
    ['from,to\nA,B\nB,C\nA,C', ['1 edge', '2 edges']],
  ])('each cost has a label: %#', async (table, costs) => {
    const page = await open(view(`paths ${scratchFile('roads.csv', table)} --from A --to C`));
    await press(page, 'End');
    expect(await textsOf(page, '#solutions i')).toEqual(costs);
  });

  test('a path that reaches its target too soon is called too short', async () => {
    const page = await open(
      view(`paths ${scratchFile('kite.txt', 'a d\na b\nb c\nc d')} --from a --to d --min-length 3`),
    );
    expect(await sentencesOf(page, /dead end/)).toEqual([
      expect.stringContaining('too short: it needs 3 edges, and has 1'),
    ]);
  });

  test('two records over the same keys are told apart', async () => {
    const module = `import { Model } from 'tremaux';
      export default new Model((m) => {
        const [hidden, shown] = [0, 5].map((least) => m.record(['a'], () => m.int(least, least + 1)));
        m.require(shown.a.eq(hidden.a.plus(5)));
        return shown;
      });`;
    const page = await open(view(scratchFile('records.mjs', module)));
    await press(page, 'n');
    const cells = await textsOf(page, '.cells > span');
    expect([cells.includes('a 5'), new Set(await textsOf(page, '.cells b')).size]).toEqual([true, 2]);
  });

  test('notes are in view, and the last step says that the search was cut', async () => {
    const page = await open(addressOf({ problem: 'permutations', items: 'a b c d e f g h i j' }), {
      viewport: { width: 1000, height: 500 },
    });
    await settled(page);
    const { y, height } = await page.locator('#notes').boundingBox();
    expect(y + height).toBeLessThan(500);
    await press(page, 'End');
    expect(await page.textContent('#sentence')).toContain('The page ends here, and the search does not');
    await page.goto(addressOf({ problem: 'cycles', graph: ring(401) }));
    await page.locator('#notes', { hasText: 'too large to draw' }).waitFor();
  });

  test('long names stay different, and inside the drawing', async () => {
    const names = ['alpha', 'beta', 'betamax', 'gamma'].map(
      (part) => `packages/${part}/src/components/index.ts`,
    );
    const graph = names
      .slice(1)
      .map((name, place) => `${names[place]} ${name}`)
      .join('\n');
    const page = await open(addressOf({ problem: 'cycles', graph }));
    await settled(page);
    const labels = page.locator('.graph svg:first-child text');
    expect(new Set(await labels.allTextContents()).size).toBe(4);
    const card = await page.locator('#state-card').boundingBox();
    for (const label of await labels.all()) {
      const { x, width } = await label.boundingBox();
      expect(x >= card.x && x + width <= card.x + card.width).toBe(true);
    }
  });

  test('a large coloring has a legend, a sudoku has numbers, and Fold reads Unfold', async () => {
    const page = await open(view(`colorings ${scratchFile('ring.txt', ring(50))} --colors 2`));
    expect(await textsOf(page, '.swatch')).toEqual(['color 0', 'color 1']);
    await page.goto(`${SITE}#problem=sudoku`);
    await settled(page);
    expect((await textsOf(page, '.sudoku .numbers text')).join('')).toBe('112233445566778899');
    for (const text of ['Unfold', 'Fold']) {
      await page.click('#fold');
      expect(await page.textContent('#fold')).toBe(text);
    }
  });

  test('the knapsack says why an item does not fit', async () => {
    expect(await sentencesOf(await open(view('examples/knapsack.ts')), /^Refuse/)).toContain(
      'Refuse “pack the tent”: it weighs 30, and there is room for only 20.',
    );
  });

  test('nothing scrolls sideways on a phone', async () => {
    const page = await open(`${SITE}#problem=code`, { viewport: { width: 375, height: 700 } });
    await page.selectOption('#example', 'A schedule of jobs: Model');
    await page.locator('.gantt').waitFor();
    const overflows = (elements) => elements.map((each) => each.scrollWidth - each.clientWidth);
    expect(await page.$$eval('html, #setup, #answer-card', overflows)).toEqual([0, 0, 0]);
  });
});
