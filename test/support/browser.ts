import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/browsers.js';
import { describeWith } from './programs.js';

/** The body gets `open(url)`. A page that logs an error, shows a dialog or asks for anything but itself fails its test, unless `expected` matches that. */
export function describeWithBrowser(name, body, args = []) {
  describeWith('browser')(name, () => {
    let browser;
    beforeAll(async () => {
      browser = await launchChromium(args);
    }, 60_000);
    afterAll(() => browser?.close());
    body(async (url, { expected = /$^/, ...options } = {}) => {
      const page = await browser.newPage({ viewport: { width: 1366, height: 1000 }, ...options });
      const faults = [];
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('dialog', (dialog) => faults.push('a dialog') && dialog.dismiss());
      page.on(
        'request',
        (sent) => sent.isNavigationRequest() || sent.url().startsWith('blob:') || faults.push(sent.url()),
      );
      onTestFinished(async () => {
        await page.close();
        expect(faults.filter((fault) => !expected.test(fault))).toEqual([]);
      });
      await page.goto(url);
      return page;
    });
  });
}

const figure = (text) => Number(text.replace(/\D/g, ''));

export async function countersOf(page, suffix = '') {
  const names = ['tried', 'pruned', 'entered', 'solved'];
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, figure(await page.textContent(`#${name}${suffix}`))])),
  );
}

export const solutionsOn = async (page) => (await page.locator('#solutions pre').allTextContents()).reverse();

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
