// Runs a whole verb on a thread, with the problem built there. remote-host.ts is the other end.
import type { Worker } from 'node:worker_threads';
import { InputError, SearchError } from '../../core/errors.js';
import type { Recipe } from '../../core/protocol.js';
import type { Result } from '../../core/result.js';
import { type SentError, unpackError } from './messages.js';
import { spawnWorker } from './spawn.js';

export interface RemoteSpec {
  /** Its name in `tremaux/async`. */
  readonly verb: string;
  readonly recipe: Pick<Recipe<unknown>, 'factory' | 'args'>;
  /** Those that are data, and the names of those that are functions. */
  readonly options: object;
  readonly callbacks: readonly string[];
}

/** A verb that gives a stream is asked for each item in turn, so that its position is never ahead of the reader. */
export type RemoteRequest = 'answer' | 'next' | 'return' | 'abort' | 'called';

export interface RemoteReply {
  readonly result: Result<unknown>;
  readonly step?: IteratorResult<unknown>;
}

export type RemoteMessage =
  | ({ readonly kind: 'reply' } & RemoteReply)
  | { readonly kind: 'call'; readonly name: string; readonly args: unknown[] }
  | { readonly kind: 'failure'; readonly error: SentError; readonly partial?: Result<unknown> };

type Callback = (...args: unknown[]) => unknown;

export class RemoteVerb {
  private readonly worker: Worker;
  private readonly signal: AbortSignal | undefined;
  private readonly callbacks = new Map<string, Callback>();
  private waiting: { resolve(reply: RemoteReply): void; reject(error: unknown): void } | undefined;
  private failure: { error: unknown } | undefined;
  private readonly abort = (): void => this.send('abort');

  constructor(
    verb: string,
    { factory, args }: Recipe<unknown>,
    { signal, ...given }: { signal?: AbortSignal },
  ) {
    const options: Record<string, unknown> = {};
    for (const [name, value] of Object.entries(given)) {
      if (typeof value === 'function') this.callbacks.set(name, value as Callback);
      else options[name] = value;
    }
    const callbacks = [...this.callbacks.keys()];
    try {
      this.worker = spawnWorker({ verb, recipe: { factory, args }, options, callbacks } satisfies RemoteSpec);
    } catch (error) {
      if ((error as Error).name !== 'DataCloneError') throw error;
      throw new InputError(
        `the options must be plain data to cross to a thread: ${(error as Error).message}`,
      );
    }
    this.worker
      .on('message', (message: RemoteMessage) => this.receive(message).catch((error) => this.fail(error)))
      .on('error', (error) => this.fail(error))
      .on('exit', (code) => this.fail(new Error(`a worker thread exited with status ${code}`)));
    this.signal = signal;
    signal?.addEventListener('abort', this.abort);
    if (signal?.aborted) this.abort();
  }

  /** The thread keeps the process alive only while someone waits for it, so that a stream can be abandoned. */
  ask(request: 'answer' | 'next' | 'return'): Promise<RemoteReply> {
    this.worker.ref();
    this.send(request);
    return new Promise<RemoteReply>((resolve, reject) => {
      this.waiting = { resolve, reject };
      if (this.failure) reject(this.failure.error);
    }).finally(() => this.worker.unref());
  }

  async close(): Promise<void> {
    this.signal?.removeEventListener('abort', this.abort);
    await this.worker.terminate();
  }

  private send(request: RemoteRequest): void {
    this.worker.postMessage(request);
  }

  private async receive(message: RemoteMessage): Promise<void> {
    if (message.kind === 'reply') return this.waiting?.resolve(message);
    if (message.kind === 'call') {
      await this.callbacks.get(message.name)?.(...message.args);
      if (message.name === 'beforeSave') this.send('called');
      return;
    }
    const error = unpackError(message.error);
    if (error instanceof SearchError && message.partial) error.partial = message.partial;
    throw error;
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.waiting?.reject(this.failure.error);
  }
}
