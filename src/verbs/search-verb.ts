// What a verb must supply in order to get limits, positions, threads, checkpoints, shards and the queue.

import { InputError } from '../core/errors.js';
import type { Job, JobOffer } from '../core/job.js';
import { choose, detour, EVERYTHING } from '../core/job.js';
import type { Position } from '../core/position.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { readPosition } from '../core/read-position.js';
import type { Result } from '../core/result.js';
import { runSteps, type Steps, until } from '../core/steps.js';
import { narrowed } from './narrowing.js';
import { type Options, readQuestion, type Verb } from './options.js';
import type { Search } from './search.js';
import { treeFor } from './stored-work.js';

/** The scheme of a search that had to stop while its job was still being chosen. */
const UNCHOSEN = 'unchosen';
/** Choosing gets this long whatever the limits, which is enough for all but very large problems. */
export const LEAST_CHOOSING_MS = 50;

/** A finished shard, as its checkpoint has it. */
export interface FinishedPart {
  readonly position: Position;
  readonly hasSolution: boolean;
}

export interface SearchVerb<Kind extends Search<unknown> = Search<unknown>> extends Verb {
  readonly name: 'count' | 'find' | 'best' | 'list';
  /** Whether workers on a queue may do it. */
  readonly isQueued: boolean;
  /** Adds to the question those options that only the problem can make into plain data. */
  complete?(tree: Tree<unknown>, question: Question, options: never): Question;
  /** The job for a problem that offers no better one. */
  walk(tree: Tree<unknown>, question: Question): Job<unknown>;
  open(tree: Tree<unknown>, question: Question, job: Job<unknown>, options: never): Kind;
  /** For a verb that answers with one solution: the shard that holds it. Without this, the shards' counts are added. */
  pickPart?<Part extends FinishedPart>(parts: readonly Part[]): Part | undefined;
  /** Whether its results have a `cost`. */
  readonly hasCost?: boolean;
}

/** Asks for the job of a stored or shared search by its scheme, or for one that runs on a GPU. */
export interface JobChoice {
  readonly scheme?: string;
  readonly needsGpu?: boolean;
  /** Whether other threads, workers or shards take part. */
  readonly isShared?: boolean;
}

/** If no job has the scheme, the caller gets one that has another, and must refuse it. */
export function* jobFor(
  verb: SearchVerb,
  tree: Tree<unknown>,
  question: Question,
  choice: JobChoice = {},
): Steps<Job<unknown>> {
  const { scheme, needsGpu, isShared } = choice;
  let chosen: JobOffer<unknown> | undefined;
  for (const each of tree.offers?.[verb.name]?.(question) ?? []) {
    if (each.isLocal && isShared) continue;
    if (scheme !== undefined ? each.scheme === scheme : needsGpu ? each.runsOnGpu : yield* choose([each])) {
      chosen = each;
      break;
    }
  }
  if (needsGpu && !chosen?.runsOnGpu)
    throw new InputError(
      'the GPU only counts queens, on boards up to 28 wide, without maxNodes or a strategy',
    );
  return chosen?.open() ?? verb.walk(tree, question);
}

/** Opens a search at its start, or where `options.resume` says. */
export function* openSearch<Kind extends Search<unknown>>(
  verb: SearchVerb<Kind>,
  given: Tree<unknown>,
  asked: Question,
  options: Options & { readonly signal?: AbortSignal },
  choice: JobChoice = {},
  startedAt: number = performance.now(),
): Steps<Kind> {
  const { resume, signal } = options;
  const position = resume === undefined || resume === null ? undefined : readPosition(resume);
  const tree = position ? treeFor(given, position.fingerprint) : given;
  const question = verb.complete?.(tree, asked, options as never) ?? asked;
  const isChosen = position !== undefined && position.scheme !== UNCHOSEN;
  const wanted = isChosen ? { ...choice, scheme: position.scheme } : choice;
  // A search that stopped while choosing gets twice as long when resumed, so that resuming again and again ends.
  const allowedMs = Math.max(question.timeout, 2 * (position?.stalledMs ?? 0), LEAST_CHOOSING_MS);
  const shouldStop = (): boolean =>
    performance.now() - startedAt > allowedMs ||
    Boolean(signal?.aborted && performance.now() - startedAt > LEAST_CHOOSING_MS);
  // With no jobs on offer there is nothing to choose, and tiny searches skip the cost of doing so.
  const job =
    tree.offers || choice.needsGpu
      ? ((yield* until(shouldStop, jobFor(verb, tree, question, wanted))) ?? {
          scheme: UNCHOSEN,
          run: detour,
        })
      : verb.walk(tree, question);
  const search = verb.open(tree, question, job, options as never);
  search.startedAt = startedAt;
  search.signal = signal;
  for (const note of question.notes ?? []) search.note(note);
  if (position) search.succeed(resume as Position);
  if (position)
    yield* search.resume(isChosen ? position : { ...position, scheme: job.scheme, tasks: [EVERYTHING] });
  return search;
}

export function openNow<Kind extends Search<unknown>>(
  verb: SearchVerb<Kind>,
  tree: Tree<unknown>,
  options: Options,
): Kind {
  const search = runSteps(openSearch(verb, narrowed(tree, options), readQuestion(verb, options), options));
  if (search.division === '') throw new InputError('this shard has not begun: resume it with tremaux/async');
  return search;
}

/** Answers a verb on this thread, without a pause. */
export function answerNow(verb: SearchVerb, tree: Tree<unknown>, options: Options): Result<unknown> {
  return openNow(verb, tree, options).finish();
}
