import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { Command, type OutputConfiguration } from 'commander';
import { InputError, show } from '../core/errors.js';
import { asFlag, asFlagOfModule, kebab, rethrowWith } from './advice.js';
import { declareMerge } from './merge.js';
import { tell } from './output.js';
import { PROBLEM_COMMANDS } from './problems/index.js';
import { isModulePath, loadModule } from './problems/module.js';
import { Run, type SharedFlags } from './run.js';
import { explainMisplaced, VERB_COMMANDS, type VerbCommand } from './verbs/index.js';
import { declareWorker } from './worker.js';

const MOST_TITLE_WORDS = 12;
const PROBLEM_NAMES = PROBLEM_COMMANDS.map(({ name }) => name).join(', ');

const HELP = `
Problems: ${PROBLEM_NAMES},
  or a .ts, .js or .mjs file whose default export is a problem
For all the options of one: tremaux count queens --help

Examples:
  tremaux count queens 16
  tremaux count queens 20 --timeout 30s --threads 4
  tremaux count queens 22 --gpu --checkpoint 22.json
  tremaux list queens 6 --format matrix
  tremaux list queens 8 --unique --json
  tremaux find queens board.txt
  tremaux best tours stops.csv --vehicles 3 --speed 40 --timeout 10s
  tremaux profile queens 8 --strategy backtracking
  tremaux view queens 8 -o search.html
  tremaux list paths flights.csv --from ABE --to SFO --max-length 3
  tremaux ranked paths flights.csv --from ABE --to SFO --limit 10
  tremaux count cycles imports.dot
  tremaux sample permutations ann bob cy --draws 2
  tremaux best colorings map.col
  tremaux list permutations a b c
  tremaux count cover tiling.dlx
  tremaux count sudoku puzzles.txt --limit 2
  tremaux best ./knapsack.ts --params '{"capacity": 50}' --timeout 10s

Exit status:
  0 answered, 1 no solution (or check found a mistake), 2 bad usage or input,
  3 stopped early with a partial answer, 4 failed, 130 or 143 interrupted`;

/** TREMAUX_QUEUE stands for the flag, where a queue makes sense. */
function queueFor({ name }: VerbCommand, { queue, gpu }: SharedFlags): SharedFlags['queue'] {
  return queue ?? (['count', 'find', 'best'].includes(name) && !gpu && Boolean(process.env.TREMAUX_QUEUE));
}

/** The problem with its own arguments. A page may be shared, so files are named without their folders. */
function titleOf(words: string[], flags: object): string {
  return [
    ...words.slice(0, MOST_TITLE_WORDS).map((word) => (existsSync(word) ? basename(word) : word)),
    ...(words.length > MOST_TITLE_WORDS ? ['…'] : []),
    ...Object.entries(flags).map(([name, value]) => `--${kebab(name)}${value === true ? '' : ` ${value}`}`),
  ].join(' ');
}

const reportingErrors = (reword: (message: string) => string): OutputConfiguration => ({
  outputError: (message) => tell(reword(message.replace(/^error: /, ''))),
});

function declareVerb(program: Command, verb: VerbCommand, isNeeded: (name: string) => boolean): void {
  const verbCommand = program
    .command(verb.name)
    .description(verb.summary)
    .usage('<problem> [input] [options]')
    .configureOutput(reportingErrors((message) => explainMisplaced(verb.name, message)));
  if (!isNeeded(verb.name)) return;
  for (const option of verb.options()) verbCommand.addOption(option);
  for (const problem of PROBLEM_COMMANDS) {
    const command = verbCommand.command(problem.name).description(problem.summary);
    if (!isNeeded(problem.name)) continue;
    problem.declare(command);
    command.action(async () => {
      const flags = command.optsWithGlobals<SharedFlags>();
      if (flags.params !== undefined)
        throw new InputError(`--params is for a module, and ${problem.name} is built in`);
      const subject = await problem.load(command.args, flags as never, verb.name);
      const queue = subject.answer ? flags.queue : queueFor(verb, flags);
      const spreads = (verb.spreads || subject.answer) && subject.problem.recipe && !flags.gpu && !queue;
      const threads = flags.threads ?? (spreads ? 'auto' : undefined);
      await (subject.answer ?? verb.answer)(
        new Run(subject, { ...flags, threads, queue }, () =>
          titleOf([problem.name, ...command.args], command.opts()),
        ),
      ).catch(rethrowWith(asFlag));
    });
  }
  verbCommand.argument('[problem...]').action(async ([name, ...more]: string[], flags: SharedFlags) => {
    if (name === undefined || !isModulePath(name)) {
      const fault = name === undefined ? `${verb.name} needs a problem` : `unknown problem ${show(name)}`;
      throw new InputError(`${fault}; choose from ${PROBLEM_NAMES}, or give a .ts, .js or .mjs file`);
    }
    if (more.length > 0)
      throw new InputError(`a module takes its input through --params, not as ${show(more[0])}`);
    await verb
      .answer(
        new Run(await loadModule(name, flags.params), { ...flags, queue: queueFor(verb, flags) }, () =>
          titleOf([name], flags.params ? { params: flags.params } : {}),
        ),
      )
      .catch(rethrowWith(asFlagOfModule));
  });
}

/** Given the words of a command line, it spares the time to declare the flags of verbs and problems that are not among them. */
export function createProgram(words?: readonly string[]): Command {
  const { version, description } = createRequire(import.meta.url)('../../package.json');
  const program = new Command('tremaux')
    .description(description)
    .usage('<verb> <problem> [input] [options]')
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput(reportingErrors(String))
    .addHelpText('afterAll', HELP);
  for (const verb of VERB_COMMANDS) declareVerb(program, verb, (name) => words?.includes(name) ?? true);
  declareMerge(program);
  declareWorker(program);
  return program;
}
