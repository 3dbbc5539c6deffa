// Runs the real verbs, and words what they find.
import { best, count, explain, find, type Progress, sample } from '../../async/index.js';
import type { BestResult, Result } from '../../core/result.js';
import { formatDuration } from '../../core/words.js';
import { showCost } from '../../jobs/score.js';
import type { Options } from '../../verbs/options.js';
import type { Problem } from '../../verbs/problem.js';
import { counted, digits } from '../text.js';
import type { Answer, Figure, Standing } from './answer.js';

export interface Asking {
  readonly problem: Problem<unknown>;
  readonly options: Pick<Options, 'timeout' | 'seed' | 'given' | 'without'> & {
    readonly signal: AbortSignal;
  };
  draw(solution: unknown): Figure[];
  /** Is told how things stand, with the part of the work that is done, where that is known. */
  onProgress?(answer: Answer, share?: number): void;
  readonly gpu?: boolean;
  /** What a whole count adds about its method. */
  readonly method?: string;
}

const duration = (ms: number): string => (ms < 1 ? 'under 1 ms' : formatDuration(ms));
const took = ({ stats }: Result<unknown>): string => `in ${duration(stats.elapsedMs)}`;
const stopped = ({ stats }: Result<unknown>): string => `Stopped after ${duration(stats.elapsedMs)}`;

function withoutSolution(result: Result<unknown>): Answer {
  const summary = result.complete
    ? `There is no solution, as was proved ${took(result)}.`
    : `${stopped(result)}, with no solution so far.`;
  return { summary, notes: result.notes };
}

async function askCount({ problem, options, gpu, method = '', onProgress }: Asking): Promise<Answer> {
  const report = ({ solutions, remainingMs, share }: Progress): void => {
    const left = remainingMs === null ? '' : `, about ${duration(Math.max(1000, remainingMs))} left`;
    onProgress?.({ summary: `${digits(solutions)} so far${left}` }, share);
  };
  const result = await count(problem, { ...options, gpu, onProgress: report });
  const { adapter } = result.stats;
  const solutions = counted(result.value, 'solution');
  const summary = result.complete
    ? `${solutions}, ${took(result)}${adapter ? ` on ${adapter}` : ''}${method}`
    : `Canceled, so this is partial: at least ${solutions}`;
  return { summary, notes: result.notes };
}

async function askFind({ problem, options, draw }: Asking): Promise<Answer> {
  const result = await find(problem, options);
  if (!result.found) return withoutSolution(result);
  return {
    summary: `Here is a solution, found ${took(result)}.`,
    figures: draw(result.value),
    notes: result.notes,
  };
}

async function askSample({ problem, options, draw }: Asking): Promise<Answer> {
  const result = await sample(problem, options);
  if (result.value.length === 0) return withoutSolution(result);
  const summary = `This solution was drawn at random ${took(result)}, and every other was as likely.`;
  return { summary, figures: draw(result.value[0]), notes: result.notes };
}

async function askExplain({ problem, options }: Asking): Promise<Answer> {
  const result = await explain(problem, options);
  const { found, complete, value: conflict, notes } = result;
  if (!found)
    return {
      summary: complete
        ? 'There is nothing to explain, since it has a solution.'
        : `${stopped(result)}, with no conflict found.`,
      notes,
    };
  const summary =
    conflict.length === 0
      ? 'There is no solution, even without the constraints that have names.'
      : `There is no solution, because these cannot all hold${complete ? '' : `, though it was stopped before it knew that each is needed`}:`;
  return { summary, conflict, notes };
}

function verdictOn(result: BestResult<unknown> & { found: true }, noun: string): string {
  const { costs, bound, complete, provedRanks } = result;
  const own = `${noun}${costs.length > 1 ? 's are' : ' is'} ${costs.map(showCost).join(', then ')}`;
  if (complete) return `This is the best solution, proved ${took(result)}. Its ${own}.`;
  const limit = bound === null || provedRanks > 0 ? '' : `, and none can do better than ${showCost(bound)}`;
  return `${stopped(result)}, so this may not be the best solution. Its ${own}${limit}.`;
}

export async function askBest({ problem, options, draw, onProgress }: Asking): Promise<Answer> {
  const noun = problem.goal === 'maximize' ? 'value' : 'cost';
  const startedAt = performance.now();
  const history: Standing[] = [];
  let latest: { solution: unknown; figures?: Figure[] } | undefined;
  /** Only changes are kept, and the present. */
  function note(cost: number | null = null, bound: number | null = null): void {
    const isSame = (standing?: Standing): boolean => standing?.cost === cost && standing.bound === bound;
    if (isSame(history.at(-1)) && isSame(history.at(-2))) history.pop();
    history.push({ ms: performance.now() - startedAt, cost, bound });
  }
  const result = await best(problem, {
    ...options,
    onImprove(solution, cost): void {
      latest = { solution };
      note(cost, history.at(-1)?.bound);
    },
    onProgress({ cost, bound }): void {
      note(cost, bound);
      if (!latest || !onProgress) return;
      latest.figures ??= draw(latest.solution);
      const summary = `Still searching. The best ${noun} so far is ${showCost(cost as number)}.`;
      onProgress({ summary, figures: latest.figures, history });
    },
  });
  if (!result.found) return withoutSolution(result);
  note(result.cost, result.bound);
  const { value, broken, notes } = result;
  return { summary: verdictOn(result, noun), figures: draw(value), broken, history, notes };
}

export type Verb = 'count' | 'find' | 'best' | 'sample' | 'explain';

export const ASK: Readonly<Record<Verb, (asking: Asking) => Promise<Answer>>> = {
  count: askCount,
  find: askFind,
  best: askBest,
  sample: askSample,
  explain: askExplain,
};
