import { count, find, solutions } from '../async/index.js';
import { Status, tell, toJson } from './output.js';
import type { Run } from './run.js';

export interface VerbCommand {
  readonly name: string;
  readonly summary: string;
  /** Whether a built-in problem gets every core without being asked. */
  readonly spreads?: boolean;
  answer(run: Run): Promise<void>;
}

export const VERB_COMMANDS: readonly VerbCommand[] = [
  {
    name: 'count',
    summary: 'print how many solutions there are',
    spreads: true,
    async answer(run: Run): Promise<void> {
      const result = await count(run.subject.problem, run.options);
      run.print(`${run.flags.json ? toJson(result) : result.value}\n`);
      const partial = `there are at least ${result.value} solutions`;
      run.conclude(result, partial);
      if (result.stoppedBy === 'limit') tell(`reached --limit, so the count is partial: ${partial}`);
    },
  },
  {
    name: 'list',
    summary: 'print each solution, in order',
    async answer(run: Run): Promise<void> {
      const listing = solutions(run.subject.problem, run.options);
      for await (const solution of listing) {
        const readerIsBehind = run.printSolution(solution);
        if (readerIsBehind) await readerIsBehind;
      }
      run.conclude(listing, `there may be more than the ${listing.value} solutions listed`);
    },
  },
  {
    name: 'find',
    summary: 'print any one solution',
    async answer(run: Run): Promise<void> {
      const result = await find(run.subject.problem, run.options);
      if (run.flags.json) run.print(`${toJson({ ...result, value: result.value ?? null })}\n`);
      else if (result.found) await run.printSolution(result.value);
      const isNone = result.complete && !result.found;
      run.conclude(result, 'no solution was found yet', isNone ? Status.none : Status.answered);
      if (isNone) tell('there is no solution');
    },
  },
];
