import { once } from 'node:events';
import { best, find, solutions } from '../../async/verbs.js';
import { describeTallies, type Tallies } from '../../core/tallies.js';
import type { FlatZinc } from '../../formats/flatzinc/index.js';
import type { FlatZincSolution } from '../../formats/flatzinc/outputs.js';
import { tell, writeOut } from '../output.js';

export interface Request {
  /** The most solutions to print. */
  readonly limit: number;
  /** Whether to print each improvement, and not only the last. */
  readonly printsEach: boolean;
  readonly printsStatistics: boolean;
  readonly threads: number | undefined;
  readonly seed: number | undefined;
  /** In milliseconds since the process began. */
  readonly deadline: number;
  readonly signal: AbortSignal;
}

interface Report {
  readonly isComplete: boolean;
  readonly notes: readonly string[];
  readonly tallies: Tallies | undefined;
  readonly statistics: { readonly solutions: number; readonly nodes: number } & Record<
    string,
    number | null | undefined
  >;
}

const optionsFor = ({
  threads,
  seed,
  deadline,
  signal,
}: Request): Pick<Request, 'threads' | 'seed' | 'signal'> & { timeout?: number } => ({
  threads,
  seed,
  signal,
  ...(deadline < Infinity && { timeout: Math.max(0, deadline - performance.now()) }),
});

const print = (text: string): void => writeOut(`${text}----------\n`);

async function optimize({ problem, render }: FlatZinc, request: Request): Promise<Report> {
  const enough = new AbortController();
  request.signal.addEventListener('abort', () => enough.abort());
  let printed = 0;
  function onImprove(solution: FlatZincSolution): void {
    if (!request.printsEach || printed === request.limit) return;
    print(render(solution));
    if (++printed === request.limit) enough.abort();
  }
  const result = await best(problem, { ...optionsFor({ ...request, signal: enough.signal }), onImprove });
  if (result.found && !request.printsEach) print(render(result.value));
  const { solutions: found, nodes } = result.stats;
  return {
    isComplete: result.complete && found <= request.limit,
    notes: result.notes,
    tallies: result.stats.tallies,
    statistics: { solutions: found, nodes, objective: result.cost, objectiveBound: result.bound },
  };
}

/** The first solution comes from `find`, which learns, and so refutes a model far sooner than a listing would. */
async function satisfy({ problem, render }: FlatZinc, request: Request): Promise<Report> {
  const first = await find(problem, optionsFor(request));
  const statistics = { solutions: Number(first.found), nodes: first.stats.nodes };
  const { tallies } = first.stats;
  if (!first.found) return { isComplete: first.complete, notes: first.notes, tallies, statistics };
  const firstText = render(first.value);
  print(firstText);
  if (request.limit === 1) return { isComplete: false, notes: first.notes, tallies, statistics };
  const listing = solutions(problem, optionsFor(request));
  for await (const solution of listing) {
    const text = render(solution);
    if (text === firstText) continue;
    print(text);
    if (++statistics.solutions === request.limit) break;
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }
  statistics.nodes += listing.stats.nodes;
  return { isComplete: listing.complete, notes: listing.notes, tallies, statistics };
}

export async function solve(model: FlatZinc, request: Request): Promise<void> {
  const startedAt = performance.now();
  const { isComplete, notes, tallies, statistics } = await (model.problem.goal ? optimize : satisfy)(
    model,
    request,
  );
  for (const note of notes) tell(note);
  if (statistics.solutions === 0) writeOut(isComplete ? '=====UNSATISFIABLE=====\n' : '=====UNKNOWN=====\n');
  else if (isComplete) writeOut('==========\n');
  if (!request.printsStatistics) return;
  const times = {
    initTime: Math.round(startedAt) / 1000,
    solveTime: Math.round(performance.now() - startedAt) / 1000,
  };
  for (const [name, value] of Object.entries({ ...statistics, ...times }))
    if (typeof value === 'number') writeOut(`%%%mzn-stat: ${name}=${value}\n`);
  writeOut('%%%mzn-stat-end\n');
  for (const line of describeTallies(tallies)) writeOut(`% ${line}\n`);
}
