import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { geometricMean, median, pathTo, report, time } from '../harness.js';
import { load } from '../work/learning.js';
import { byHighs, FAMILIES, mipOf, ofWorkload } from '../work/linear.js';
import { data as nursesIn } from '../work/nurses.js';
import { cpSatInMode, prepare, prove, SEEDS, solve } from '../workloads.js';

const SECONDS = 10;
const LIMIT = { timeout: 1000 * SECONDS };
const slowest = (runs) => Math.max(...runs.map(({ ms, complete }) => (complete ? ms : Infinity)));
const FORMS = [{}, { form: 'bool' }];

function proofs(fileOf) {
  for (const [name, params] of [...FORMS.map((form) => ['assignment.mjs', form]), ['set-cover.mjs', {}]]) {
    const runs = SEEDS.map((seed) => solve('best', fileOf(name), { ...params, seed }, LIMIT)());
    const title = `${name} ${Object.values(params)}: the slowest proof`;
    report(title, slowest(runs), 'ms', { atMost: 1000 }, runs.map(time).join('; '));
  }
}

async function gaps(fileOf) {
  for (const [name, forms] of [
    ['jobs-to-people.mjs', FORMS],
    ['knapsack.mjs', [{}]],
  ]) {
    const { data } = await load(fileOf(name));
    const rows = [];
    for (const seed of SEEDS) {
      const theirs = await byHighs(ofWorkload[name](data({ seed })), SECONDS);
      rows.push(forms.map((form) => [solve('best', fileOf(name), { ...form, seed }, LIMIT)(), theirs]));
    }
    for (const [place, form] of forms.entries())
      for (const [figure, sign] of Object.entries({ cost: 1, bound: -1 })) {
        // HiGHS minimizes the negated value of a knapsack.
        const losses = rows.map(
          ({ [place]: [ours, theirs] }) =>
            sign * Math.sign(theirs[figure]) * 100 * (ours[figure] / Math.abs(theirs[figure]) - 1),
        );
        const title = `${name} ${Object.values(form)}: the ${figure} at worst`;
        const detail = losses.map((loss) => loss.toFixed(2)).join(', ');
        report(title, Math.max(...losses), "% behind HiGHS's", { atMost: 0.2 }, detail);
      }
  }
}

async function wideRanges() {
  for (const name of Object.keys(FAMILIES)) {
    const pairs = [];
    for (const seed of SEEDS) {
      const theirs = await byHighs(mipOf({ name, seed }), 0.5);
      if (theirs.complete)
        pairs.push([prove(theirs.cost, pathTo('./work/linear.js'), { name, seed }, LIMIT)(), theirs]);
    }
    const detail = pairs.map((pair) => pair.map(time).join(' to ')).join('; ');
    if (pairs.length > 0)
      report(
        `${name}: the slowest proof`,
        slowest(pairs.map(([ours]) => ours)),
        'ms',
        { atMost: 3000 },
        detail,
      );
  }
}

function besideCpSat(title, kind, file, cases, folder, seconds) {
  const pairs = cases.map(([params, data]) => [
    solve('best', file, params, { timeout: 1000 * seconds })().cost ?? Infinity,
    cpSatInMode(kind, data, folder, 'interleave', seconds).cost,
  ]);
  const ratio = geometricMean(pairs.map(([ours, theirs]) => ours / theirs));
  const detail = pairs.map((pair) => pair.join(' to ')).join('; ');
  report(`${title} after ${seconds} s`, ratio, "times CP-SAT's cost", { atMost: 1 }, detail);
}

export default async function (context) {
  const fileOf = prepare(context);
  if (!fileOf) return;
  proofs(fileOf);
  await wideRanges();
  await gaps(fileOf);
  const shifts = fileOf('shifts.mjs');
  const firsts = SEEDS.map((seed) => solve('best', shifts, { seed }, { target: 1e15 })());
  report(
    'shifts.mjs: a first plan',
    median(firsts.map(({ ms }) => ms)),
    'ms',
    { atMost: 1500 },
    firsts.map(time).join('; '),
  );
  const { data } = await load(shifts);
  const staffs = SEEDS.map((seed) => [{ seed }, data({ seed })]);
  besideCpSat('shifts.mjs', 'shifts', shifts, staffs, context.folder, SECONDS);
  const rosters = Array.from({ length: 12 }, (_, place) =>
    join(process.env.NURSES ?? '', `Instance${place + 1}.txt`),
  );
  if (!rosters.every(existsSync))
    return console.log("| skipped | set NURSES to the folder of Curtois's rosters | | |");
  const wards = rosters.map((file) => [{ file }, nursesIn({ file })]);
  besideCpSat("Curtois's rosters 1 to 12", 'nurses', pathTo('./work/nurses.js'), wards, context.folder, 30);
}
