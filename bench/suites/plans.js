import { geometricMean, median, pathTo, report, time, work } from '../harness.js';
import { load } from '../work/learning.js';
import { prepare, SEEDS, solve } from '../workloads.js';

const LIMIT = { timeout: 10_000 };
/** The original of shifts.mjs blends its two costs so. */
const blended = ({ costs: [first, second] }) => (second === undefined ? first : 100 * first + second);

export default async function (context) {
  const made = SEEDS.map((seed) => work('plans', 'makeSlitherlink', 1, 7, seed)());
  const title = 'making a 7 by 7 slitherlink with one solution';
  report(title, median(made.map(({ ms }) => ms)), 'ms', { atMost: 1000 }, made.map(time).join('; '));
  const fileOf = prepare(context);
  for (const name of fileOf ? ['shifts', 'factory'] : []) {
    const { data } = await load(fileOf(`${name}.mjs`));
    const pairs = SEEDS.map((seed) => [
      solve('best', pathTo('./work/plans.js'), { name, data: data({ seed }) }, LIMIT)(),
      solve('best', fileOf(`${name}.mjs`), { seed }, LIMIT)(),
    ]).map((pair) => pair.map(blended));
    report(
      `${name}.mjs, restated, after 10 s`,
      geometricMean(pairs.map(([restated, original]) => restated / original)),
      'times its cost as it stands',
      { atMost: 1 },
      pairs.map((pair) => pair.join(' to ')).join('; '),
    );
  }
}
