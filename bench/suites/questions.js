import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { geometricMean, interleave, report, time, work } from '../harness.js';
import { FAMILIES, toDimacs } from '../work/counts.js';
import { prepare } from '../workloads.js';

const NAMES = ['free', 'independentSets', 'kings', 'traps', 'subsetSum', 'mines', 'slitherlink'];
const ask = (verb, file, params, options = {}) =>
  work('counts', 'ask', true, verb, file, JSON.stringify(params), JSON.stringify(options));

/** It gets a tenth of a second to find its tree decomposition, and runs in its own folder, where its helper lies. */
function sharpSat(rules, folder) {
  const [program, file] = [process.env.SHARPSAT, join(folder, 'count.cnf')];
  writeFileSync(file, toDimacs(rules));
  const start = performance.now();
  const printed = execFileSync(
    program,
    ['-decot', '0.1', '-decow', '100', '-tmpdir', folder, '-cs', '2000', file],
    {
      cwd: dirname(program),
      encoding: 'utf8',
    },
  );
  return { ms: performance.now() - start, count: /exact arb int (\d+)/.exec(printed)[1] };
}

function workloads(fileOf) {
  const [counts, configurator] = [fileOf('counts.mjs'), fileOf('configurator.mjs')];
  for (const [verb, options] of Object.entries({ count: {}, sample: { draws: 100 } })) {
    const runs = interleave(1, ...NAMES.map((name) => ask(verb, counts, { name }, options)));
    report(
      `\`${verb}\`: the slowest of counts.mjs`,
      Math.max(...runs.map(({ ms }) => ms)),
      'ms',
      { atMost: 1000 },
      runs.map(time).join('; '),
    );
  }
  report(
    '`marginals` of a minefield',
    interleave(3, ask('marginals', counts, { name: 'mines' }))[0].ms,
    'ms',
    { atMost: 1000 },
    '',
  );
  for (const seed of [1, 2, 3]) {
    const [first, click] = interleave(
      3,
      ask('count', configurator, { seed }),
      work('counts', 'clicks', undefined, configurator, seed),
    );
    report(`configurator ${seed}: the first count`, first.ms, 'ms', { atMost: 1000 }, '');
    report(`configurator ${seed}: the slowest click`, click.ms, 'ms', { atMost: 100 }, '');
  }
}

function compare(title, unit, atMost, first, second) {
  const runs = interleave(5, first, second);
  report(title, runs[0].ms / runs[1].ms, unit, { atMost }, runs.map(time).join('; '));
}

export default function (context) {
  const fileOf = prepare(context);
  if (fileOf) workloads(fileOf);
  const gridPaths = (verb) => work('counts', 'gridPaths', true, verb);
  for (const verb of ['marginals', 'histogram'])
    compare(
      `\`${verb}\` of a 10×10 grid's paths`,
      "times the count's time",
      5,
      gridPaths(verb),
      gridPaths('count'),
    );
  compare(
    '16 kings as a cover',
    'times the time for any number',
    undefined,
    work('counts', 'kings', 281_571, 16, 16),
    work('counts', 'kings', 1_355_115_601, 0, 64),
  );
  compare(
    'queens 12 as a model',
    'times the time with no memory',
    1.1,
    ...[512, 0].map((megabytes) => work('counts', 'queensModel', 14_200, megabytes)),
  );
  report(
    'a sudoku with its clues given',
    interleave(3, work('counts', 'givenClues'))[0].ms,
    'ms',
    { atMost: 0.5 },
    '',
  );
  if (!process.env.SHARPSAT) return console.log("| skipped | set SHARPSAT to sharpSAT-TD's program | | |");
  const ratios = Object.entries(FAMILIES).map(([name, rules]) => {
    const theirs = sharpSat(rules(), context.folder);
    const ours = work('counts', 'family', theirs.count, name)();
    report(name, ours.ms / theirs.ms, "times sharpSAT-TD's time", {}, `${time(ours)}; ${time(theirs)}`);
    return ours.ms / theirs.ms;
  });
  report('their geometric mean', geometricMean(ratios), "times sharpSAT-TD's time", { atMost: 1 }, '');
}
