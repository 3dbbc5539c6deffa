import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { ROOT } from '../support/command.js';
import { someTests, thoroughTest } from '../support/some-tests.js';
import { addressOf, answerOn, ask, run, SITE, settled, view } from './pages.js';

const test = someTests();

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const rowsOf = (page) =>
  page.$$eval('#figures tr', (rows) =>
    rows.map(({ cells }) => Array.from(cells, (cell) => cell.textContent)),
  );

/** Each task's start and end, lane by lane. */
const lanesOf = (page) =>
  page.$$eval('.task', (tasks) =>
    Object.values(Object.groupBy(tasks, (task) => task.transform.baseVal[0].matrix.f)).map((lane) =>
      lane.map((task) => /(\d+) to (\d+)$/.exec(task.firstChild.textContent).slice(1).map(Number)),
    ),
  );

async function expectJobShop(page) {
  expect(await page.textContent('#answer')).toMatch(
    /^This is the best solution, proved in .* Its cost is 55\.$/,
  );
  const lanes = await lanesOf(page);
  expect(lanes.map(({ length }) => length)).toEqual([6, 6, 6, 6, 6, 6]);
  expect(lanes.flat().reduce((sum, [start, end]) => sum + end - start, 0)).toBe(197);
  expect(Math.max(...lanes.flat(2))).toBe(55);
  expect(await page.locator('.history .cost, .history .bound').count()).toBe(2);
}

describeWithBrowser('answers', (open) => {
  test("the manual's rota, pasted whole, shows as a table with its broken wish", async () => {
    const [, program] = /```ts\n(.*?)```/s.exec(readFileSync(`${ROOT}/docs/guides/rota.md`, 'utf8'));
    const page = await open(`${SITE}#problem=code`);
    await run(page, program, '');
    expect(await answerOn(page)).toMatch(/^This is the best solution.* Its costs are 1\.5, then 1\.$/);
    const [days, ...nurses] = await rowsOf(page);
    expect([days[1], nurses.map(([name]) => name)]).toEqual(['Mon', ['Ana', 'Ben', 'Cas', 'Dev', 'Eli']]);
    expect(nurses.map((row) => row[1]).sort()).toEqual(['early', 'early', 'late', 'off', 'off']);
    expect(await textsOf(page, '.broken li')).toEqual(['Eli is off on Sat, at a price of 1.5']);
    expect(await ask(page, 'explain')).toMatch(/nothing to explain/);
  });

  test('a schedule is a Gantt chart, in the playground and beside a trace that was cut', async () => {
    const page = await open(`${SITE}#problem=code`);
    await page.selectOption('#example', 'A schedule of jobs: Model');
    await answerOn(page);
    await expectJobShop(page);
    await expectJobShop(await open(view('examples/job-shop.ts --optimize --max-nodes 300', 3)));
  });

  test('explain names a conflict, and find proves that there is no solution', async () => {
    const page = await open(`${SITE}#problem=code`);
    const rules =
      "m.require(x.gt(5)).named('<big>'); m.require(x.ne(3)).named('idle'); m.require(x.lt(4)).named('small')";
    await run(page, `export default new Model((m) => { const x = m.int(0, 9); ${rules}; return x; });`);
    expect(await answerOn(page)).toMatch(/^There is no solution, as was proved/);
    await ask(page, 'explain');
    expect(await textsOf(page, '.conflict li')).toEqual(['<big>', 'small']);
  });

  test('find and sample draw a board, and can be stopped', async () => {
    const page = await open(`${SITE}#n=4`);
    for (const verb of ['find', 'sample']) {
      await ask(page, verb);
      expect(['1,3,0,2', '2,0,3,1']).toContain(String((await rowsOf(page)).map((row) => row.indexOf('♛'))));
    }
    await page.fill('[name=n]', '26');
    await page.click('#sample');
    await page.waitForTimeout(600);
    expect(await ask(page, 'sample')).toMatch(/^Stopped after .*, with no solution so far/);
  });

  test('tours are drawn on a map, with north at the top', async () => {
    const page = await open(`${SITE}#problem=tours`);
    expect(await answerOn(page)).toMatch(/^This is the best solution/);
    expect(await page.locator('.route').count()).toBe(3);
    await page.fill('[name=stops]', 'name,lat,lon\nParis,48.86,2.35\nOslo,59.91,10.75\nRome,41.9,12.5');
    await page.locator('.place', { hasText: 'Oslo' }).waitFor();
    const [paris, oslo, rome] = await page.$$eval('.place', (places) =>
      places.map((place) => place.transform.baseVal[0].matrix.f),
    );
    expect(oslo < paris && paris < rome).toBe(true);
  });

  test("a model's own tours get a map too, placed by their distances", async () => {
    const page = await open(`${SITE}#problem=code`);
    const distances = '[[0, 3, 5, 4], [3, 0, 4, 5], [5, 4, 0, 3], [4, 5, 3, 0]]';
    await run(
      page,
      `export default new Model((m) => { const t = m.tours({ distances: ${distances} }); m.minimize(t.cost); return t.tours; });`,
    );
    expect(await answerOn(page)).toMatch(/Its cost is 14\./);
    const corners = (await page.getAttribute('.route', 'points'))
      .split(' ')
      .map((point) => point.split(',').map(Number));
    const sides = corners.slice(1).map(([x, y], leg) => Math.hypot(x - corners[leg][0], y - corners[leg][1]));
    expect(Math.min(...sides) / Math.max(...sides)).toBeCloseTo(3 / 4);
  });

  thoroughTest('a count that is asked for before a new graph is drawn is given', async () => {
    const page = await open(`${SITE}#problem=paths`);
    await settled(page);
    await page.fill('[name=graph]', 'x y\ny z\nx z');
    expect(await ask(page, 'count')).toMatch(/^2 solutions/);
    await settled(page);
    expect(await page.textContent('#answer')).toMatch(/^2 solutions/);
  });

  test('best takes the weights of a pasted table', async () => {
    const page = await open(
      addressOf({ problem: 'paths', graph: 'from,to,distance\nA,B,10\nB,C,20\nA,C,500', from: 'A', to: 'C' }),
    );
    expect(await ask(page, 'best')).toMatch(/Its cost is 30\./);
    expect(await page.textContent('#figures pre')).toBe('A → B → C');
  });
});
