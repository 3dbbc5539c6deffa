import { requireArity } from '../core/arguments.js';
import { requireRunningClock } from '../core/clock.js';
import { requireInteger } from '../core/errors.js';
import type { Guess, Job } from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { seededRandom } from '../core/random.js';
import type { Result, StopReason } from '../core/result.js';
import { runSteps, type Steps } from '../core/steps.js';
import { COUNT } from '../verbs/count.js';
import { narrowed } from '../verbs/narrowing.js';
import { BASE_OPTION_NAMES, type BaseOptions, readQuestion, type Verb } from '../verbs/options.js';
import type { Problem } from '../verbs/problem.js';
import type { Search } from '../verbs/search.js';
import { openSearch } from '../verbs/search-verb.js';
import { type Approximation, Average } from './average.js';

const DEFAULT_MS = 800;
/** The part of the time, up to a point, that goes to running the real count and timing it. */
const TRIAL_SHARE = 0.35;
const MOST_TRIAL_MS = 2000;
const SLICE_MS = 8;
/** Probes are distrusted when the largest makes up more than one part in this many of the sum. */
const LEAST_SUPPORT = 10;

/** Options of `estimate`. */
export interface EstimateOptions extends BaseOptions {
  /** How long to spend, in milliseconds. The default is 800, unless `probes` is given. */
  readonly timeout?: number;
  /** Make this many probes, so that the same seed gives the same nodes and solutions. */
  readonly probes?: number;
}

/** What a whole `count` would come to. */
export interface Estimate {
  readonly nodes: Approximation;
  readonly solutions: Approximation;
  readonly timeMs: Approximation;
  readonly probes: number;
  /** The count ended while it was being timed, so these figures are measured. */
  readonly exact: boolean;
  /** False where the probes disagree too much to trust. The notes say how. */
  readonly reliable: boolean;
}

export const ESTIMATE: Verb = {
  name: 'estimate',
  optionNames: [...BASE_OPTION_NAMES, 'probes'],
  wants: 'totals',
};

/** Runs the real count for a while. Returns its milliseconds per node, once the code has warmed up. */
function* timeTrial(search: Search<unknown>, ms: number, signal?: AbortSignal): Steps<Approximation> {
  const { ledger, job } = search;
  const slices: { ms: number; nodes: number }[] = [];
  do {
    const [entry] = ledger.open;
    const start = performance.now();
    const outcome = job.run(entry.task, { ms: SLICE_MS, nodes: Infinity, solutions: Infinity });
    slices.push({ ms: performance.now() - start, nodes: outcome.nodes });
    search.retire(entry, outcome);
    yield;
  } while (ledger.open.length > 0 && search.elapsedMs() < ms && !signal?.aborted);

  const warm = slices.slice(slices.length >> 1);
  const [times, nodes] = [new Average(), new Average()];
  for (const slice of warm) {
    times.add(slice.ms);
    nodes.add(slice.nodes);
  }
  const mean = times.approximation.mean / Math.max(1, nodes.approximation.mean);
  return { mean, standardError: mean * relativeError(nodes.approximation) };
}

const relativeError = ({ mean, standardError }: Approximation): number =>
  mean > 0 && mean < Infinity ? standardError / mean : 1;

const exactly = (mean: number): Approximation => ({ mean, standardError: 0 });

function doubtsOf(nodes: Average, solutions: Average, nodesSeen: number): string[] {
  if (nodes.approximation.mean === Infinity)
    return ['the tree has more than 1e308 nodes, which is past measuring'];
  const disagree = (what: string): string =>
    `the probes disagree too much to trust the ${what}: the truth may be far larger`;
  if (nodes.support < LEAST_SUPPORT) return [disagree('estimate')];
  if (nodesSeen > 1.5 * nodes.approximation.mean)
    return ['the probes missed most of the tree: the count has already passed their estimate'];
  if (solutions.support === 0)
    return ['no probe reached a solution: there may be none, or too few to estimate'];
  return solutions.support < LEAST_SUPPORT ? [disagree('number of solutions')] : [];
}

/** `threads` is how many the real count would have. */
export function* estimating(
  tree: Tree<unknown>,
  question: Question,
  { probes }: EstimateOptions,
  threads = 1,
  signal?: AbortSignal,
): Steps<Result<Estimate>> {
  const wanted = probes === undefined ? Infinity : requireInteger('probes', probes, 1);
  const ms = question.timeout === Infinity && probes === undefined ? DEFAULT_MS : question.timeout;
  if (ms < Infinity) requireRunningClock('a time limit', 'probes');
  const search = yield* openSearch(COUNT, tree, { ...question, verb: COUNT.name, timeout: Infinity }, {});
  const conclude = (value: Estimate, stoppedBy: StopReason | null, notes: string[]): Result<Estimate> => ({
    value,
    complete: stoppedBy === null,
    stoppedBy,
    stats: { nodes: search.ledger.nodes, solutions: Number(search.counted()), elapsedMs: search.elapsedMs() },
    notes: [...(tree.notes ?? []), ...notes],
    position: null,
  });

  const pace = yield* timeTrial(
    search,
    Math.min(TRIAL_SHARE * (ms === Infinity ? DEFAULT_MS : ms), MOST_TRIAL_MS),
    signal,
  );
  if (search.ledger.open.length === 0) {
    const [nodes, solutions, timeMs] = [
      search.ledger.nodes,
      Number(search.counted()),
      search.elapsedMs(),
    ].map(exactly);
    const doubt = search.doubt();
    const value = { nodes, solutions, timeMs, probes: 0, exact: !doubt, reliable: !doubt };
    return doubt ? conclude(value, 'range', [doubt]) : conclude(value, null, []);
  }

  const [nodes, solutions] = [new Average(), new Average()];
  const random = seededRandom(question.seed ?? 0);
  const job = search.job as Required<Job<unknown>>;
  let probe: Steps<Guess> | undefined;
  while (nodes.samples < wanted && search.elapsedMs() < ms && !signal?.aborted) {
    probe ??= job.guess(random);
    const step = probe.next();
    if (step.done) {
      nodes.add(step.value.nodes);
      solutions.add(step.value.solutions);
      probe = undefined;
    }
    yield;
  }

  const time = (pace.mean * nodes.approximation.mean) / threads;
  const timeMs = {
    mean: time,
    standardError: time * Math.hypot(relativeError(pace), relativeError(nodes.approximation)),
  };
  const doubts = doubtsOf(nodes, solutions, search.ledger.nodes);
  const doubt = search.job.doubt?.();
  if (doubt) doubts.push(doubt);
  const value = {
    nodes: nodes.approximation,
    solutions: solutions.approximation,
    timeMs,
    probes: nodes.samples,
    exact: false,
    reliable: doubts.length === 0,
  };
  const fellShort = probes !== undefined && nodes.samples < wanted;
  return conclude(value, signal?.aborted ? 'signal' : fellShort ? 'timeout' : null, doubts);
}

/**
 * Guesses the nodes, solutions and time of a whole `count`, by random probes (Knuth, 1975), in about a second.
 *
 * @example
 * const { nodes, solutions, timeMs, reliable } = estimate(queens(19)).value;
 * timeMs.mean > 0; // true
 */
export function estimate(problem: Problem<unknown>, options: EstimateOptions = {}): Result<Estimate> {
  requireArity('estimate', 2, arguments);
  return runSteps(estimating(narrowed(problem, options), readQuestion(ESTIMATE, options), options));
}
