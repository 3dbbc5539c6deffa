// Runs each sample in the manual that imports from tremaux.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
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

test('the samples pass strict type checking', () => {
  const files = new Map(samples.map(([name, code]) => [join(ROOT, `${name.replace(/\W/g, '-')}.ts`), code]));
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2023,
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (file) => files.get(file) ?? readFile(file);
  const faults = ts.getPreEmitDiagnostics(ts.createProgram([...files.keys()], options, host));
  expect(ts.formatDiagnostics(faults, host)).toBe('');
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
