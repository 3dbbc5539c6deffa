import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { countersOf, press } from '../support/browser.js';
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

export const addressOf = (setup) => `${SITE}#${new URLSearchParams(setup)}`;
export const HEAD = "import { backtrack, Model, problem } from 'tremaux';\n";

export async function answerOn(page) {
  await page.locator('#answer[aria-busy=false]:not(:empty)').waitFor({ timeout: 90_000 });
  return page.textContent('#answer');
}

export const ask = (page, verb) => page.click(`#${verb}`).then(() => answerOn(page));
export const countAll = (page) => ask(page, 'count');

export async function run(page, body, head = HEAD) {
  await page.click('.cm-content');
  await press(page, 'ControlOrMeta+a');
  await page.keyboard.insertText(head + body);
  await press(page, 'ControlOrMeta+Enter');
}

export async function clickSquare(page, n, row, column) {
  const { x, y, width } = await page.locator('#squares').boundingBox();
  await page.mouse.click(x + ((column + 0.5) * width) / n, y + ((row + 0.5) * width) / n);
  await settled(page);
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
