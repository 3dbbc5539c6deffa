// Builds the playground as site/index.html, and serves it unless given --build-only. It needs the kernels of a build.
import { readFileSync } from 'node:fs';
import { preview } from 'vite';
import { buildPage, bundle } from './build-page.js';

const EXAMPLES = {
  'Right triangles: backtrack': 'triples',
  'Combination sum: backtrack': 'combination-sum',
  'Palindromes: backtrack': 'palindromes',
  'Subset sum: problem()': 'subset-sum',
  "Knight's tour: problem(), with a picture": 'knights-tour',
  'Knapsack: tree(), with a bound': 'knapsack',
  'A rota with wishes: Model': 'nurses',
  'A schedule of jobs: Model': 'job-shop',
  'Zebra puzzle: Model': 'zebra',
  'Send more money: Model': 'send-more-money',
  'Pentominoes: exactCover, with a picture': 'pentominoes',
};

/** Without the lines that are for the command and the linter. */
const textOf = (name) =>
  readFileSync(`examples/${name}.ts`, 'utf8')
    .replaceAll('\r', '')
    .replace(/^\/\/ +(tremaux|biome-ignore) .*\n/gm, '');

await buildPage({
  entry: 'playground/main.ts',
  markup: ['playground/setup.html', 'answers/answer.html', 'viewer.html'],
  styles: ['playground/setup.css'],
  define: {
    WORKER_SOURCE: JSON.stringify(await bundle('playground/worker.ts')),
    EXAMPLES: JSON.stringify(
      Object.fromEntries(Object.entries(EXAMPLES).map(([title, name]) => [title, textOf(name)])),
    ),
  },
  // The engine compiles its kernels, a copy of its loop, and the visitor's code. Browsers style text as it is edited.
  allowed: "'unsafe-eval'; worker-src blob:; style-src-attr 'unsafe-inline'",
  file: 'site/index.html',
});
if (!process.argv.includes('--build-only'))
  (await preview({ configFile: false, build: { outDir: 'site' } })).printUrls();
