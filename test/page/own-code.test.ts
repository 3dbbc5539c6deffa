import { createServer } from 'node:http';
import { expect, onTestFinished } from 'vitest';
import { describeWithBrowser } from '../support/browser.js';
import { until } from '../support/command.js';
import { someOf } from '../support/effort.js';
import { someTests, thoroughTest } from '../support/some-tests.js';
import { addressOf, answerOn, countAll, HEAD, run, SITE, settled, totalsOf } from './pages.js';

const test = someTests();

const within = (line) =>
  `export default backtrack(({ choose }) => {\n  const first = choose([1]);\n  ${line}\n  return first;\n});`;

describeWithBrowser('your own code', (open) => {
  thoroughTest('the examples run', async () => {
    const page = await open(`${SITE}#problem=code`);
    const titles = await page.locator('#example option:not([disabled])').allTextContents();
    expect(titles.length).toBeGreaterThan(5);
    for (const title of someOf(titles)) {
      await page.selectOption('#example', title);
      expect(await answerOn(page), title).toMatch(/^(This is the best|Here is a) solution/);
      await settled(page);
      expect(await page.textContent('#status'), title).toBe('');
    }
  });

  test('marks the line of the current choose, and of a failed check', async () => {
    const page = await open(`${SITE}#problem=code`);
    await settled(page);
    await page.click('#forward');
    expect(await page.textContent('.cm-line.chosen')).toContain('const a = choose');
    await page.click('#forward');
    expect(await page.textContent('.cm-line.failed')).toContain('const b = choose');
    await page.click('#forward');
    expect(await page.textContent('.cm-line.failed')).toContain('check(');
    expect(await page.textContent('#sentence')).toBe('Refuse “2”: the long side is not whole.');
    expect(await countAll(page)).toMatch(/^4 solutions/);
  });

  test.each(
    someOf([
      [within('const a = choose([1, 2];'), /^Line 4: Unexpected token/],
      [within('const first = 2;'), /^Line 4: .*'first' has already been declared/],
      [within('continue;'), /^Line 4: Unsyntactic continue/],
      [
        "import { bactrack } from 'tremaux';\nexport default bactrack(() => 1);",
        /^Line 3: .*did you mean backtrack/,
      ],
      [
        'export default backtrack(({ choose }) => {\n  const x = choose([1, null]);\n  return x.toFixed();\n});',
        /^Line 4: .*at \[null\]/,
      ],
      ['\nexport default new Model((m) =>\n  m.int(3, 1));', /^Line 4: the range from 3 to 1 is empty/],
      ["\n\nimport fs from 'node:fs';\nexport default fs;", /^Line 4: only 'tremaux'/],
    ]),
  )('an error points at its line: %#', async (body, message) => {
    const page = await open(`${SITE}#problem=code`);
    await run(page, body);
    await page.locator('#status.fault').waitFor();
    expect(await page.textContent('#status')).toMatch(message);
    expect(await page.locator('.cm-line.failed').count()).toBe(1);
  });

  test('Stop ends an endless loop, and Cancel ends one in a count', async () => {
    const page = await open(`${SITE}#problem=code`);
    await run(page, 'for (;;);');
    await page.click('#stop');
    expect(await page.textContent('#status')).toBe('Stopped.');
    expect(await answerOn(page)).toMatch(/^Canceled/);
    await page.click('#count');
    await page.waitForTimeout(600);
    expect(await countAll(page)).toMatch(/^Canceled/);
    await run(page, 'export default backtrack(({ choose }) => choose([1, 2, 3]));');
    expect(await totalsOf(page)).toMatchObject({ solved: 3 });
    await until(() => page.workers().length === 2);
  });

  test("code from an address waits for Run, and leaves the visitor's own in storage", async () => {
    const page = await open(`${SITE}#problem=code`);
    await run(page, '// mine');
    await page.goto('about:blank');
    await page.goto(
      addressOf({ problem: 'code', code: `${HEAD}export default backtrack(({ choose }) => choose('<b>'));` }),
    );
    await settled(page);
    expect(await page.textContent('#status')).toContain('has not run');
    expect([page.workers().length, await page.isDisabled('#count')]).toEqual([0, true]);
    expect(await page.evaluate(() => localStorage.getItem('tremaux set-up code'))).toContain('// mine');
    await page.click('#run');
    expect(await totalsOf(page)).toMatchObject({ solved: 3 });
  });

  test('the code cannot reach a server', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(requests++))).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await until(() => server.listening);
    const url = JSON.stringify(`http://127.0.0.1:${server.address().port}/`);
    const page = await open(`${SITE}#problem=code`, { expected: /Content Security Policy|127\.0\.0\.1/ });
    await run(
      page,
      `export default async () => {
        const tries = [() => fetch(${url}, { mode: 'no-cors' }), async () => importScripts(${url}), () => (0, eval)('import(' + JSON.stringify(${url}) + ')')];
        const ends = await Promise.allSettled(tries.map((attempt) => attempt()));
        return backtrack(({ choose }) => choose(ends, ({ status }) => status === 'rejected'));
      };`,
    );
    expect([(await totalsOf(page)).solved, requests]).toEqual([3, 0]);
  });
});
