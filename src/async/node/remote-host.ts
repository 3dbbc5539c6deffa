// The thread's end of remote-verb.ts.
import type { MessagePort } from 'node:worker_threads';
import { SearchError } from '../../core/errors.js';
import type { Result } from '../../core/result.js';
import { rebuild } from '../../problems/rebuild.js';
import { UNBATCHED } from '../../verbs/list.js';
import { fieldsOf } from '../../verbs/showing-result.js';
import * as verbs from '../index.js';
import type { AsyncStream } from '../stream.js';
import { packError } from './messages.js';
import type { RemoteMessage, RemoteReply, RemoteRequest, RemoteSpec } from './remote-verb.js';

/** The thread is ended after its last reply, and what the user's code has printed must be out by then. */
async function flushOutput(): Promise<void> {
  for (const stream of [process.stdout, process.stderr])
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
}

export function hostVerb(port: MessagePort, { verb, recipe, options, callbacks }: RemoteSpec): void {
  const post = (message: RemoteMessage): void => port.postMessage(message);
  const stopping = new AbortController();
  let onCalled: (() => void) | undefined;
  let stream: AsyncStream<unknown> | undefined;

  // Only `beforeSave` is awaited, and so only it gets an answer.
  const relayFor =
    (name: string) =>
    (...args: unknown[]): Promise<void> | undefined => {
      post({ kind: 'call', name, args });
      if (name !== 'beforeSave') return undefined;
      return new Promise((resolve) => {
        onCalled = resolve;
      });
    };
  const start = (): unknown =>
    Reflect.get(verbs, verb)(rebuild(recipe), {
      ...options,
      ...Object.fromEntries(callbacks.map((name) => [name, relayFor(name)])),
      signal: stopping.signal,
      [UNBATCHED]: true,
    });

  async function replyTo(request: 'answer' | 'next' | 'return'): Promise<RemoteReply> {
    if (request === 'answer') return { result: (await start()) as Result<unknown> };
    stream ??= start() as AsyncStream<unknown>;
    const step = await stream[request]?.();
    return { step, result: fieldsOf(stream) };
  }

  port.on('message', async (request: RemoteRequest) => {
    try {
      if (request === 'abort') stopping.abort();
      else if (request === 'called') onCalled?.();
      else post({ kind: 'reply', ...(await replyTo(request).finally(flushOutput)) });
    } catch (error) {
      post({
        kind: 'failure',
        error: packError(error),
        partial: error instanceof SearchError ? error.partial : undefined,
      });
    }
  });
}
