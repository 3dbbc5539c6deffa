// Checks the package as users get it: installed from a tarball and from a git URL, bundled by Vite for a browser, and by esbuild
// and webpack for Node.
// The git install sees only what is committed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { build, preview } from 'vite';
import webpack from 'webpack';
import { launchChromium } from './browsers.js';

const MOST_GZIPPED_BYTES = 30_000;

const ON_THREADS = `
  import { queens } from 'tremaux';
  import { count } from 'tremaux/async';
  console.log(String((await count(queens(14), { threads: 2 })).value));`;

const ONLY_QUEENS = `
  import { count, queens } from 'tremaux';
  document.title = count(queens(12)).value;`;

const ONLY_A_MODEL = `
  import { best, Model } from 'tremaux';
  document.title = best(new Model((m) => {
    const side = m.int(1, 9);
    m.maximize(side.times(side.minus(10)).times(-1));
    return side;
  })).cost;`;

const IN_A_BROWSER = `
  import { paths, queens, sudoku } from 'tremaux';
  import { count, find } from 'tremaux/async';
  import { parseGraph } from 'tremaux/formats';
  document.title = [
    (await count(queens(14))).value,
    (await count(queens(24), { signal: AbortSignal.timeout(50) })).stoppedBy,
    (await find(sudoku('.'.repeat(81)))).found,
    [...paths(await parseGraph('from,to\\na,b'), { from: 'a', to: 'b' })].join(),
    await count(queens(8), { threads: 2 }).catch((error) => error.message),
  ].join('; ');`;

const IN_A_SERVER = `
  import { queens } from 'tremaux';
  import { count } from 'tremaux/async';
  const attempt = (options) => count(queens(16), options).then(({ value }) => value, (error) => error.message);
  const ways = [{ threads: 'auto', checkpoint: process.argv[2] }, { threads: 2 }, { background: true }, { queue: 'redis://127.0.0.1:1' }];
  Promise.all(ways.map(attempt)).then((answers) => console.log(answers.join('\\n')));`;

/** Each writes a bundle for Node into a folder, and returns its warnings and errors. */
const NODE_BUNDLERS = {
  async esbuild(entry, folder, isExternal) {
    const { warnings } = await esbuild.build({
      entryPoints: [entry],
      outfile: join(folder, 'main.mjs'),
      bundle: true,
      platform: 'node',
      format: 'esm',
      external: isExternal ? ['tremaux'] : [],
    });
    return warnings;
  },
  async webpack(entry, folder, isExternal) {
    const stats = await promisify(webpack)({
      mode: 'production',
      target: 'node20',
      entry,
      experiments: { outputModule: true },
      externals: isExternal ? [/^tremaux(\/|$)/] : [],
      output: { path: folder, filename: 'main.mjs', module: true },
    });
    const { errors, warnings } = stats.toJson();
    return [...errors, ...warnings].map(({ message }) => message);
  },
};

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' }).trim();

function checkInstall(project, source) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(project, 'count.js'), ON_THREADS);
  run(project, 'npm', 'install', source);
  const tremaux = (args) => run(project, 'npx', '--no', '--', 'tremaux', ...args.split(' '));
  assert.equal(tremaux('count queens 15 --threads 2'), '2279184');
  assert.match(tremaux('view queens 4'), /^<!doctype html>/);
  assert.equal(run(project, process.execPath, 'count.js'), '365596');
  writeFileSync(join(project, 'model.mzn'), 'var 1..9: x; constraint x * x = 49; solve satisfy;');
  const solver = 'node_modules/tremaux/minizinc/tremaux.msc';
  assert.equal(run(project, 'minizinc', '--solver', solver, 'model.mzn'), 'x = 7;\n----------');
  assert.match(run(project, 'npx', '--no', '--', 'fzn-tremaux', '--help'), /^Usage/);
}

/** The project has neither of the queue's optional packages. */
async function checkNodeBundles(project) {
  const entry = join(project, 'server.js');
  writeFileSync(entry, IN_A_SERVER);
  for (const [name, bundle] of Object.entries(NODE_BUNDLERS)) {
    for (const isExternal of [false, true]) {
      const folder = join(project, `${name}-${isExternal}`);
      assert.deepEqual(await bundle(entry, folder, isExternal), []);
      const [plain, onThreads, inBackground, queued] = run(
        folder,
        process.execPath,
        'main.mjs',
        'saved.json',
      ).split('\n');
      assert.equal(plain, '14772512');
      for (const answer of [onThreads, inBackground])
        assert.match(answer, isExternal ? /^14772512$/ : /mark the package tremaux as external/);
      assert.match(queued, /npm install bullmq ioredis/);
    }
    console.log(`Bundled by ${name}, it counts, and uses threads if it is marked external.`);
  }
}

/** Returns the title that the program gives its page, and the size of all its scripts. */
async function runWithVite(root, program, browser) {
  writeFileSync(join(root, 'main.js'), program);
  writeFileSync(join(root, 'index.html'), '<script type="module" src="main.js"></script>');
  const settings = { root, configFile: false, logLevel: 'error' };
  const { output } = await build(settings);
  const server = await preview(settings);
  try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error(error));
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction('document.title');
    const bytes = output.reduce((sum, { code }) => sum + (code ? gzipSync(code).length : 0), 0);
    return { title: await page.title(), bytes };
  } finally {
    await server.close();
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'tremaux-install-'));
const browser = await launchChromium();
try {
  const tarball = join(
    scratch,
    run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).split('\n').at(-1),
  );
  execFileSync('npx', ['publint', '--strict', tarball], { stdio: 'inherit' });
  execFileSync('npx', ['attw', '--profile', 'esm-only', tarball], { stdio: 'inherit' });
  for (const [name, source] of Object.entries({ tarball, git: `git+${pathToFileURL(process.cwd())}` })) {
    checkInstall(join(scratch, name), source);
    console.log(`Installed from ${name}, it counts on threads and serves MiniZinc.`);
  }
  const app = join(scratch, 'tarball');
  await checkNodeBundles(app);
  const { title } = await runWithVite(app, IN_A_BROWSER, browser);
  assert.equal(title, '365596; signal; true; a,b; the threads option needs Node.js');
  const small = await runWithVite(app, ONLY_QUEENS, browser);
  console.log(`It runs in Chromium. A bundle that only counts queens is ${small.bytes} bytes, gzipped.`);
  assert.equal(small.title, '14200');
  assert.ok(small.bytes < MOST_GZIPPED_BYTES);
  const model = await runWithVite(app, ONLY_A_MODEL, browser);
  console.log(`One that optimizes a Model is ${model.bytes} bytes, gzipped.`);
  assert.equal(model.title, '25');
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
