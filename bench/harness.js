// Every measurement is a fresh process, and rivals take turns, so that a noisy machine slows them alike.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const pathTo = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const PYTHON = process.env.PYTHON ?? 'python3';
export const MAIN = pathTo('../dist/cli/main.js');

// Node reads these certificates at every start, which can take longer than a search, and is no part of one.
delete process.env.NODE_EXTRA_CA_CERTS;

/** Runs a program to its end and checks what it printed. */
export function timed(command, args, expected) {
  const start = performance.now();
  const { status, output, error } = spawnSync(command, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  const ms = performance.now() - start;
  if (error || status !== 0) throw error ?? new Error(`${command} ${args.join(' ')} exited with ${status}`);
  const printed = output[1].trim();
  if (expected !== undefined && printed !== String(expected)) {
    throw new Error(`${args.join(' ')} printed ${printed}, not ${expected}`);
  }
  return { ms, ...JSON.parse(output[3] || '{}') };
}

/** A peer that reads a file on its standard input, and must print `expected` somewhere. */
export const fed = (program, args, file, expected) => () => {
  const input = readFileSync(file);
  const start = performance.now();
  const { stdout, stderr, error } = spawnSync(program, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const ms = performance.now() - start;
  if (error || !(stdout + stderr).includes(expected))
    throw error ?? new Error(`${program} printed ${stderr}`);
  return { ms };
};

/** The whole command: `ms`. */
export const command = (args, expected) => () =>
  timed(process.execPath, [MAIN, ...args.split(' ')], expected);

/** The whole command, with its peak memory: `ms` and `megabytes`. */
export const weighedCommand = (args, expected) => () =>
  timed(process.execPath, ['--import', pathTo('./weigh.js'), MAIN, ...args.split(' ')], expected);

/** One export of a file in work/, timed from inside its process: `ms` and `megabytes`. */
export const work =
  (file, name, expected, ...args) =>
  () =>
    timed(
      process.execPath,
      [pathTo('./run-work.js'), pathTo(`./work/${file}.js`), name, ...args.map(String)],
      expected,
    );

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the rivals in turn, and returns each one's median figures. */
export function interleave(rounds, ...rivals) {
  const samples = Array.from({ length: rounds }, () => rivals.map((rival) => rival()));
  return rivals.map((_, index) => ({
    ...samples[0][index],
    ms: median(samples.map((round) => round[index].ms)),
    megabytes: median(samples.map((round) => round[index].megabytes)),
  }));
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

export const time = ({ ms }) => (ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`);

/** Prints a row of a Markdown table. The target is `{ atLeast }`, `{ atMost }` or `{}`. */
export function report(name, figure, unit, { atLeast, atMost }, detail) {
  const target = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  const isMet = atLeast === undefined ? figure <= atMost : figure >= atLeast;
  const verdict = (atLeast ?? atMost) === undefined ? '' : `${target}${isMet ? '' : ': **missed**'}`;
  console.log(`| ${name} | ${Number(figure.toPrecision(3))} ${unit} | ${verdict} | ${detail} |`);
}
