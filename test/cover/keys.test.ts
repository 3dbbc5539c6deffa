// Counting and drawing by equal remainders.
import { count, exactCover, sample } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { KeyedCount } from '../../src/jobs/keyed-count.js';
import { layOutKeys } from '../../src/problems/cover/key-layout.js';
import { KeyedCoverSpace } from '../../src/problems/cover/keyed-space.js';
import { openCover } from '../../src/problems/cover/open.js';
import { readCover } from '../../src/problems/cover/read.js';
import { runChaotically } from '../support/conformance.js';
import { effort } from '../support/effort.js';
import { questionOf } from '../support/jobs.js';
import { expectUniform } from '../support/uniform.js';
import { coversInOrder, randomCover } from './naive.js';

const range = (n) => [...Array(n).keys()];
const pairs = (n, rows = n) =>
  range(n * rows).flatMap((v) => [
    ...(v % n < n - 1 ? [[v, v + 1]] : []),
    ...(v + n < n * rows ? [[v, v + n]] : []),
  ]);
const dominoes = (n, rows = n) => exactCover({ primary: range(n * rows), options: pairs(n, rows) });

test('keys never change a count, with colors and multiplicities, however it is cut up', () => {
  let saved = 0;
  for (let seed = 0; seed < effort(1500); seed++) {
    const random = seededRandom(seed);
    const definition = randomCover(random, { options: 22, hasTimes: seed % 2 === 0 });
    const { matrix } = readCover(definition);
    const open = () =>
      new KeyedCoverSpace(runSteps(openCover(matrix, {})), matrix, runSteps(layOutKeys(matrix)));
    const job = new KeyedCount({ scheme: 'keyed', open }, questionOf('count'));
    expect(runChaotically(() => job, random).count, `seed ${seed}`).toBe(
      BigInt(coversInOrder(definition).length),
    );
    saved += job.saved;
  }
  expect(saved).toBeGreaterThan(effort(1500));
});

test('domino tilings of 12 by 12 (OEIS A004003), also with little memory, on threads and in stages', async () => {
  const wanted = 53060477521960000n;
  expect(count(dominoes(12), { maxNodes: 300_000 }).value).toBe(wanted);
  expect(count(dominoes(12), { memoMegabytes: 4 }).value).toBe(wanted);
  expect((await asyncVerbs.count(dominoes(12), { threads: 2 })).value).toBe(wanted);
  const { position, value } = count(dominoes(12), { maxNodes: 30_000 });
  expect([value < wanted, count(dominoes(12), { resume: position }).value]).toEqual([true, wanted]);
});

test('a color is forgotten once nothing can ask for it', () => {
  // Each link gives its two ends different colors, out of three.
  const options = range(60).flatMap((link) =>
    [0, 1, 2].flatMap((a) =>
      [1, 2].map((step) => ({
        items: [`link${link}`, link, link + 1],
        colors: { [link]: a, [link + 1]: (a + step) % 3 },
      })),
    ),
  );
  const chain = exactCover({
    primary: range(60).map((link) => `link${link}`),
    secondary: range(61),
    options,
  });
  expect(count(chain, { maxNodes: 20_000 }).value).toBe(3n * 2n ** 60n);
});

test('an item that is covered many times is counted as a binomial', () => {
  const choice = exactCover({ primary: [{ name: 'x', times: 30 }], options: range(60).map(() => ['x']) });
  expect(count(choice, { maxNodes: 100_000 }).value).toBe(118264581564861424n);
});

test('every tiling is drawn equally often', () => {
  const problem = dominoes(4, 6);
  expectUniform(sample(problem, { draws: 20_000, seed: 1 }).value, [...problem]);
});
