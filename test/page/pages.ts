import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { countersOf } from '../support/browser.js';
import { ROOT, scratchFolder, tremaux } from '../support/command.js';

export function view(args, status = 0) {
  const file = join(scratchFolder(), 'search.html');
  const run = tremaux(['view', ...(typeof args === 'string' ? args.split(' ') : args), '-o', file]);
  expect(run).toMatchObject({ status, stdout: '' });
  return pathToFileURL(file).href;
}

export const treeOn = (page) => page.evaluate(() => document.getElementById('tree').toDataURL());
export const sentenceAfter = async (page, time) => {
  await page.fill('#scrubber', String(time));
  return page.textContent('#sentence');
};

export const SITE = pathToFileURL(join(ROOT, 'site/index.html')).href;
export const settled = (page) => page.locator('#viewer[aria-busy=false]').waitFor({ state: 'attached' });
export const totalsOf = (page) => settled(page).then(() => countersOf(page, '-total'));

export async function countAll(page) {
  await page.click('#count');
  await page.locator('#answer[aria-busy=false]').waitFor({ timeout: 90_000 });
  return page.textContent('#answer');
}

/** Steps through a whole page. For each step whose sentence matches, returns the outline or text of the selected parts. */
export function stepsMatching(page, pattern, selector = '#sentence') {
  return page.evaluate(
    ([source, seen]) => {
      const steps = Math.min(document.getElementById('scrubber').max, 1500);
      document.getElementById('first').click();
      return Array.from({ length: steps }, () => {
        document.getElementById('forward').click();
        const { textContent: sentence } = document.getElementById('sentence');
        const parts = Array.from(
          document.querySelectorAll(seen),
          (part) => part.getAttribute('d') ?? part.textContent,
        );
        return new RegExp(source).test(sentence) ? [{ sentence, parts }] : [];
      }).flat();
    },
    [pattern.source, selector],
  );
}
