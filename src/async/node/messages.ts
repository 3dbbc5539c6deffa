import type { Doubt } from '../../core/doubt.js';
import { InputError, SearchError, show } from '../../core/errors.js';
import type { Budget, Outcome, Task } from '../../core/job.js';
import type { Recipe } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import type { Steps } from '../../core/steps.js';
import { shapeOf } from '../../verbs/fingerprint.js';
import type { Search } from '../../verbs/search.js';

/** All that a worker needs to build the same job as its parent. */
export interface JobSpec {
  readonly factory: string;
  readonly args: readonly unknown[];
  readonly question: Question;
  readonly scheme: string;
  readonly shape: string;
  /** The files that a module must have used. There are none for the tree that release 0.2 made of it. */
  readonly sources?: readonly string[];
}

/** The tree must have a recipe. */
export function* jobSpecFor<Solution>({
  tree,
  question,
  job,
}: Search<Solution, unknown>): Steps<{ recipe: Recipe<Solution>; spec: JobSpec }> {
  const recipe = tree.recipe?.() as Recipe<Solution>;
  const { factory, args } = recipe;
  const [shape, sources] = [yield* shapeOf(tree, question.verb), tree.sources?.files];
  return {
    recipe,
    spec: { factory, args, question, scheme: job.scheme, shape, sources },
  };
}

export function revived<Solution>(
  { revive }: Recipe<Solution>,
  outcome: Outcome<unknown>,
): Outcome<Solution> {
  return {
    ...outcome,
    solutions: revive ? outcome.solutions.map(revive) : (outcome.solutions as Solution[]),
  };
}

export interface SliceRequest {
  readonly task: Task;
  readonly budget: Budget;
}

export type ThreadReply =
  { kind: 'ready' } | { kind: 'outcome'; outcome: Outcome<unknown> } | { kind: 'failure'; error: SentError };

/** Cloning keeps an error's message and stack, but neither its class nor its other fields. */
export interface SentError {
  readonly name: string;
  readonly message: string;
  readonly path: readonly unknown[];
  readonly cause: unknown;
  readonly doubt?: Doubt;
}

function cloneOrShow(value: unknown): unknown {
  try {
    return structuredClone(value);
  } catch {
    return show(value);
  }
}

export function packError(thrown: unknown): SentError {
  const error = thrown instanceof Error ? thrown : new Error(show(thrown));
  const path = error instanceof SearchError ? error.path.map(cloneOrShow) : [];
  const name = error instanceof InputError ? 'InputError' : error.name;
  return {
    name,
    message: error.message,
    path,
    cause: cloneOrShow(error.cause),
    doubt: error instanceof SearchError ? error.doubt : undefined,
  };
}

export function unpackError({ name, message, path, cause, doubt }: SentError): Error {
  if (name === 'InputError') return new InputError(message, { cause });
  if (name === 'DataCloneError') return new Error(`a solution cannot cross between threads: ${message}`);
  if (name !== 'SearchError') return new Error(message, { cause });
  return Object.assign(new SearchError(message, path, { cause }), doubt && { doubt });
}
