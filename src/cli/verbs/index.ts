import { InvalidArgumentError, Option } from 'commander';
import type { Run } from '../run.js';
import { parseBigWhole, parseDuration, parseNumber, parseWhole } from '../units.js';

const parseThreads = (text: string): number | 'auto' => (text === 'auto' ? text : parseWhole(text));

function parseGiven(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`It is not valid JSON: ${(error as Error).message}`);
  }
}

const OPTIONS = {
  limit: (): Option => new Option('--limit <n>', 'stop at this many solutions').argParser(parseBigWhole),
  timeout: (): Option =>
    new Option('--timeout <time>', 'stop after this long, such as 30s').argParser(parseDuration),
  maxNodes: (): Option =>
    new Option('--max-nodes <n>', 'stop after entering this many nodes').argParser(parseWhole),
  maxDepth: (): Option =>
    new Option('--max-depth <n>', 'fail rather than go deeper (default for a module: 2000000)').argParser(
      parseWhole,
    ),
  seed: (): Option =>
    new Option(
      '--seed <number>',
      'make the run repeatable: the draws of sample, or else a shuffled order of search',
    ).argParser(parseNumber),
  threads: (): Option =>
    new Option('--threads <n>', 'how many threads, or auto for every core in a long run').argParser(
      parseThreads,
    ),
  memo: (): Option =>
    new Option('--memo-megabytes <n>', 'memory for remembering equal states (default: 512)').argParser(
      parseWhole,
    ),
  probes: (): Option =>
    new Option('--probes <n>', 'how many probes to make (default: as many as fit in the time)').argParser(
      parseWhole,
    ),
  draws: (): Option =>
    new Option('--draws <n>', 'how many solutions to draw (default: 1)').argParser(parseWhole),
  target: (): Option => new Option('--target <cost>', 'stop at a cost this good').argParser(parseNumber),
  gap: (): Option =>
    new Option(
      '--gap <share>',
      'stop once the cost is within this share of the bound, such as 0.01 or 1%',
    ).argParser((text) => (text.endsWith('%') ? parseNumber(text.slice(0, -1)) / 100 : parseNumber(text))),
  hint: (): Option =>
    new Option('--hint <file>', 'for a Model or tours: start from an earlier solution, as --json printed it'),
  given: (): Option =>
    new Option('--given <json>', 'for a Model: a part of its solution, which binds').argParser(parseGiven),
  without: (): Option =>
    new Option(
      '--without <name>',
      'for a Model: leave out the constraints of this name (may be repeated)',
    ).argParser((name, earlier: string[] = []) => [...earlier, name]),
  optimize: (): Option => new Option('--optimize', 'watch the search that best makes'),
  gpu: (): Option => new Option('--gpu', 'count queens on the GPU'),
  checkpoint: (): Option =>
    new Option('--checkpoint <file>', 'save the search in this file, and resume it from there'),
  checkpointEvery: (): Option =>
    new Option('--checkpoint-every <time>', 'how often to save (default: 30s)').argParser(parseDuration),
  shard: (): Option => new Option('--shard <i/n>', 'do only the ith of n parts, from 1'),
  queue: (): Option =>
    new Option('--queue [url]', "have this Redis server's workers do the search (default: $TREMAUX_QUEUE)"),
  noQueue: (): Option => new Option('--no-queue', 'search here, although TREMAUX_QUEUE is set'),
  output: (): Option => new Option('-o, --output <file>', 'the page to write (default: standard output)'),
  params: (): Option => new Option('--params <json>', "the argument for a module's default export"),
  stats: (): Option => new Option('--stats', 'report nodes, solutions and time on standard error'),
  json: (): Option =>
    new Option(
      '--json',
      'print JSON: an item a line for list, sample, ranked and trace, else one result object',
    ),
};

type OptionName = keyof typeof OPTIONS;

export interface VerbCommand {
  readonly name: string;
  readonly summary: string;
  /** Whether a built-in problem gets every core without being asked. */
  readonly spreads: boolean;
  readonly options: () => Option[];
  answer(run: Run): Promise<void>;
}

type Answer = (run: Run) => Promise<void>;

/** Each is loaded only when it runs. */
const answers = (): Promise<typeof import('./answers.js')> => import('./answers.js');
const wholeAnswers = (): Promise<typeof import('./whole-answers.js')> => import('./whole-answers.js');
const inspection = (): Promise<typeof import('./inspection.js')> => import('./inspection.js');

function verb(name: string, summary: string, own: OptionName[], load: () => Promise<Answer>): VerbCommand {
  const names: OptionName[] = [
    ...own,
    'timeout',
    'seed',
    'maxDepth',
    'params',
    'given',
    'without',
    'stats',
    name === 'view' ? 'output' : 'json',
  ];
  return {
    name,
    summary,
    spreads: name === 'count' || name === 'estimate',
    options: () => names.map((option) => OPTIONS[option]()),
    answer: async (run) => (await load())(run),
  };
}

const LIST: OptionName[] = ['limit', 'maxNodes', 'threads', 'checkpoint', 'checkpointEvery', 'shard'];
const SEARCH: OptionName[] = [...LIST, 'queue', 'noQueue'];
const WATCH: OptionName[] = ['limit', 'maxNodes', 'optimize'];

export const VERB_COMMANDS: readonly VerbCommand[] = [
  verb(
    'count',
    'print how many solutions there are',
    [...SEARCH, 'gpu', 'memo'],
    async () => (await answers()).runCount,
  ),
  verb('list', 'print each solution, in order', LIST, async () => (await answers()).runList),
  verb('find', 'print any one solution', [...SEARCH, 'hint', 'memo'], async () => (await answers()).runFind),
  verb(
    'best',
    'print a solution of the most favorable cost',
    [...SEARCH, 'hint', 'target', 'gap', 'memo'],
    async () => (await answers()).runBest,
  ),
  verb(
    'sample',
    'print solutions drawn at random, each as likely as any other',
    ['draws', 'limit', 'maxNodes', 'threads', 'memo'],
    async () => (await import('./single-runs.js')).runSample,
  ),
  verb(
    'ranked',
    'print solutions with their costs, the most favorable first',
    ['limit', 'maxNodes', 'threads'],
    async () => (await import('./single-runs.js')).runRanked,
  ),
  verb(
    'possible',
    "print the values that each of a Model's variables can have",
    ['maxNodes'],
    async () => (await wholeAnswers()).runPossible,
  ),
  verb(
    'marginals',
    'print in how many solutions each value, edge or option is',
    ['maxNodes', 'memo'],
    async () => (await wholeAnswers()).runMarginals,
  ),
  verb(
    'histogram',
    'print how many solutions have each cost',
    ['maxNodes', 'memo'],
    async () => (await wholeAnswers()).runHistogram,
  ),
  verb(
    'estimate',
    'guess the nodes, solutions and time of a count',
    ['probes', 'threads'],
    async () => (await inspection()).runEstimate,
  ),
  verb(
    'profile',
    'show what is tried, pruned and solved at each depth',
    WATCH,
    async () => (await inspection()).runProfile,
  ),
  verb('trace', 'print every step of the search', WATCH, async () => (await inspection()).runTrace),
  verb(
    'view',
    'write a page that plays the search, step by step',
    WATCH,
    async () => (await import('./view.js')).runView,
  ),
  verb(
    'check',
    "look for the classic mistakes in a module's problem",
    ['maxNodes'],
    async () => (await inspection()).runCheck,
  ),
  verb(
    'explain',
    "name the constraints that leave a module's Model with no solution",
    ['maxNodes'],
    async () => (await inspection()).runExplain,
  ),
];

/** For a flag that this verb lacks, says which verbs have it. */
export function explainMisplaced(verbName: string, message: string): string {
  const [, flag] = /^unknown option '(--[\w-]+)/.exec(message) ?? [];
  const owners = VERB_COMMANDS.filter(({ options }) => options().some(({ long }) => long === flag));
  const names = new Intl.ListFormat('en-GB').format(owners.map(({ name }) => name));
  return owners.length > 0 ? `${verbName} takes no ${flag}, which is for ${names}` : message;
}
