import { readFileSync } from 'node:fs';
import { geometricMean, interleave, pathTo, report, time, work } from '../harness.js';
import { load } from '../work/learning.js';
import { cpSat, prepare, prove, schedulesIn, solve } from '../workloads.js';

const SECONDS = 60;
const LIMIT = { timeout: 1000 * SECONDS };
const shown = (run) => `${time(run)}${run.complete ? '' : ' unproved'}`;
const ratioOf = (pairs) => geometricMean(pairs.map(([first, second]) => first.ms / second.ms));

async function rosters(fileOf, folder) {
  const file = fileOf('roster.ts');
  const { data } = await load(file);
  const pairs = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((seed) => {
    const theirs = cpSat('roster', data(seed), folder, SECONDS);
    const ours = theirs.complete
      ? prove(theirs.cost, file, { seed }, LIMIT)
      : solve('best', file, { seed }, LIMIT);
    return [ours(), theirs];
  });
  const details = pairs.map((pair) => pair.map(shown).join(' to ')).join('; ');
  report('ten rosters, proved', ratioOf(pairs), "times CP-SAT's time", { atMost: 3 }, details);
  report('the first of them', pairs[0][0].ms, 'ms', { atMost: 5000 }, '');
  const replan = JSON.parse(readFileSync(fileOf('replan.json'), 'utf8'));
  report('a re-plan, proved', interleave(3, prove(12, file, replan))[0].ms, 'ms', { atMost: 2000 }, '');
}

function conflicts(fileOf) {
  for (const [name, params] of [
    ['roster.ts', { broken: 'leave' }],
    ['roster.ts', { broken: 'capacity' }],
    ['stalls.mjs', { name: 'shortWeek' }],
    ['stalls.mjs', { name: 'shortDay' }],
  ]) {
    const refute = work('learning', 'refute', undefined, fileOf(name), JSON.stringify(params));
    const [refuted, minimal] = interleave(3, refute, solve('explain', fileOf(name), params));
    const title = `\`explain\`, ${Object.values(params)}`;
    report(`${title}: refuted`, refuted.ms, 'ms', { atMost: 1000 }, '');
    report(`${title}: a minimal set`, minimal.ms, 'ms', { atMost: 10_000 }, `${minimal.names} names`);
  }
}

function jobShops(corpus, folder) {
  const file = pathTo('../examples/job-shop.ts');
  const runs = schedulesIn(corpus, '.txt').map(({ name, optimum, rows }) => {
    const jobs = rows
      .slice(1)
      .map((row) => row.flatMap((machine, at) => (at % 2 ? [] : [[machine, row[at + 1]]])));
    const [one, two] = [LIMIT, { ...LIMIT, threads: 2 }].map((options) =>
      prove(optimum, file, { jobs }, options)(),
    );
    const theirs = cpSat('jobShop', jobs, folder, SECONDS);
    const target = name === 'la21' ? {} : { atMost: 20_000 };
    report(`job shop ${name}`, one.ms, 'ms', target, `two threads ${shown(two)}; CP-SAT ${shown(theirs)}`);
    return { one, two, theirs };
  });
  report(
    'the job shops',
    ratioOf(runs.map(({ one, theirs }) => [one, theirs])),
    "times CP-SAT's time",
    { atMost: 0.5 },
    '',
  );
  const gains = runs.map(({ one, two }) => one.ms / two.ms);
  const long = gains.filter((_, place) => runs[place].one.ms > 1000);
  report('the least gain of two threads', Math.min(...gains), 'times one thread', { atLeast: 1 }, '');
  report('their gain on those over 1 s', geometricMean(long), 'times one thread', { atLeast: 1.5 }, '');
}

function largeModels(fileOf) {
  const sizes = {
    looseTasks: 2000,
    anyOrder: 1000,
    runningBalance: 10_000,
    risingChain: 10_000,
    halfTrue: 100_000,
    freeNumber: 40_000,
  };
  for (const [name, n] of Object.entries(sizes)) {
    const [small, large] = interleave(
      1,
      ...[n, 10 * n].map((size) => solve('find', fileOf('stalls.mjs'), { name, n: size })),
    );
    if (!small.found || !large.found) throw new Error(`${name} was not solved`);
    report(`\`find\`, ${name}`, small.ms, 'ms', { atMost: 2000 }, '');
    report(`\`find\`, ${name}`, small.megabytes, 'MB', { atMost: 300 }, '');
    report(
      `\`find\`, ${name} at ten times the size`,
      large.ms / small.ms,
      'times the time',
      { atMost: 15 },
      time(large),
    );
  }
}

export default async function (context) {
  const fileOf = prepare(context);
  if (!fileOf) return;
  await rosters(fileOf, context.folder);
  conflicts(fileOf);
  jobShops(context.corpus, context.folder);
  for (const [place, optimum] of [68, 65, 54].entries()) {
    const run = prove(optimum, fileOf('project.ts'), { seed: place + 1 }, LIMIT)();
    report(`project ${place + 1}, with no \`cumulative\`, proved`, run.ms, 'ms', { atMost: 10_000 }, '');
  }
  largeModels(fileOf);
  const timetable = (timeout) =>
    solve('best', fileOf('timetable.ts'), { form: 'grid', soft: true }, { timeout })();
  const [short, long] = [30_000, 180_000].map(timetable);
  report('a school timetable after 30 s', short.cost, 'gaps', { atMost: 20 }, `${long.cost} after 3 minutes`);
  const memory = `${long.megabytes.toFixed(0)} MB; ${short.megabytes.toFixed(0)} MB`;
  report(
    'its memory after 3 minutes',
    long.megabytes / short.megabytes,
    'times that after 30 s',
    { atMost: 1.2 },
    memory,
  );
}
