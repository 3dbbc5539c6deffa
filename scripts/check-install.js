// Installs the package outside the checkout, from a tarball and from a git URL, and counts on threads.
// The git install sees only what is committed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const PROGRAM = `
  import { queens } from 'tremaux';
  import { count } from 'tremaux/async';
  console.log(String((await count(queens(14), { threads: 2 })).value));`;

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' }).trim();
const scratch = mkdtempSync(join(tmpdir(), 'tremaux-install-'));
try {
  const tarball = run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).split('\n').at(-1);
  const sources = { tarball: join(scratch, tarball), git: `git+${pathToFileURL(process.cwd())}` };
  for (const [name, source] of Object.entries(sources)) {
    const project = join(scratch, name);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    writeFileSync(join(project, 'count.js'), PROGRAM);
    run(project, 'npm', 'install', source);
    assert.equal(
      run(project, 'npx', '--no', '--', 'tremaux', 'count', 'queens', '15', '--threads', '2'),
      '2279184',
    );
    assert.equal(run(project, process.execPath, 'count.js'), '365596');
    console.log(`Installed from ${name}, it counts on threads.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
