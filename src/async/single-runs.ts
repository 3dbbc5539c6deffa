// `sample` and `ranked`, in turns with the event loop. They search on the calling thread, whatever `threads` says.
import type { Ranked } from '../core/effort.js';
import type { Tree } from '../core/protocol.js';
import type { Verb, WalkOptions } from '../verbs/options.js';
import { RANKED, startRanking } from '../verbs/ranked.js';
import { SAMPLE, type SampleOptions, type SampleResult, sampling } from '../verbs/sample.js';
import { showingResult } from '../verbs/showing-result.js';
import { refuseLongSearch, SingleRun } from '../verbs/single-run.js';
import { type AsyncOptions, readAsyncQuestion } from './options.js';
import { type AsyncStream, streamOf } from './stream.js';
import { runStepsInTurns, turnIfDue } from './turns.js';
import type { Pending } from './verbs.js';

type Abortable = Pick<AsyncOptions, 'signal' | 'threads'>;

function runOf(verb: Verb, tree: Tree<unknown>, options: Abortable): SingleRun {
  refuseLongSearch(verb, options);
  return new SingleRun(tree, readAsyncQuestion(verb, tree, options, ['signal', 'threads']), options.signal);
}

/** Draws solutions at random, each exactly as likely as any other. If a limit or the signal stops it, it draws none. */
export async function sample<Solution>(
  problem: Pending<Solution>,
  options: SampleOptions & Abortable = {},
): Promise<SampleResult<Solution>> {
  return runStepsInTurns(sampling<Solution>(runOf(SAMPLE, await problem, options), options));
}

/** Lists solutions with their costs, lazily, the most favorable first. */
export function ranked<Solution>(
  problem: Pending<Solution>,
  options: WalkOptions & Abortable = {},
): AsyncStream<Ranked<Solution>> {
  Promise.resolve(problem).catch(() => {});
  return streamOf(async () => {
    const [ranking, report] = startRanking<Solution>(runOf(RANKED, await problem, options));
    async function* items(): AsyncGenerator<Ranked<Solution>, undefined> {
      for (const item of ranking) {
        if (item) yield item;
        else await turnIfDue();
      }
    }
    return showingResult(items(), report);
  });
}
