import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/browsers.js';
import { ROOT, scratchFolder, until } from '../support/command.js';
import { describeWith } from '../support/programs.js';
import { thoroughTest } from '../support/some-tests.js';

thoroughTest('the web server keeps its deadline, and stops when the client leaves', async () => {
  const server = spawn(process.execPath, ['examples/recipes/server.js', '0'], { cwd: ROOT });
  onTestFinished(() => server.kill());
  let log = '';
  server.stdout.on('data', (chunk) => {
    log += chunk;
  });
  await until(() => log.includes('\n'));
  const url = log.trim();

  const { rota } = await (await fetch(url)).json();
  expect(rota).toHaveLength(20);
  expect((await fetch(`${url}?ms=1`)).status).toBe(503);
  await until(() => log.includes('stopped by timeout'));

  const leaving = new AbortController();
  const request = fetch(url, { signal: leaving.signal });
  await sleep(100);
  leaving.abort();
  await expect(request).rejects.toThrow(/abort/);
  await until(() => log.includes('stopped by signal'));
});

describeWith('browser')('the page that searches in a Web Worker', () => {
  thoroughTest('counts, and stops', async () => {
    const root = join(ROOT, 'examples/recipes/page');
    const settings = { root, configFile: false, logLevel: 'error', build: { outDir: scratchFolder() } };
    await build(settings);
    const [server, browser] = [await preview(settings), await launchChromium()];
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    const count = (size) => page.fill('#size', size).then(() => page.click('#count'));
    await count('24');
    await page.getByText('so far').waitFor();
    await page.click('#stop');
    await page.getByText('stopped at').waitFor();
    await count('12');
    await page.getByText('in all').waitFor();
    expect(await page.textContent('#answer')).toBe('14200 in all');
  });
});
