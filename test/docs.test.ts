// Runs each sample in the manual that imports from tremaux. A line `expression; // value` must give that value.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from './support/command.js';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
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

test.each(samples)('%s', (_, code) => {
  const checked = code.replace(/^(\S.*); \/\/ ([-\d[{'].*|true|false)$/gm, 'deepStrictEqual($1, $2);');
  const input = `import { deepStrictEqual } from 'node:assert';\n${ts.transpile(checked, { target: ts.ScriptTarget.ESNext })}`;
  expect(
    spawnSync(process.execPath, ['--input-type=module'], { cwd: ROOT, input, encoding: 'utf8' }),
  ).toMatchObject({ status: 0, stderr: '' });
});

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
