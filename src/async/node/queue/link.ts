// What both ends of the queue share: the connection, and the names of things.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { textOf } from '#import';
import { InputError } from '../../../core/errors.js';
import type { Outcome } from '../../../core/job.js';
import { digestOf } from '../checkpoint-file.js';
import type { SentError } from '../messages.js';

const CONNECT_MS = 4000;
const CLOSE_MS = 1500;

/** Every key starts with this. It changes whenever the messages do. */
export const PREFIX = 'tremaux-1';
export const BUILT_IN_QUEUE = 'built-in';

/** A module is known by its text, so that no path or code crosses the queue. */
export const queueOfModule = (url: string): string => `module-${digestOf(textOf(url)).slice(0, 24)}`;

export const jobSpecKey = (search: string): string => `${PREFIX}:search:${search}:problem`;
export const positionKey = (search: string): string => `${PREFIX}:search:${search}:position`;

export interface SliceData {
  readonly search: string;
  /** A packed SliceRequest. */
  readonly request: string;
}

/** A failure is the search's own. A refusal is one worker's, and another may do better. */
export type SliceReply =
  | { readonly kind: 'outcome'; readonly outcome: Outcome<unknown> }
  | { readonly kind: 'failure'; readonly error: SentError }
  | { readonly kind: 'refusal'; readonly reason: string };

export interface RedisLink {
  readonly bull: typeof import('bullmq');
  readonly redis: Redis;
  /** The server, without its password. */
  readonly place: string;
  /** Waits a moment for last words, which a lost server would never answer, and hangs up. */
  close(lastCommands: Promise<unknown>, extraMs?: number): Promise<void>;
}

function placeOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (
    parsed &&
    /^rediss?:$/.test(parsed.protocol) &&
    parsed.host &&
    /^(\/\d*)?$/.test(parsed.pathname) &&
    !parsed.hash &&
    !/%(?![\da-f]{2})/i.test(url)
  )
    return `${parsed.protocol}//${parsed.host}`;
  throw new InputError(
    'the queue must be a URL such as redis://host:6379, with special characters in its password percent-encoded',
  );
}

export async function openLink(url: string, onNote: (note: string) => void): Promise<RedisLink> {
  const place = placeOf(url);
  const [bull, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch(
    (cause: Error): never => {
      throw new Error('the queue needs two packages: install them with npm install bullmq ioredis', {
        cause,
      });
    },
  );
  // Not lazily: BullMQ copies these options, and gives up for good on a lazy connection whose first try fails.
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => 250,
  });
  let fault = 'it did not answer';
  // Only the message is kept: the error of a refused login holds the password.
  redis.on('error', (error: NodeJS.ErrnoException): void => {
    fault = error.message || String(error.code);
  });
  await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_MS) }).catch(() => {});
  if (redis.status !== 'ready') {
    redis.disconnect();
    throw new Error(`cannot use Redis at ${place}: ${fault}`);
  }
  const noteLoss = (): void => {
    onNote(`lost Redis at ${place}, and will go on when it is back`);
    redis.once('ready', () => redis.once('reconnecting', noteLoss));
  };
  redis.once('reconnecting', noteLoss);
  return {
    bull,
    redis,
    place,
    async close(lastCommands: Promise<unknown>, extraMs = 0): Promise<void> {
      await Promise.race([
        lastCommands.catch(() => {}),
        sleep(CLOSE_MS + extraMs, undefined, { ref: false }),
      ]);
      redis.disconnect();
    },
  };
}
