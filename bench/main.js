// npm run bench -- [path/to/queens.c] [suite ...] [--gpu]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathTo } from './harness.js';

const args = process.argv.slice(2);
const baseline = args.find((arg) => arg.endsWith('.c'));
const all = readdirSync(pathTo('./suites')).map((file) => file.replace(/\.js$/, ''));
const chosen = args.filter((arg) => arg !== baseline).map((arg) => (arg === '--gpu' ? 'gpu' : arg));
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) {
  console.error(`Unknown suite "${unknown}". The suites are ${all.join(', ')}.`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'tremaux-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of chosen.length > 0 ? chosen : all.filter((name) => name !== 'gpu')) {
  console.log(`\n${name}\n\n| Work | Figure | Target | Medians |\n| --- | --- | --- | --- |`);
  await (await import(`./suites/${name}.js`)).default({
    baseline,
    folder,
    corpus: process.env.TREMAUX_CORPUS,
  });
}
