import type { Job as QueuedJob, Worker } from 'bullmq';
import {
  InputError,
  requireFunction,
  requireInteger,
  requireKnownKeys,
  SearchError,
} from '../../../core/errors.js';
import { locateModule, moduleAt } from '../../../problems/custom/from-module.js';
import { GpuError, type OpenGpu, openGpu } from '../../gpu.js';
import { type AsyncOptions, MAX_THREADS } from '../../options.js';
import { type JobSpec, packError } from '../messages.js';
import { coreCount } from '../threads.js';
import { admitJobSpec, admitRequest } from './admission.js';
import { encode } from './encoding.js';
import { RedisLink } from './link.js';
import { announce } from './presence.js';
import { BUILT_IN_QUEUE, jobSpecKey, queueOfModule, type SliceData, type SliceReply } from './protocol.js';
import { type PooledRunner, RunnerPool } from './runner-pool.js';

/** A killed worker's slices go to another within about twice this. */
const LOCK_MS = 4000;
const LAST_SLICES_MS = 3000;

/** Options of `serve`. */
export interface ServeOptions extends Pick<AsyncOptions, 'gpu' | 'signal' | 'onNote'> {
  /** The URL of Redis. */
  readonly queue: string;
  /** The default is every core, or none with `gpu`. */
  readonly threads?: number;
  /** The files whose problems to serve, besides the built-in ones. */
  readonly modules?: readonly (string | URL)[];
}

async function answer(
  link: RedisLink,
  pool: RunnerPool,
  module: string | undefined,
  { search, request }: SliceData,
  id: string,
): Promise<SliceReply> {
  const readSpec = async (): Promise<JobSpec> => {
    const encoded = await link.redis.get(jobSpecKey(search));
    if (encoded === null) throw new InputError('its problem is not in Redis');
    return admitJobSpec(encoded, module);
  };
  let runner: PooledRunner | undefined;
  try {
    const { task, budget } = admitRequest(request);
    runner = await pool.take(id, readSpec);
    const outcome = await runner.run(task, budget);
    pool.rest(id, runner);
    return { kind: 'outcome', outcome };
  } catch (error) {
    runner?.stop();
    if (error instanceof GpuError) throw error;
    const isTheSearchs = runner && (error instanceof SearchError || error instanceof InputError);
    return isTheSearchs
      ? { kind: 'failure', error: packError(error) }
      : { kind: 'refusal', reason: packError(error).message };
  }
}

/** Another worker could not send it either, so the search must hear of that. */
function encodeReply(reply: SliceReply): string {
  try {
    return encode(reply);
  } catch (error) {
    const fault = new InputError(`a solution cannot cross the queue: ${(error as Error).message}`);
    return encode({ kind: 'failure', error: packError(fault) } satisfies SliceReply);
  }
}

/** Each queue to serve, with its module's URL. */
async function queuesFor(modules: readonly (string | URL)[]): Promise<Map<string, string | undefined>> {
  const queues = new Map<string, string | undefined>([[BUILT_IN_QUEUE, undefined]]);
  for (const module of modules) {
    await moduleAt(module);
    const url = await locateModule(module);
    queues.set(queueOfModule(url), url);
  }
  return queues;
}

export async function serveQueue(options: ServeOptions): Promise<void> {
  requireKnownKeys('serve', options, ['queue', 'threads', 'gpu', 'modules', 'signal', 'onNote']);
  const { threads = options.gpu ? 0 : coreCount(), signal, onNote = () => {} } = options;
  requireInteger('threads', threads, options.gpu ? 0 : 1, MAX_THREADS);
  requireFunction('onNote', onNote);
  const queues = await queuesFor(options.modules ?? []);
  const link = await RedisLink.open(options.queue, onNote);
  const workers: Worker[] = [];
  let [gpu, pool, withdraw]: [OpenGpu?, RunnerPool?, (() => Promise<unknown>)?] = [];
  try {
    gpu = options.gpu ? await openGpu(options.gpu) : undefined;
    const slots = threads + (gpu?.tuning.inFlight ?? 0);
    const runners = new RunnerPool(gpu, slots);
    pool = runners;
    const settings = {
      ...link.settings,
      concurrency: slots,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 2,
      runRetryDelay: 500,
    };
    withdraw = announce(link.redis, [...queues.keys()], slots);
    await new Promise((stop: (value?: unknown) => void, fail: (error: unknown) => void): void => {
      for (const [name, module] of queues) {
        const work = ({ data }: QueuedJob<SliceData>): Promise<string> =>
          answer(link, runners, module, data, `${name} ${data?.search}`).then(
            encodeReply,
            (error: unknown): never => {
              // A worker whose GPU has failed must leave, or it would spoil every slice that it took.
              if (error instanceof GpuError) fail(error);
              throw error;
            },
          );
        // The link reports a lost server, and every refusal.
        workers.push(new link.bull.Worker(name, work, settings).on('error', () => {}));
      }
      link.failure.catch(fail);
      for (const note of gpu?.notes ?? []) onNote(note);
      onNote(
        `serving ${link.place} with ${threads} ${threads === 1 ? 'thread' : 'threads'}${gpu ? ` and ${gpu.name}` : ''}`,
      );
      signal?.addEventListener('abort', stop);
      if (signal?.aborted) stop();
    });
  } finally {
    await link.close(
      Promise.allSettled([withdraw?.(), ...workers.map((worker) => worker.close())]),
      LAST_SLICES_MS,
    );
    await gpu?.close();
    pool?.close();
  }
}
