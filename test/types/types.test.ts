import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { ROOT } from '../support/command.js';
import { thoroughTest } from '../support/some-tests.js';

thoroughTest("types are inferred from the built package's declarations, in the examples too", () => {
  const { status, stdout } = spawnSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', '-p', 'test/types'],
    { cwd: ROOT, encoding: 'utf8' },
  );
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
