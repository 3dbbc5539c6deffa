import { profile, queens } from 'tremaux';
import { expect } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { someOf } from '../support/effort.js';
import { naiveQueens } from '../support/queens.js';
import { someTests } from '../support/some-tests.js';
import { countAll, SITE, settled, totalsOf } from './pages.js';

const test = someTests();

const SOFTWARE_GPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];

describeWithBrowser(
  'the playground',
  (open) => {
    test('follows n and clicks on the board, and its address opens the same search', async () => {
      const page = await open(SITE);
      await page.fill('[name=n]', '7');
      expect(profile(queens(7, { strategy: 'backtracking' })).value).toMatchObject(await totalsOf(page));
      const clickOn = async (row, column) => {
        const { x, y, width } = await page.locator('#squares').boundingBox();
        await page.mouse.click(x + ((column + 0.5) * width) / 7, y + ((row + 0.5) * width) / 7);
        await settled(page);
      };
      await clickOn(1, 2);
      await page.selectOption('#tool', 'blocked');
      for (const column of [3, 0, 3]) await clickOn(0, column);
      const totals = await totalsOf(page);
      expect(totals.solved).toBe(naiveQueens(7, { placed: [[1, 2]], blocked: [[0, 0]] }).length);
      const shared = await open(page.url());
      expect(await totalsOf(shared)).toEqual(totals);
      expect(await shared.inputValue('[name=blocked]')).toBe('0,0');
    });

    test.each(
      someOf([
        ['paths', { graph: 'digraph { a -> { b c }; b -> c }', from: 'a', to: 'c' }, 2],
        ['paths', { graph: 'From;To\r\n<b>;x\r\nx;y\r\n', from: '<b>', to: '' }, 3],
        [
          'cycles',
          {
            graph:
              '<graphml><graph edgedefault="directed"><node id="a"/><edge source="a" target="a"/></graph></graphml>',
          },
          1,
        ],
        ['colorings', { graph: '{"a": ["b", "c"], "b": ["c"]}', colors: '4' }, 24],
        ['sudoku', { puzzle: '1...\n....\n....\n....' }, 72],
        ['cover', { cover: 'a b\na\nb\na b' }, 2],
        ['permutations', { items: 'x, y, z' }, 6],
      ]),
    )('records and counts %s', async (problem, fields, solved) => {
      const page = await open(SITE);
      await page.selectOption('[name=problem]', problem);
      expect((await totalsOf(page)).solved).toBeGreaterThan(0);
      for (const [name, text] of Object.entries(fields)) await page.fill(`[name=${name}]`, text);
      expect(await totalsOf(page)).toMatchObject({ solved });
      expect(await countAll(page)).toMatch(new RegExp(`^${solved} solutions?, in`));
    });

    test.each(
      someOf([
        ['queens', 'n', '100', /from 1 to 64/],
        ['queens', 'placed', '1,2 e4', /row,column/],
        ['queens', 'blocked', '9,9', /from 0 to 5/],
        ['paths', 'graph', '{"a": [', /line 1/],
        ['paths', 'to', 'frot', /did you mean "fort"/],
        ['sudoku', 'puzzle', '123', /line 1/],
        ['cover', 'cover', 'a b\n<img>', /line 2.*<img>/],
      ]),
    )('in %s, shows a fault beside %s, and keeps what was typed', async (problem, name, text, message) => {
      const page = await open(`${SITE}#problem=${problem}`);
      const field = `[name=${name}]`;
      const before = await page.inputValue(field);
      await page.fill(field, text);
      expect(await page.textContent(`${field}[aria-invalid] + #fault`)).toMatch(message);
      expect(await page.inputValue(field)).toBe(text);
      await page.fill(field, before);
      await settled(page);
      expect(await page.locator('#fault, [inert]').count()).toBe(0);
    });

    test('names the control that settles a doubt about a table', async () => {
      const page = await open(`${SITE}#problem=cycles`);
      await page.fill('[name=graph]', 'x,a,b\ny,b,c\nx,c,a');
      expect(await page.textContent('[name=graph][aria-invalid] + #fault')).toMatch(/or “Columns: 2,3”/);
      await page.fill('[name=columns]', '2,3');
      expect(await totalsOf(page)).toMatchObject({ solved: 1 });
    });

    test('counts with the kernel, shows progress, and cancels', async () => {
      const page = await open(`${SITE}#n=16`);
      expect(await countAll(page)).toMatch(/^14,772,512 solutions/);
      await page.fill('[name=n]', '24');
      expect(await page.textContent('#answer')).toBe('');
      await page.click('#count');
      await page.locator('#answer', { hasText: 'so far' }).waitFor();
      expect(await countAll(page)).toMatch(/^Canceled, so this is partial: at least/);
    });

    test('counts with WebGPU', async () => {
      const page = await open(`${SITE}#n=11`);
      await page.selectOption('#device', 'gpu');
      expect(await countAll(page)).toMatch(/^2,680 solutions, in .* on .*swiftshader/i);
    });
  },
  SOFTWARE_GPU,
);
