// Whole processes with free search on one thread, beside Chuffed. Each solver gets the model flattened with its own library.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { geometricMean, pathTo, report } from '../harness.js';

const SECONDS = 20;

function chuffedIn(checkout, folder) {
  const [executable, configuration] = [join(checkout, 'build/fzn-chuffed'), join(folder, 'chuffed.msc')];
  const mznlib = join(checkout, 'chuffed/flatzinc/mznlib');
  writeFileSync(
    configuration,
    JSON.stringify({ id: 'chuffed', name: 'Chuffed', version: '0', executable, mznlib }),
  );
  return { configuration, command: [executable] };
}

/** The seconds to a proof, or undefined if there was none in time. A proof must agree with the known answer. */
function prove({ configuration, command }, files, { kind, answer }, folder) {
  const flat = join(folder, 'model.fzn');
  execFileSync('minizinc', ['-c', '--solver', configuration, ...files, '--fzn', flat, '--no-output-ozn'], {
    stdio: 'ignore',
  });
  const start = performance.now();
  const { stdout } = spawnSync(
    command[0],
    [...command.slice(1), '-f', '-s', '-t', `${1000 * SECONDS}`, flat],
    { encoding: 'utf8' },
  );
  const seconds = (performance.now() - start) / 1000;
  const isOptimizing = kind === 'min' || kind === 'max';
  const verdict = stdout.includes('UNSATISFIABLE') ? 'unsat' : stdout.includes('----------') && 'sat';
  if (isOptimizing ? !stdout.includes('==========') : !verdict) return undefined;
  const found = isOptimizing ? [...stdout.matchAll(/objective=(-?\d+)/g)].at(-1)[1] : verdict;
  if (answer !== 'UNKNOWN' && found !== answer.toLowerCase())
    throw new Error(`${files.at(-1)} gave ${found}, not ${answer}`);
  return seconds;
}

export default function ({ corpus, folder }) {
  const { CHUFFED } = process.env;
  if (!corpus || !CHUFFED)
    return console.log('| skipped | set TREMAUX_CORPUS, and CHUFFED to a built checkout | | |');
  const tremaux = {
    configuration: pathTo('../minizinc/tremaux.msc'),
    command: [process.execPath, pathTo('../dist/cli/fzn/main.js')],
  };
  const solvers = [tremaux, chuffedIn(CHUFFED, folder)];
  const lines = readFileSync(join(corpus, 'minizinc/answers.tsv'), 'utf8').trim().split('\n').slice(1);
  const runs = lines.map((line) => {
    const [model, data, kind, answer] = line.split('\t');
    const files = [`${model}.mzn`, data].map((name) => join(corpus, 'minizinc', model, name));
    const times = solvers.map((solver) => prove(solver, files, { kind, answer }, folder));
    console.log(
      `| ${model} ${data} | | | ${times.map((each) => (each ? `${each.toFixed(2)} s` : 'unproved')).join(' to ')} |`,
    );
    return times;
  });
  const [ours, theirs] = [0, 1].map((side) => runs.filter((times) => times[side]).length);
  report(`proved within ${SECONDS} s`, ours, `of ${runs.length}`, { atLeast: theirs }, '');
  const ratios = runs.map(([first = SECONDS, second = SECONDS]) => (first + 1) / (second + 1));
  report('seconds plus one', geometricMean(ratios), "times Chuffed's", { atMost: 1.25 }, '');
}
