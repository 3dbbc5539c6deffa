import { createRequire } from 'node:module';
import { Command } from 'commander';
import { InputError, show } from '../core/errors.js';
import { tell } from './output.js';
import type { ProblemCommand } from './problem-command.js';
import { PROBLEM_COMMANDS } from './problems/index.js';
import { Run, type SharedFlags } from './run.js';
import { parseBigWhole, parseDuration, parseNumber, parseWhole } from './units.js';
import { VERB_COMMANDS, type VerbCommand } from './verbs.js';

const PROBLEM_NAMES = PROBLEM_COMMANDS.map(({ name }: ProblemCommand): string => name).join(', ');

const HELP = `
Problems: ${PROBLEM_NAMES}
For all the options of one: tremaux count queens --help

Examples:
  tremaux count queens 16
  tremaux count queens 20 --timeout 30s --threads 4
  tremaux list queens 6 --format matrix
  tremaux list queens 8 --unique --json
  tremaux find queens board.txt

Exit status:
  0 answered, 1 there is no solution to find, 2 bad usage or input,
  3 stopped early with a partial answer, 4 failed, 130 or 143 interrupted`;

function declareSharedOptions(command: Command): void {
  command
    .option('--limit <n>', 'stop at this many solutions', parseBigWhole)
    .option('--timeout <time>', 'stop after this long, such as 30s', parseDuration)
    .option('--max-nodes <n>', 'stop after entering this many nodes', parseWhole)
    .option('--seed <number>', 'try choices in a repeatable shuffled order', parseNumber)
    .option(
      '--threads <n>',
      'how many threads, or auto for every core in a long run',
      (text: string): number | 'auto' => (text === 'auto' ? text : parseWhole(text)),
    )
    .option('--stats', 'report nodes, solutions and time on standard error')
    .option('--json', 'print JSON: a solution a line for list, else one result object');
}

function declareVerb(program: Command, verb: VerbCommand): void {
  const verbCommand = program
    .command(verb.name)
    .description(verb.summary)
    .usage('<problem> [input] [options]');
  declareSharedOptions(verbCommand);
  for (const problem of PROBLEM_COMMANDS) {
    const command = verbCommand.command(problem.name).description(problem.summary);
    problem.declare(command);
    command.action(async (): Promise<void> => {
      const flags = command.optsWithGlobals<SharedFlags>();
      const subject = await problem.load(command.args, flags as never);
      const threads = flags.threads ?? (verb.spreads && subject.problem.recipe ? 'auto' : 1);
      await verb.answer(new Run(subject, { ...flags, threads }));
    });
  }
  verbCommand.argument('[problem...]').action(([name]: string[]): never => {
    const fault = name === undefined ? `${verb.name} needs a problem` : `unknown problem ${show(name)}`;
    throw new InputError(`${fault}; choose from ${PROBLEM_NAMES}`);
  });
}

export function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)('../../package.json');
  const program = new Command('tremaux')
    .description(description)
    .usage('<verb> <problem> [input] [options]')
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (message: string): void => tell(message.replace(/^error: /, '')) })
    .addHelpText('afterAll', HELP);
  for (const verb of VERB_COMMANDS) declareVerb(program, verb);
  return program;
}
