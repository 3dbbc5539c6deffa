// One instance of every model of the MiniZinc Challenges of 2016 to 2020, which the solver is tuned on, and then of each model
// that only those of 2012 to 2015 had, which it is not. The later years are left alone, as a check on both.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chuffed, cpSat, flatten, SECONDS, solve, tremaux } from '../flatzinc.js';
import { geometricMean, pathTo, report } from '../harness.js';

const TUNED_YEARS = ['2016', '2017', '2018', '2019', '2020'];
const EARLIER_YEARS = ['2012', '2013', '2014', '2015'];
/** Earlier models that the corpus or the tuned years have in another form. */
const TUNED_KINDS = /^(amaze2|cvrp|nonogram|open_stacks|openshop|p1f|pentominoes-int|rcpsp|vrp)$/;

/** Each model in the latest year that had it, with its smallest data file. Some have their data in several models instead. */
function instancesIn(checkout, years) {
  const instances = new Map();
  for (const year of years) {
    for (const model of readdirSync(join(checkout, year))) {
      const folder = join(checkout, year, model);
      const files = readdirSync(folder, { recursive: true })
        .map((file) => join(folder, file))
        .sort((a, b) => statSync(a).size - statSync(b).size || a.localeCompare(b));
      const [code, data] = [/\.mzn$/, /\.(dzn|json)$/].map((ending) =>
        files.find((file) => ending.test(file)),
      );
      instances.set(model, { model, name: `${year}-${model}`, files: data ? [code, data] : [code] });
    }
  }
  return [...instances.values()];
}

/** A peer's result is kept between runs. Undefined if the model cannot be flattened for the solver. */
function resultOf(solver, { name, files }, kept) {
  const [flat, saved] = ['fzn', 'json'].map((ending) => join(kept, `${name}.${solver.name}.${ending}`));
  if (solver.isPeer && existsSync(saved)) return JSON.parse(readFileSync(saved, 'utf8')).result;
  const result = flatten(solver, files, flat) ? solve(solver, flat) : undefined;
  writeFileSync(saved, JSON.stringify({ result }));
  return result;
}

/** Our share of one point. It goes to the solver that proves, or else to the better solution. Two that prove share it by their times. */
function share(ours, theirs) {
  if (ours.isProved && theirs.isProved) return theirs.seconds / (ours.seconds + theirs.seconds);
  if (ours.isProved !== theirs.isProved) return Number(ours.isProved);
  const [own, other] = [ours.score ?? Infinity, theirs.score ?? Infinity];
  return own === other ? 0.5 : Number(own < other);
}

/** Whether one solver proved what another's solution refutes. */
const contradict = (first, second) =>
  [
    [first, second],
    [second, first],
  ].some(([prover, other]) => prover.isProved && (other.score ?? Infinity) < (prover.score ?? Infinity));

const shown = (result) =>
  result
    ? `${result.score ?? 'none'}${result.isProved ? ` in ${result.seconds.toFixed(2)} s` : ''}`
    : 'not flattened';

function reportTimes(name, pairs) {
  const secondsOf = ({ seconds, isProved }) => (isProved ? seconds : SECONDS);
  const ratioOver = (some, extra) =>
    geometricMean(some.map(([ours, theirs]) => (secondsOf(ours) + extra) / (secondsOf(theirs) + extra)));
  const target = { Chuffed: { atMost: 0.8 }, 'CP-SAT': { atMost: 1 } }[name] ?? {};
  report('seconds plus one', ratioOver(pairs, 1), `times those of ${name}`, target, '');
  if (name !== 'Chuffed') return;
  const proved = pairs.filter(([, theirs]) => theirs.isProved);
  const hard = proved.filter(([, theirs]) => theirs.seconds >= 1);
  const easy = proved.filter(([, theirs]) => theirs.seconds <= 0.2).map(([ours]) => secondsOf(ours));
  report(
    'where it needs 1 s or more',
    ratioOver(hard, 0),
    'times its time',
    { atMost: 1 },
    `${hard.length} instances`,
  );
  report(
    'where it needs at most 0.2 s',
    geometricMean(easy),
    's',
    { atMost: 0.35 },
    `${easy.length} instances`,
  );
}

function compare(name, pairs) {
  const proofs = (side) => pairs.filter((pair) => pair[side].isProved).length;
  const bothProved = pairs.filter((pair) => pair.every(({ isProved }) => isProved));
  const points = pairs.reduce((sum, pair) => sum + share(...pair), 0);
  const target = name === 'CP-SAT' ? {} : { atLeast: proofs(1) + 1 };
  report(
    `proved within ${SECONDS} s`,
    proofs(0),
    `of ${pairs.length}`,
    target,
    `${name} proves ${proofs(1)}`,
  );
  report(`share of the points against ${name}`, (100 * points) / pairs.length, '%', {}, '');
  const ratio = geometricMean(bothProved.map(([ours, theirs]) => ours.seconds / theirs.seconds));
  report('time, where both prove', ratio, `times that of ${name}`, {}, '');
  reportTimes(name, pairs);
  report(
    `answers that contradict ${name}`,
    pairs.filter((pair) => contradict(...pair)).length,
    '',
    { atMost: 0 },
    '',
  );
}

export default function () {
  const { MZN_CHALLENGE, MZN_MODELS = '', CHUFFED, CPSAT, RELEASE } = process.env;
  if (!MZN_CHALLENGE)
    return console.log('| skipped | set MZN_CHALLENGE to a checkout of MiniZinc/mzn-challenge | | |');
  const kept = join(MZN_CHALLENGE, 'tremaux-results');
  mkdirSync(kept, { recursive: true });
  const peers = [RELEASE && tremaux('release', RELEASE), CHUFFED && chuffed(CHUFFED), CPSAT && cpSat(CPSAT)]
    .filter(Boolean)
    .map((peer) => ({ ...peer, isPeer: true }));
  const solvers = [tremaux('Tremaux', pathTo('..')), ...peers];
  const tuned = instancesIn(MZN_CHALLENGE, TUNED_YEARS);
  const untuned = instancesIn(MZN_CHALLENGE, EARLIER_YEARS).filter(
    ({ model }) => !TUNED_KINDS.test(model) && !tuned.some((each) => each.model === model),
  );
  for (const [title, instances] of Object.entries({ 'tuned on': tuned, 'not tuned on': untuned })) {
    const chosen = instances.filter(({ name }) => new RegExp(MZN_MODELS).test(name));
    if (chosen.length === 0) continue;
    console.log(`| **models that it is ${title}** | | | |`);
    const rows = chosen.map((instance) => {
      const results = solvers.map((solver) => resultOf(solver, instance, kept));
      console.log(
        `| ${instance.name} | ${shown(results[0])} | | ${results.slice(1).map(shown).join('; ')} |`,
      );
      return results;
    });
    for (const [place, { name }] of peers.entries())
      compare(
        name,
        rows.map((results) => [results[0], results[place + 1]]).filter((pair) => pair.every(Boolean)),
      );
  }
}
