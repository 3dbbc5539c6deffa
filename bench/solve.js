// Solves one model with some of the solver's parameters changed, and says what each strategy did.
//
//   node bench/solve.js model.fzn --set '{ "cliques": false }' --seconds 20
//   node bench/solve.js examples/rota.ts --params '{ "weeks": 4 }' --verb find
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { best, count, find } from 'tremaux';
import { parseFlatZinc } from 'tremaux/formats';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { set: text('{}'), params: text('{}'), seconds: text('10'), verb: text('') },
});
const file = resolve(positionals[0]);
const load = async () =>
  file.endsWith('.ts') ? (await import('./work/learning.js')).load(file) : import(file);
const make = file.endsWith('.fzn')
  ? () => parseFlatZinc(readFileSync(file, 'utf8'), { search: 'free' })
  : (await load()).default;

const start = performance.now();
const model = make(JSON.parse(values.params));
const verb = values.verb || (model.goal ? 'best' : 'find');
const { value, cost, bound, complete, stats } = { best, count, find }[verb](
  model.withParameters(JSON.parse(values.set)),
  {
    timeout: 1000 * values.seconds,
  },
);
const seconds = ((performance.now() - start) / 1000).toFixed(2);
const answer =
  verb === 'best'
    ? `cost ${cost}, bound ${bound}`
    : verb === 'count'
      ? value
      : `found ${value !== undefined}`;
console.log(`${answer}, ${complete ? 'complete' : 'stopped'} after ${seconds} s and ${stats.nodes} nodes`);
for (const [method, figures] of Object.entries(stats.tallies ?? {}))
  console.log(
    `  ${method}: ${Object.entries(figures)
      .map((figure) => figure.join(' '))
      .join(', ')}`,
  );
