// Cloudflare's runtime compiles no WebAssembly at run time, and on its servers the clock stands still while code runs.
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../support/command.js';

/** Bundles a worker as Wrangler does, and returns what its body returns there. */
async function inWorkerd(body, before = '') {
  const folder = scratchFolder();
  const contents = `import * as tremaux from 'tremaux';
    import * as later from 'tremaux/async';
    const { best, count, estimate, exactCover, find, Model, paths, queens, sudoku } = tremaux;
    export default { async test() { console.log('answer', JSON.stringify(await (async () => { ${body} })())); } };`;
  await build({
    stdin: { contents, resolveDir: ROOT },
    banner: { js: before },
    outfile: join(folder, 'worker.js'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
  });
  const kernels = readdirSync(folder).filter((name) => name.endsWith('.wasm'));
  const modules = [
    '(name = "worker.js", esModule = embed "worker.js")',
    ...kernels.map((name) => `(name = "${name}", wasm = embed "${name}")`),
  ];
  writeFileSync(
    join(folder, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (modules = [${modules}], compatibilityDate = "2025-09-01"))]);`,
  );
  const { stdout, stderr } = spawnSync(
    join(ROOT, 'node_modules/.bin/workerd'),
    ['test', join(folder, 'config.capnp')],
    { encoding: 'utf8', timeout: 60_000 },
  );
  const [, answer] = /answer (.*)/.exec(stdout + stderr) ?? expect.fail(stderr);
  return JSON.parse(answer);
}

test('every kernel runs in workerd', async () => {
  const answers = await inWorkerd(`
    const range = (n) => [...Array(n).keys()];
    const neighbors = ([x, y]) => [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]].filter((each) => each.every((line) => line >= 0 && line < 8));
    const assignment = new Model((m) => {
      const jobs = m.array(40, () => m.int(0, 39));
      m.allDifferent(jobs);
      m.minimize(m.sum(jobs.map((job, person) => m.element(range(40).map((own) => (own + 1) * (person + 1)), job))));
      return jobs;
    });
    const pairs = range(12).flatMap((a) => range(a).map((b) => [String(a), String(b)]));
    return [
      count(queens(11)).value,
      count(sudoku('4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......')).value,
      count(paths(neighbors, { from: [0, 0], to: [7, 7] })).value,
      [...exactCover({ primary: range(12).map(String), options: pairs })].length,
      best(assignment).cost,
      (await later.count(queens(14))).value,
    ].map(Number);`);
  // The cheapest assignment pairs each k with 41 - k, and twelve items have 11!! pairings.
  expect(answers).toEqual([2680, 1, 789_360_053_252, 10_395, (40 * 41 * 42) / 6, 365_596]);
});

const LIMITS = `
  const attempt = async (search) => { try { return (await search()).stoppedBy; } catch (error) { return error.message; } };
  return [
    await attempt(() => count(queens(22), { timeout: 50 })),
    await attempt(() => later.count(queens(22), { signal: AbortSignal.timeout(50) })),
    await attempt(() => count(queens(22), { maxNodes: 1000 })),
  ];`;

test('a limit in time ends a search there, or is refused if the clock stands still', async () => {
  expect(await inWorkerd(LIMITS)).toEqual(['timeout', 'signal', 'maxNodes']);
  const refusal = expect.stringMatching(/the clock stands still during one: give maxNodes/);
  expect(await inWorkerd(LIMITS, 'performance.now = () => 0;')).toEqual([refusal, refusal, 'maxNodes']);
});
