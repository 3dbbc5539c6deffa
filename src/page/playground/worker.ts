// The engine's side of the playground: it records a search, or counts its solutions.

import { count, type Progress } from '../../async/index.js';
import { reword } from '../../core/doubt.js';
import { type InputError, SearchError, show } from '../../core/errors.js';
import { OBSERVER, trace } from '../../inspect/trace.js';
import { Recorder } from '../recorder.js';
import type { Recording } from '../recording.js';
import { asControl } from './advice.js';
import { lineOf } from './code.js';
import { type Purpose, subjectOf } from './setup.js';
import type { Ends, Setup } from './subject.js';

const MOST_SECONDS = 5;

export type Request =
  | { readonly kind: 'record'; readonly setup: Setup; readonly purpose: Purpose }
  | { readonly kind: 'count'; readonly setup: Setup; readonly gpu: boolean }
  | { readonly kind: 'cancel' };

export interface Fault {
  readonly message: string;
  /** In the visitor's code. */
  readonly line?: number;
}

export type Reply =
  | {
      readonly kind: 'recording';
      readonly recording: Recording;
      readonly ends?: Ends;
      readonly fault?: Fault;
    }
  | { readonly kind: 'progress'; readonly progress: Progress }
  | {
      readonly kind: 'count';
      readonly value: bigint;
      readonly complete: boolean;
      readonly ms: number;
      readonly adapter?: string;
    }
  | { readonly kind: 'fault'; readonly fault: Fault };

// The visitor's frame may lie below many of the library's.
Object.assign(Error, { stackTraceLimit: 30 });

let counting = new AbortController();

function faultOf(error: unknown): Fault {
  const { message = show(error), doubt } = Object(error) as InputError;
  return { message: reword(message, doubt, asControl), line: lineOf(error) };
}

async function record(setup: Setup, purpose: Purpose): Promise<Reply> {
  const subject = await subjectOf(setup, purpose);
  const { problem, title, ends } = subject;
  const optimize = setup.goal === 'best' && problem.goal !== undefined;
  const recorder = new Recorder(subject);
  const events = trace(problem, { timeout: 1000 * MOST_SECONDS, optimize, [OBSERVER]: recorder });
  // The steps up to a callback's failure are just what its author needs to see.
  let fault: Fault | undefined;
  try {
    for (const event of events) if (!recorder.add(event)) break;
  } catch (error) {
    if (!(error instanceof SearchError)) throw error;
    fault = faultOf(error);
  }
  const cut = fault
    ? 'it failed'
    : events.complete
      ? undefined
      : `it was stopped after ${MOST_SECONDS} seconds`;
  return {
    kind: 'recording',
    recording: recorder.finish({ title, notes: events.notes, optimize, cut }),
    ends,
    fault,
  };
}

async function countAll(setup: Setup, gpu: boolean): Promise<Reply> {
  counting = new AbortController();
  const { signal } = counting;
  // With no strategy, queens are counted by the kernel.
  const { problem } = await subjectOf({ ...setup, strategy: '' }, 'count');
  const onProgress = (progress: Progress): void =>
    postMessage({ kind: 'progress', progress } satisfies Reply);
  const { value, complete, stats } = await count(problem, { gpu, signal, onProgress });
  return { kind: 'count', value, complete, ms: stats.elapsedMs, adapter: stats.adapter };
}

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  if (request.kind === 'cancel') return counting.abort();
  const working =
    request.kind === 'record' ? record(request.setup, request.purpose) : countAll(request.setup, request.gpu);
  postMessage(await working.catch((error): Reply => ({ kind: 'fault', fault: faultOf(error) })));
});
