// The engine's side of the playground: it records a search, or counts its solutions.

import { count, type Progress } from '../../async/index.js';
import { reword } from '../../core/doubt.js';
import type { InputError } from '../../core/errors.js';
import { trace } from '../../inspect/trace.js';
import { Recorder } from '../recorder.js';
import type { Recording } from '../recording.js';
import { asControl } from './advice.js';
import { type Setup, subjectOf } from './setup.js';

const MOST_SECONDS = 5;

export type Request =
  | { readonly kind: 'record'; readonly setup: Setup }
  | { readonly kind: 'count'; readonly setup: Setup; readonly gpu: boolean }
  | { readonly kind: 'cancel' };

export type Reply =
  | { readonly kind: 'recording'; readonly recording: Recording }
  | { readonly kind: 'progress'; readonly progress: Progress }
  | {
      readonly kind: 'count';
      readonly value: bigint;
      readonly complete: boolean;
      readonly ms: number;
      readonly adapter?: string;
    }
  | { readonly kind: 'fault'; readonly message: string };

let counting = new AbortController();

async function record(setup: Setup): Promise<Reply> {
  const { problem, title, render } = await subjectOf(setup);
  const recorder = new Recorder(render);
  const events = trace(problem, { timeout: 1000 * MOST_SECONDS });
  for (const event of events) if (!recorder.add(event)) break;
  const cut = events.complete ? undefined : `it was stopped after ${MOST_SECONDS} seconds`;
  return {
    kind: 'recording',
    recording: recorder.finish(problem, { title, notes: events.notes, optimize: false, cut }),
  };
}

async function countAll(setup: Setup, gpu: boolean): Promise<Reply> {
  counting = new AbortController();
  const { signal } = counting;
  // With no strategy, queens are counted by the kernel.
  const { problem } = await subjectOf({ ...setup, strategy: '' });
  const onProgress = (progress: Progress): void =>
    postMessage({ kind: 'progress', progress } satisfies Reply);
  const { value, complete, stats } = await count(problem, { gpu, signal, onProgress });
  return { kind: 'count', value, complete, ms: stats.elapsedMs, adapter: stats.adapter };
}

addEventListener('message', async ({ data: request }) => {
  if (request.kind === 'cancel') return counting.abort();
  const working = request.kind === 'record' ? record(request.setup) : countAll(request.setup, request.gpu);
  postMessage(
    await working.catch(
      ({ message, doubt }: InputError): Reply => ({
        kind: 'fault',
        message: reword(message, doubt, asControl),
      }),
    ),
  );
});
