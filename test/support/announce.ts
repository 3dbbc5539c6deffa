import { IS_THOROUGH } from './effort.js';
import { NEEDS } from './needs.js';

/** Runs once. Its teardown says what the run left out, below the results. */
export default () => () => {
  if (IS_THOROUGH) return;
  for (const { isThere, what, how } of Object.values(NEEDS))
    if (!isThere) console.log(`Skipped ${what}: ${how}.`);
  console.log(
    'TREMAUX_THOROUGH=1 runs the tests that were skipped for their time, every row of the slow tables, 25 times the random cases, and larger searches.',
  );
};
