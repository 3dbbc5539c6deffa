import { test } from 'vitest';
import { IS_THOROUGH } from './effort.js';

/** Stands in for `test` where each one starts a browser, a server or a GPU: it runs all in CI, and otherwise every sixth. */
export function someTests() {
  let place = 0;
  const next = () => (IS_THOROUGH || place++ % 6 === 0 ? test : test.skip);
  return Object.assign((...args) => next()(...args), { each: (cases) => next().each(cases) });
}

/** For a slow test that takes what others cover to a larger size, through more processes or into a second browser. */
export const thoroughTest = test.runIf(IS_THOROUGH);
