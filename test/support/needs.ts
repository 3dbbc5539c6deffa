import { spawnSync } from 'node:child_process';
import { CHROMIUM, FIREFOX } from '../../scripts/browsers.js';

const { TREMAUX_CORPUS, VK_ICD_FILENAMES, TREMAUX_GPU } = process.env;

/** What some tests need from outside. */
export const NEEDS = {
  corpus: { isThere: TREMAUX_CORPUS, what: 'tests on public data', how: 'set TREMAUX_CORPUS' },
  redis: {
    isThere: spawnSync('redis-server', ['--version']).status === 0,
    what: "the queue's tests",
    how: 'install redis-server',
  },
  minizinc: {
    isThere: spawnSync('minizinc', ['--version']).status === 0,
    what: 'tests through MiniZinc',
    how: 'install minizinc',
  },
  browser: { isThere: CHROMIUM, what: "the page's tests", how: 'install chromium' },
  firefox: { isThere: FIREFOX, what: "the page's test in Firefox", how: 'install firefox-esr' },
  gpu: {
    isThere: VK_ICD_FILENAMES ?? TREMAUX_GPU,
    what: "the GPU's tests",
    how: 'set VK_ICD_FILENAMES or TREMAUX_GPU',
  },
};
