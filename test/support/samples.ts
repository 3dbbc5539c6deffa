import { spawnSync } from 'node:child_process';
import ts from 'typescript';
import { expect } from 'vitest';
import { ROOT } from './command.js';

/** Runs a sample of code as a module. A line `expression; // value` must give that value. */
export function expectSampleToRun(code) {
  const checked = code.replace(/^(\S.*); \/\/ ([-\d[{'].*|true|false)$/gm, 'deepStrictEqual($1, $2);');
  const input = `import { deepStrictEqual } from 'node:assert';\n${ts.transpile(checked, { target: ts.ScriptTarget.ESNext })}`;
  expect(
    spawnSync(process.execPath, ['--input-type=module'], { cwd: ROOT, input, encoding: 'utf8' }),
  ).toMatchObject({ status: 0, stderr: '' });
}
