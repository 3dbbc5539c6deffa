// What the suites on models share: users' models, the corpus's schedules, and CP-SAT as a peer.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PYTHON, pathTo, timed, work } from './harness.js';

export const SEEDS = [1, 2, 3, 4, 5].slice(0, process.env.SEEDS ?? 5);

/** Copies the models in TREMAUX_WORKLOADS to where they can import this package. Undefined if something is missing. */
export function prepare({ folder, corpus }) {
  const { TREMAUX_WORKLOADS } = process.env;
  if (!corpus || !TREMAUX_WORKLOADS || spawnSync(PYTHON, ['-c', 'import ortools']).status !== 0)
    return console.log('| skipped | set TREMAUX_CORPUS, TREMAUX_WORKLOADS, and PYTHON with ortools | | |');
  const home = join(folder, 'workloads');
  if (!existsSync(home)) {
    mkdirSync(join(home, 'node_modules'), { recursive: true });
    cpSync(TREMAUX_WORKLOADS, home, { recursive: true });
    symlinkSync(pathTo('..'), join(home, 'node_modules/tremaux'));
  }
  return (name) => join(home, name);
}

export const solve = (verb, file, params = {}, options = {}) =>
  work('learning', 'solve', undefined, verb, file, JSON.stringify(params), JSON.stringify(options));

/** `best`, which must not prove any cost but this one. */
export const prove = (optimum, file, params, options) => () => {
  const run = solve('best', file, params, options)();
  if (run.complete && run.cost !== optimum) throw new Error(`${file} proved ${run.cost}, not ${optimum}`);
  return run;
};

/** CP-SAT on one worker, by its own clock. */
export function cpSatInMode(kind, data, folder, mode, seconds) {
  const file = join(folder, 'data.json');
  writeFileSync(file, JSON.stringify(data));
  return timed(PYTHON, [pathTo('./work/cpsat.py'), kind, file, String(mode), String(seconds)]);
}

/** In the quicker of its modes with and without a linear relaxation. */
export function cpSat(kind, data, folder, seconds) {
  const run = (linearization, limit) => cpSatInMode(kind, data, folder, linearization, limit);
  const first = run(0, seconds);
  const second = run(1, first.complete ? first.ms / 1000 : seconds);
  return second.complete && second.ms < first.ms ? second : first;
}

/** The instances of the corpus whose names end so, with their optima. */
export function schedulesIn(corpus, ending) {
  const read = (name) => readFileSync(join(corpus, 'scheduling', name), 'utf8');
  return read('optima.tsv')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([name]) => name.endsWith(ending))
    .map(([name, optimum]) => ({
      name: name.replace(ending, ''),
      optimum: Number(optimum),
      rows: read(name)
        .split('\n')
        .filter((line) => /^[\s\d]*\d\s*$/.test(line))
        .map((line) => line.trim().split(/\s+/).map(Number)),
    }));
}
