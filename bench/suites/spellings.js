import { interleave, pathTo, report, time } from '../harness.js';
import make, { MODELS } from '../work/spellings.js';
import { prepare, prove, solve } from '../workloads.js';

const LIMIT = { timeout: 10_000 };
const shown = (run) => `${time(run)}${run.complete ? '' : ' unproved'}`;

export default function (context) {
  for (const name of Object.keys(MODELS)) {
    const verb = make({ name, form: 0 }).goal ? 'best' : 'find';
    const runs = interleave(
      1,
      ...[0, 1, 2].map((form) => solve(verb, pathTo('./work/spellings.js'), { name, form }, LIMIT)),
    );
    if (new Set(runs.filter(({ complete }) => complete).map(({ cost }) => cost)).size > 1)
      throw new Error(`the spellings of ${name} have different optima`);
    const times = runs.map(({ ms }) => ms);
    const spread = Math.max(...times) / Math.min(...times);
    report(
      `${name}: the slowest spelling`,
      spread,
      'times the quickest',
      { atMost: 3 },
      runs.map(shown).join('; '),
    );
  }
  const fileOf = prepare(context);
  if (!fileOf) return;
  for (const [title, run, atMost] of [
    ...['element', 'total', 'arcs'].map((form) => [
      `30 cities as ${form}, proved`,
      prove(4750, fileOf('cities.mjs'), { n: 30, form }, LIMIT),
      2000,
    ]),
    ['`find` of a crossword', solve('find', fileOf('crossword.mjs'), {}, LIMIT), 1000],
    ['`count` of a slitherlink', solve('count', fileOf('counts.mjs'), { name: 'slitherlink' }, LIMIT), 200],
  ])
    report(title, interleave(3, run)[0].ms, 'ms', { atMost }, '');
}
