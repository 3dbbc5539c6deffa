import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, onTestFinished } from 'vitest';
import { launchFirefox } from '../../scripts/browsers.js';
import { describeWithBrowser, press } from '../support/browser.js';
import { someOf } from '../support/effort.js';
import { describeWith } from '../support/programs.js';
import { someTests, thoroughTest } from '../support/some-tests.js';
import { addressOf, clickSquare, countAll, HEAD, run, SITE, settled, totalsOf, view } from './pages.js';

const test = someTests();

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const field = (name) => `[name=${name}]`;

describeWithBrowser('the playground keeps what was typed', (open) => {
  test('across a reload, with the theme, and Back and Forward go through the set-ups', async () => {
    const page = await open(`${SITE}#problem=paths`, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.evaluate(() => navigator.clipboard.writeText('x\ty\ny\tz\nx\tz'));
    await page.click(field('graph'));
    await press(page, 'ControlOrMeta+a', 'ControlOrMeta+v');
    expect(await totalsOf(page)).toMatchObject({ solved: 2 });
    expect([await page.inputValue(field('from')), await page.inputValue(field('to'))]).toEqual(['x', 'z']);
    await page.selectOption(field('problem'), 'queens');
    await page.click('#theme');
    await page.reload();
    expect(await page.getAttribute('html', 'data-theme')).toBe('dark');
    expect(await page.inputValue(field('graph'))).toContain('x\ty');

    const titles = [];
    for (const move of ['goBack', 'goBack', 'goForward', 'goForward']) {
      await page[move]();
      await settled(page);
      titles.push(await page.textContent('#title'));
    }
    expect(titles).toEqual(['paths from x to z', 'paths from home to fort', 'paths from x to z', 'queens 6']);
  });

  test('offers the vertices in a list and by a click, and takes a dropped file', async () => {
    const page = await open(`${SITE}#problem=paths`);
    await settled(page);
    const drop = async (bytes) => {
      const dataTransfer = await page.evaluateHandle(
        (content) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([Uint8Array.from(content)], 'roads.csv'));
          return transfer;
        },
        [...bytes],
      );
      await page.dispatchEvent('body', 'drop', { dataTransfer });
    };
    await drop(Buffer.from('\ufefffrom,to\nKöln,Bonn\nBonn,Ulm\n', 'utf16le'));
    await page.getByRole('heading', { name: 'paths from Köln to Ulm' }).waitFor();
    expect(await page.locator('#vertices option').allTextContents()).toEqual(['Köln', 'Bonn', 'Ulm']);
    await page.locator('.graph svg:first-child [data-name=Bonn] circle').click();
    await page.getByRole('heading', { name: 'paths from Köln to Bonn' }).waitFor();
    await drop(Buffer.from('Köln Bonn', 'latin1'));
    expect(await page.textContent('#fault')).toContain('not text in UTF-8');
  });

  test('the board stands still under a note, and its queens follow n', async () => {
    const page = await open(SITE);
    await settled(page);
    const before = await page.locator('#squares').boundingBox();
    for (const row of [4, 5]) await clickSquare(page, 6, row, 0);
    expect(await page.textContent('#notes')).toMatch(/attack/);
    expect(await page.locator('#squares').boundingBox()).toEqual(before);
    for (const [n, placed] of [
      ['5', '4,0'],
      ['7', '4,0 5,0'],
    ]) {
      await page.fill(field('n'), n);
      await settled(page);
      expect([await page.inputValue(field('placed')), await page.locator('#fault').count()]).toEqual([
        placed,
        0,
      ]);
    }
    await page.click('#clear');
    expect(await totalsOf(page)).toMatchObject({ solved: 40 });
  });

  test('a count survives a double click, says when it is dropped, and says what counted', async () => {
    const page = await open(`${SITE}#n=24&strategy=brute-force`);
    await settled(page);
    await page.dblclick('#count');
    await page.locator('#answer', { hasText: 'so far' }).waitFor();
    expect(await page.textContent('#count')).toBe('Cancel');
    await clickSquare(page, 24, 0, 0);
    expect(await page.textContent('#answer')).toContain('The count was stopped');
    await page.click('#clear');
    await page.fill(field('n'), '8');
    await settled(page);
    expect(await countAll(page)).toMatch(
      /^92 solutions, in [^0].*ms, by the fastest counter and not by brute force$/,
    );
    expect(await page.locator('#strategies dd').allTextContents()).toEqual([
      '19,173,960',
      '109,600',
      '15,720',
    ]);
  });

  test('Back returns to the graph that a pasted one replaced', async () => {
    const page = await open(`${SITE}#problem=cycles`);
    await page.fill(field('graph'), 'a b\nb c\nc a');
    expect(await countAll(page)).toMatch(/^1 solution/);
    await page.fill(field('graph'), 'x y\ny z\nz x');
    await page.goBack();
    expect(await page.inputValue(field('graph'))).toBe('a b\nb c\nc a');
  });

  test("an example, a link and a reload all leave the visitor's own code as it was typed", async () => {
    const page = await open(`${SITE}#problem=code`);
    const code = () => page.inputValue(field('code'));
    const visit = async (url) => {
      await page.goto('about:blank');
      await page.goto(url);
    };
    await run(page, '// mine');
    await page.keyboard.type('!');
    await page.reload();
    expect(await code()).toBe(`${HEAD}// mine!`);
    await page.selectOption('#example', 'Zebra puzzle: Model');
    await visit(addressOf({ problem: 'code', code: '// theirs' }));
    await page.click('#run');
    await page.selectOption(field('goal'), 'all');
    await visit(SITE);
    expect(await code()).toBe(`${HEAD}// mine!`);

    await page.selectOption('#example', 'Zebra puzzle: Model');
    await run(page, '// another');
    await page.selectOption('#example', { label: '// mine!' });
    expect(await code()).toBe(`${HEAD}// mine!`);
  });

  thoroughTest('a click on a shared board or graph is not kept for the next plain visit', async () => {
    const page = await open(`${SITE}#n=12`);
    await settled(page);
    await clickSquare(page, 12, 11, 11);
    await page.goto(addressOf({ problem: 'paths', graph: 'x y\ny z', from: 'x', to: 'z' }));
    await page.locator('.graph svg:first-child [data-name=y] circle').click();
    for (const [problem, title] of [
      ['queens', 'queens 6'],
      ['paths', 'paths from home to fort'],
    ]) {
      await page.goto('about:blank');
      await page.goto(`${SITE}#problem=${problem}`);
      await settled(page);
      expect([await page.textContent('#title'), await page.locator('#fault').count()]).toEqual([title, 0]);
    }
  });

  test('a queen that has gone stays gone when n changes', async () => {
    const page = await open(`${SITE}#n=8&placed=7,0+1,3`);
    await page.fill(field('n'), '6');
    await page.fill(field('placed'), '');
    await page.fill(field('n'), '8');
    expect(await page.inputValue(field('placed'))).toBe('');
  });

  test('a setting for one table shows after a reload, and does not apply to the next', async () => {
    const page = await open(`${SITE}#problem=cycles`);
    await page.fill(field('graph'), 'x,a,b\ny,b,c\nx,c,a');
    await page.fill(field('columns'), '2,3');
    await page.reload();
    expect([await page.inputValue(field('columns')), await page.getAttribute('#reading', 'open')]).toEqual([
      '2,3',
      '',
    ]);
    await page.fill(field('graph'), 'from,to,km\na,b,1\nb,c,2\nc,a,3');
    expect([await page.inputValue(field('columns')), (await totalsOf(page)).solved]).toEqual(['', 1]);
  });

  test('both the sender and the receiver of a graph that is too long for the address are told', async () => {
    const page = await open(`${SITE}#problem=cycles`);
    const graph = Array.from({ length: 20 }, (_, edge) => `a${edge} ${'b'.repeat(5100)}`).join('\n');
    await page.fill(field('graph'), graph);
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(graph);
    await page.reload();
    expect(await page.inputValue(field('graph'))).toBe(graph);
    const received = await open(page.url());
    expect(await received.textContent('#fault')).toContain('ask its sender for the file');
    expect(await received.inputValue(field('graph'))).toBe('');
  });

  test('an address with an unknown strategy is a fault', async () => {
    const page = await open(`${SITE}#strategy=magic`);
    expect(await page.textContent('[name=strategy] + #fault')).toContain('“magic” is not among the choices');
    expect(await page.locator('#viewer[inert]').count()).toBe(1);
  });
});

describeWithBrowser('axe-core', (open) => {
  test.each(['light', 'dark'])('finds no fault in the %s theme', async (colorScheme) => {
    const sites = ['queens', 'paths', 'colorings', 'tours', 'sudoku', 'cover', 'code'].map(
      (name) => `${SITE}#problem=${name}`,
    );
    for (const url of someOf([view('examples/zebra.ts'), ...sites])) {
      const page = await open(url, { colorScheme });
      if (url.startsWith(SITE)) await settled(page);
      await press(page, 'n');
      await page.evaluate(AXE);
      const { violations } = await page.evaluate('axe.run()');
      expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].target} in ${url}`)).toEqual([]);
    }
  });
});

describeWith('firefox')('in Firefox', () => {
  thoroughTest('a page steps, and the playground runs code and counts', async () => {
    const browser = await launchFirefox();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const textOf = (selector) =>
      page
        .locator(selector)
        .map(({ textContent }) => textContent)
        .wait();
    await page.goto(view('queens 6'));
    await press(page, 'n');
    expect(await textOf('#sentence')).toContain('solution 1');
    await page.goto(`${SITE}#problem=code`);
    expect(await textOf('#viewer[aria-busy=false] #solved-total')).toBe('of 4');
    await press(page, 'ArrowRight');
    expect(await textOf('#editor >>> .chosen')).toContain('const a = choose');
    await page.goto('about:blank');
    await page.goto(`${SITE}#n=13`);
    await page.locator('#count').click();
    expect(await textOf('#answer[aria-busy=false]:not(:empty)')).toMatch(/^73,712 solutions/);
  });
});
