import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.js';
import type { Goal } from '../../core/protocol.js';
import type { Name, ParsedGraph } from '../../formats/graphs/data.js';
import type { CycleOptions, Step } from '../../problems/graphs/index.js';
import type { Problem } from '../../verbs/problem.js';
import type { ProblemCommand } from '../problem-command.js';
import type { Subject } from '../subject.js';
import { parseNumber, parseWhole } from '../units.js';
import { declareGraphInput, type GraphInputFlags, readGraphInput, spell } from './graph-input.js';

type Factories = typeof import('../../problems/graphs/index.js');

interface Flags extends GraphInputFlags {
  weight?: string;
  format?: 'text' | 'dot';
  json?: boolean;
  optimize?: boolean;
  from: string;
  to?: string[];
  avoid?: string[];
  through?: string[];
  minLength?: number;
  maxLength?: number;
  maxWeight?: number;
  hamiltonian?: boolean;
  goal?: Goal;
  edges?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function declareInput(command: Command): Command {
  return declareGraphInput(command)
    .option('--undirected', 'take every edge both ways')
    .option('--avoid <vertex>', 'leave this vertex out; repeat it, or list several with commas', collect)
    .addOption(
      new Option('--format <format>', 'dot draws the answers over the graph').choices(['text', 'dot']),
    );
}

function declareWalk(command: Command): Command {
  return declareInput(command)
    .option('--min-length <edges>', 'at least this many edges', parseWhole)
    .option('--max-length <edges>', 'at most this many edges', parseWhole)
    .option('--through <vertex>', 'visit this vertex; repeat it, or list several with commas', collect)
    .option('--hamiltonian', 'visit every vertex')
    .option('--weight <name>', 'the column or attribute that holds the weights')
    .addOption(
      new Option('--unweighted', 'count every edge as 1, whatever numbers it has').conflicts('weight'),
    )
    .addOption(new Option('--decimal <mark>', "the weights' decimal mark").choices(['.', ',']))
    .addOption(
      new Option('--goal <goal>', 'whether best wants the lightest or the heaviest').choices([
        'minimize',
        'maximize',
      ]),
    )
    .option('--edges', 'tell parallel edges apart');
}

function walkOptions(flags: Flags): CycleOptions<Name> {
  const { undirected, avoid, minLength, maxLength, goal, edges, through, hamiltonian } = flags;
  return { undirected, avoid, minLength, maxLength, goal, edges, through, hamiltonian };
}

function spellWalk(walk: readonly (Name | Step<Name>)[], start: string): string {
  if (typeof walk[0] !== 'object' && walk.length > 0) return `${(walk as Name[]).map(spell).join(' -> ')}\n`;
  const steps = walk as Step<Name>[];
  return `${spell(steps[0]?.from ?? start)}${steps.map(({ index, to }) => ` -[${index}]-> ${spell(to)}`).join('')}\n`;
}

/** A name with a comma in it is one vertex if the graph has it, or has it as a tuple such as (0, 1). Otherwise it is a list. */
async function resolveCommas(graph: ParsedGraph, flags: Flags): Promise<Flags> {
  const { from, to, avoid, through } = flags;
  if (![from, to, avoid, through].flat().some((name) => name?.includes(','))) return flags;
  const { vertices } = (await import('../../problems/graphs/read.js')).readGraph(graph, {}, {});
  const partsOf = (name: string): string[] => name.split(',').map((part) => part.trim());
  const vertexOf = (name: string): string | undefined =>
    [name, `(${partsOf(name.replace(/^[([]|[)\]]$/g, '')).join(', ')})`].find(
      (spelling) => vertices.find(spelling) !== undefined,
    );
  const split = (names: string[] | undefined): string[] | undefined =>
    names?.flatMap((name) => vertexOf(name) ?? partsOf(name));
  return {
    ...flags,
    from: (from && vertexOf(from)) ?? from,
    to: split(to),
    avoid: split(avoid),
    through: split(through),
  };
}

/** Whether the question rests on the weights, or its answer shows them. */
const usesWeights = (verb: string, { optimize, maxWeight, edges, json }: Flags): boolean =>
  ['best', 'ranked'].includes(verb) ||
  Boolean(optimize) ||
  maxWeight !== undefined ||
  Boolean(edges && json && verb !== 'count');

function graphCommand(
  name: string,
  summary: string,
  declare: (command: Command) => void,
  make: (factories: Factories, graph: ParsedGraph, flags: Flags) => Problem<unknown>,
  toWalk: (solution: never, flags: Flags) => (Name | Step<Name>)[],
): ProblemCommand<Flags> {
  return {
    name,
    summary,
    declare,
    async load([path]: string[], flags: Flags, verb: string): Promise<Subject> {
      if (
        flags.format === 'dot' &&
        (flags.json || !['list', 'find', 'best', 'sample', 'ranked'].includes(verb))
      ) {
        throw new InputError('--format dot is for list, find, best, sample and ranked, without --json');
      }
      // A fault or a doubt in weights that play no part should not stop the search.
      const weighs = usesWeights(verb, flags);
      const weight =
        flags.weight ?? (weighs || flags.edges || verb === 'view' || verb === 'trace' ? undefined : false);
      const factories = await import('../../problems/graphs/index.js');
      const [graph, problem] = await readGraphInput(path, { ...flags, weight }, async (parsed) => {
        const made = make(factories, parsed, await resolveCommas(parsed, flags));
        if (weighs && made.costError) throw made.costError();
        return [flags.format === 'dot' ? parsed : undefined, made];
      });
      if (!graph)
        return {
          problem,
          render: (solution) => spellWalk(toWalk(solution as never, flags), flags.from),
        };

      const drawing = new (await import('./graph-drawing.js')).GraphDrawing(
        graph,
        flags.undirected,
        Boolean(flags.edges),
      );
      const render = (solution: unknown): string => {
        drawing.add(toWalk(solution as never, flags));
        return '';
      };
      return { problem, render, finish: () => drawing.lines(), comment: '// ' };
    },
  };
}

export const graphCommands: readonly ProblemCommand<Flags>[] = [
  graphCommand(
    'paths',
    'the simple paths from a vertex of a graph',
    (command) => {
      command
        .requiredOption('--from <vertex>', 'where paths start')
        .option('--to <vertex>', 'where they end; repeat it, or list several with commas', collect);
      declareWalk(command).option('--max-weight <weight>', 'at most this weight in all', parseNumber);
    },
    ({ paths }, graph, flags) => {
      const { from, to, maxWeight } = flags;
      return paths<Name>(graph, { ...walkOptions(flags), from, to, maxWeight });
    },
    (path) => path,
  ),
  graphCommand(
    'cycles',
    'the simple cycles of a graph',
    declareWalk,
    ({ cycles }, graph, flags) => cycles<Name>(graph, walkOptions(flags)),
    (cycle, { edges }) => (edges ? cycle : [...cycle, cycle[0]]),
  ),
  graphCommand(
    'reachable',
    'the vertices that can be reached from one',
    (command) => void declareInput(command.requiredOption('--from <vertex>', 'where to start')),
    ({ reachable }, graph, { from, undirected, avoid }) =>
      reachable<Name>(graph, { from, undirected, avoid }),
    (vertex) => [vertex],
  ),
];
