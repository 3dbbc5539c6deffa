// The engine's side of the playground: it records a search, or runs a verb.
import { reword } from '../../core/doubt.js';
import { type InputError, SearchError, show } from '../../core/errors.js';
import { OBSERVER, trace } from '../../inspect/trace.js';
import type { Answer } from '../answers/answer.js';
import { ASK, type Verb } from '../answers/ask.js';
import { figuresOf } from '../answers/figures.js';
import { Recorder } from '../recorder.js';
import type { Recording } from '../recording.js';
import { asControl } from './advice.js';
import { lineOf } from './code.js';
import { subjectOf } from './setup.js';
import type { Ends, Fault, Setup } from './subject.js';

const MOST_SECONDS = 5;
/** Nobody has asked for a first answer, so it must not keep the processor busy for long. */
const FIRST_ANSWER_SECONDS = 10;

export interface Inquiry {
  readonly setup: Setup;
  /** After a change of the graph, ends that it no longer has are replaced. */
  readonly isGraphNew: boolean;
}

export type Request =
  | ({ readonly kind: 'record' } & Inquiry)
  | ({ readonly kind: 'ask'; readonly verb: Verb | undefined; readonly gpu: boolean } & Inquiry)
  | { readonly kind: 'cancel' };

export type Reply =
  | {
      readonly kind: 'recording';
      readonly recording: Recording;
      readonly ends?: Ends;
      readonly fault?: Fault;
    }
  | { readonly kind: 'start'; readonly verb: Verb }
  | { readonly kind: 'progress'; readonly answer: Answer; readonly share?: number }
  | { readonly kind: 'answer'; readonly answer: Answer }
  | { readonly kind: 'fault'; readonly fault: Fault };

// The visitor's frame may lie below many of the library's.
Object.assign(Error, { stackTraceLimit: 30 });

let running = new AbortController();

const send = (reply: Reply): void => postMessage(reply);

function faultOf(error: unknown): Fault {
  const { message = show(error), doubt, field } = Object(error) as InputError & Fault;
  return {
    message: reword(message, doubt, asControl),
    line: lineOf(error),
    field,
    isDoubt: doubt !== undefined,
  };
}

async function record({ setup, isGraphNew }: Inquiry): Promise<Reply> {
  const subject = await subjectOf(setup, { isGraphNew, isRecorded: true });
  const { problem, title, ends } = subject;
  const optimize = (setup.goal === 'best' || setup.problem === 'tours') && problem.goal !== undefined;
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

async function ask({ setup, isGraphNew, verb: asked, gpu }: Request & { kind: 'ask' }): Promise<Reply> {
  running = new AbortController();
  const { signal } = running;
  // With no strategy, queens are searched in the fastest way, whichever strategy is being watched.
  const { problem, draw } = await subjectOf({ ...setup, strategy: '' }, { isGraphNew, isRecorded: false });
  const verb = asked ?? (problem.goal ? 'best' : 'find');
  send({ kind: 'start', verb });
  const answer = await ASK[verb]({
    problem,
    options: { signal, timeout: asked ? undefined : 1000 * FIRST_ANSWER_SECONDS },
    draw: draw ?? ((solution) => figuresOf(problem, solution)),
    onProgress: (soFar, share) => send({ kind: 'progress', answer: soFar, share }),
    gpu,
    method: setup.strategy && `, by the fastest counter and not by ${setup.strategy.replace('-', ' ')}`,
  });
  return { kind: 'answer', answer };
}

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  if (request.kind === 'cancel') return running.abort();
  const working = request.kind === 'record' ? record(request) : ask(request);
  send(await working.catch((error): Reply => ({ kind: 'fault', fault: faultOf(error) })));
});
