// The command that MiniZinc runs. Its flags and its output are those of the FlatZinc specification.
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { InputError, requireInteger } from '../../core/errors.js';
import { readFlatZinc } from '../../formats/flatzinc/index.js';
import { readInput } from '../input.js';
import { Status, tell, writeOut } from '../output.js';
import { solve } from './solve.js';

const USAGE = `Usage: fzn-tremaux [options] model.fzn

Solves a FlatZinc model. MiniZinc runs this for: minizinc --solver tremaux.msc model.mzn

  -a         print all solutions, or all improving ones
  -n COUNT   stop after so many solutions
  -i         print each improving solution
  -f         free search: do not keep to the search annotations
  -p COUNT   search on so many threads
  -r SEED    vary the search by this seed, unless it must keep to annotations
  -s         print statistics
  -t MS      stop after so many milliseconds
`;

const [SWITCH, NUMBER] = [{ type: 'boolean' }, { type: 'string' }] as const;
const OPTIONS = {
  a: SWITCH,
  i: SWITCH,
  f: SWITCH,
  s: SWITCH,
  v: SWITCH,
  n: NUMBER,
  p: NUMBER,
  r: NUMBER,
  t: NUMBER,
  help: { ...SWITCH, short: 'h' },
} as const;

/** MiniZinc writes a negative seed as a separate word, which would pass for a flag. */
function readFlags(
  words: readonly string[],
): ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>> {
  const args = words.map((word, place) => (words[place - 1] === '-r' ? word.replace(/^-(?=\d)/, '') : word));
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new InputError(`${(error as Error).message.split('. ')[0]}; see fzn-tremaux --help`);
  }
}

async function run(): Promise<void> {
  const { values, positionals } = readFlags(process.argv.slice(2));
  if (values.help) return writeOut(USAGE);
  if (positionals.length !== 1) throw new InputError('give one FlatZinc file; see fzn-tremaux --help');
  const [limit, threads, seed, ms] = (['n', 'p', 'r', 't'] as const).map((flag) => {
    const given = values[flag];
    return given === undefined
      ? undefined
      : requireInteger(`-${flag}`, /^\d+$/.test(given) ? Number(given) : given, 0);
  });
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupt.abort());
  const model = await readInput(positionals[0], {}, (text) =>
    readFlatZinc(text, { search: values.f ? 'free' : 'fixed' }),
  );
  await solve(model, {
    limit: limit || (values.a || limit === 0 || model.problem.goal ? Infinity : 1),
    printsEach: Boolean(values.a || values.i || limit !== undefined),
    printsStatistics: Boolean(values.s),
    threads: threads || undefined,
    // A seed would shuffle the values that the annotations put in order.
    seed: seed === undefined || (model.isAnnotated && !values.f) ? undefined : seed % 2 ** 32,
    deadline: ms || Infinity,
    signal: interrupt.signal,
  });
}

export async function main(): Promise<void> {
  // The V8 of Node 20 optimizes code that will not run again, such as the reader's. Later ones wait longer, and lack this flag.
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=500000');
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? Status.answered : Status.failed),
  );

  try {
    await run();
  } catch (error) {
    tell((error as Error).message);
    process.exitCode = error instanceof InputError ? Status.badInput : Status.failed;
  }
}
