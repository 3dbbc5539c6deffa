import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');

const words = (args) => (typeof args === 'string' ? args.split(' ') : args);

export function tremaux(args, input?) {
  const options = { cwd: ROOT, input, encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 100_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...words(args)], options);
  return { status, stdout, stderr };
}

export function startTremaux(args, env = {}) {
  const child = spawn(process.execPath, [MAIN, ...words(args)], {
    cwd: ROOT,
    env: { ...process.env, ...env },
  });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  onTestFinished(() => child.kill('SIGKILL'));
  const ended = new Promise((resolve) =>
    child.on('exit', (status) => setTimeout(() => resolve({ status, stderr }), 50)),
  );
  return { child, ended, said: () => stderr };
}

/** The same, with standard output read too. */
export function launchTremaux(args, env = {}) {
  const run = startTremaux(args, env);
  return {
    ...run,
    ended: Promise.all([run.ended, text(run.child.stdout)]).then(([end, stdout]) => ({ ...end, stdout })),
  };
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });

/** Bad input gets status 2, no answer, and one line that names the cause. */
export function expectRefusal(args, cause, input?) {
  const { status, stdout, stderr } = tremaux(args, input);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^tremaux: [^\n]+\n$/);
  expect(stderr).toMatch(cause);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tremaux-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
