// Runs each sample in the manual that imports from tremaux.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/command.js';
import { expectSampleToRun } from './support/samples.js';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

const samples = PAGES.flatMap((page) =>
  [...read(page).matchAll(/^```ts\n(import [\s\S]*?)^```/gm)].map(([, code], index) => [
    `${page} ${index + 1}`,
    code,
  ]),
);

test.each(samples)('%s', (_, code) => expectSampleToRun(code));

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const slug = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(ROOT, target))) return true;
      return anchor && ![...read(target).matchAll(/^#+ (.*)$/gm)].some(([, title]) => slug(title) === anchor);
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
