// Runs FlatZinc solvers as whole processes, with free search and a limit on processor time.
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const SECONDS = 20;
const MOST_FLATTENING_MS = 300_000;

/** A solver has a name, the library that its models are flattened with, and a command for a file. */
export const tremaux = (name, checkout) => ({
  name,
  library: join(checkout, 'minizinc/lib'),
  command: (file) => [process.execPath, join(checkout, 'dist/cli/fzn/main.js'), '-f', '-i', file],
});

export const chuffed = (checkout) => ({
  name: 'Chuffed',
  library: join(checkout, 'chuffed/flatzinc/mznlib'),
  command: (file, isOptimizing) => [
    join(checkout, 'build/fzn-chuffed'),
    ...(isOptimizing ? ['-f', '-a'] : ['-f']),
    file,
  ],
});

/** The program takes a file and a number of workers, and has its library in the folder `lib` beside it. */
export const cpSat = (program) => ({
  name: 'CP-SAT',
  library: join(dirname(program), 'lib'),
  command: (file) => [program, file, '1'],
});

/** Writes the FlatZinc unless it is there, with the objective among its outputs. Returns whether MiniZinc could. */
export function flatten({ library }, files, flat) {
  if (existsSync(flat)) return true;
  const configuration = `${flat}.msc`;
  writeFileSync(
    configuration,
    JSON.stringify({ id: 'bench', name: 'bench', version: '0', executable: 'true', mznlib: library }),
  );
  try {
    execFileSync(
      'minizinc',
      [
        '-c',
        '--solver',
        configuration,
        ...files,
        '--fzn',
        flat,
        '--no-output-ozn',
        '--allow-multiple-assignments',
      ],
      { stdio: 'ignore', timeout: MOST_FLATTENING_MS },
    );
  } catch {
    return false;
  }
  const text = readFileSync(flat, 'utf8');
  const { name } = objectiveOf(text);
  const declaration = new RegExp(`^(var [^:\\n]*: ${name})\\b(?!.*output_var)`, 'm');
  if (name) writeFileSync(flat, text.replace(declaration, '$1 :: output_var'));
  return true;
}

function objectiveOf(text) {
  const [, goal, name] = /(minimize|maximize) (\w+);\s*$/.exec(text.slice(-200)) ?? [];
  return { name, sign: goal === 'maximize' ? -1 : 1 };
}

/** `score` is the best objective, lower being better, 0 for any solution of a model that has none, and null for no solution. */
export function solve({ command }, flat) {
  const { name, sign } = objectiveOf(readFileSync(flat, 'utf8'));
  const printed = `${flat}.${process.pid}.out`;
  const descriptor = openSync(printed, 'w');
  const { output } = spawnSync(
    'bash',
    ['-c', `ulimit -c 0 -t ${SECONDS}; "$@"; times >&3`, 'bash', ...command(flat, name !== undefined)],
    { encoding: 'utf8', stdio: ['ignore', descriptor, 'ignore', 'pipe'] },
  );
  closeSync(descriptor);
  const text = readFileSync(printed, 'utf8');
  rmSync(printed);
  const seconds = [...output[3].matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + 60 * m + +s, 0);
  const isSolved = text.includes('----------');
  const last = name && [...text.matchAll(new RegExp(`^${name} = (-?\\d+);`, 'gm'))].at(-1);
  return {
    seconds,
    isProved: /^(==========|=====UNSATISFIABLE=====)$/m.test(text) || (isSolved && !name),
    score: isSolved ? (last ? sign * Number(last[1]) : 0) : null,
  };
}
