import { spawnSync } from 'node:child_process';
import { describe } from 'vitest';

/** Tests that need something from outside skip visibly without it, except in CI. */
export function describeIf(isThere, how, name, body) {
  const skips = !isThere && !process.env.TREMAUX_SKIP_NOTHING;
  return describe.skipIf(skips)(skips ? `${name} (${how} to run)` : name, body);
}

export const isInstalled = (program) => spawnSync(program, ['--version']).status === 0;

export const describeWithGpu = (name, body) =>
  describeIf(
    process.env.VK_ICD_FILENAMES ?? process.env.TREMAUX_GPU,
    'set VK_ICD_FILENAMES or TREMAUX_GPU',
    name,
    body,
  );
