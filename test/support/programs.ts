import { describe } from 'vitest';
import { IS_THOROUGH } from './effort.js';
import { NEEDS } from './needs.js';

/** Tests that need something from outside skip visibly without it, except in CI. */
export const describeWith = (need) => (name, body) => {
  const skips = !NEEDS[need].isThere && !IS_THOROUGH;
  return describe.skipIf(skips)(skips ? `${name} (${NEEDS[need].how} to run)` : name, body);
};

export const describeWithGpu = describeWith('gpu');
