// `background: true` for a module that is not built yet, and for the verbs that have no slices to hand out: the whole verb
// moves to a thread. For the rest, the scheduler starts one thread.
import { openRemoteVerb } from '#node';
import type { Recipe } from '../core/protocol.js';
import type { Result } from '../core/result.js';
import { PendingModule } from '../problems/custom/pending-module.js';
import { showingResult } from '../verbs/showing-result.js';
import { type AsyncOptions, requireSignal } from './options.js';
import { type AsyncStream, NOT_STARTED } from './stream.js';

type Options = Pick<AsyncOptions, 'background' | 'signal'>;

/** The recipe of a module that is to be built in the background. It must be asked for before any `await`. */
export const unbuiltRecipe = (problem: unknown, options: Options | undefined): Recipe<unknown> | undefined =>
  options?.background === true && problem instanceof PendingModule ? problem.takeRecipe() : undefined;

function open(
  verb: string,
  recipe: Recipe<unknown>,
  { background: _, ...options }: Options,
): ReturnType<typeof openRemoteVerb> {
  requireSignal(options.signal);
  return openRemoteVerb(verb, recipe, options);
}

export async function answerRemotely<Answer>(
  verb: string,
  recipe: Recipe<unknown>,
  options: Options,
): Promise<Answer> {
  const remote = await open(verb, recipe, options);
  try {
    return (await remote.ask('answer')).result as Answer;
  } finally {
    await remote.close();
  }
}

export function streamRemotely<Item>(
  verb: string,
  recipe: Recipe<unknown>,
  options: Options,
  revive: (item: Item) => Item = (item) => item,
): AsyncStream<Item> {
  let report = NOT_STARTED;
  async function* items(): AsyncGenerator<Item, undefined> {
    const remote = await open(verb, recipe, options);
    const ask = async (request: 'next' | 'return'): Promise<IteratorResult<Item>> => {
      const { step, result } = await remote.ask(request);
      report = result as Result<bigint>;
      return step as IteratorResult<Item>;
    };
    const stream = {
      [Symbol.asyncIterator]: () => ({ next: () => ask('next'), return: () => ask('return') }),
    };
    try {
      for await (const item of stream) yield revive(item);
    } finally {
      await remote.close();
    }
  }
  return showingResult(items(), () => report);
}
