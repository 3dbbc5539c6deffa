import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { importUnbundled } from '../../../platform/unbundled.js';
import { type RedisAddress, readAddress } from './address.js';
import { isPassing, withRemedy } from './faults.js';
import { PREFIX } from './protocol.js';

type BullMq = typeof import('bullmq');
type IoRedis = typeof import('ioredis');

const CONNECT_MS = 4000;
const CLOSE_MS = 1500;
const [LEAST_RETRY_MS, MOST_RETRY_MS] = [250, 4000];
/** What `reconnectOnError` returns to have a command sent again on a new connection. */
const RESEND = 2;

/** A connection to Redis. It waits out what will pass, and reports what will not. */
export class RedisLink {
  readonly bull: BullMq;
  readonly redis: Redis;
  /** The server, without its password. */
  readonly place: string;
  /** Rejects at the first fault that no retry will mend, on this connection or on one of BullMQ's copies of it. */
  readonly failure: Promise<never>;
  private fail!: (error: Error) => void;
  private readonly onNote: (note: string) => void;
  /** The times of the first and the latest of a run of refusals that will pass. */
  private refusals = { first: -Infinity, latest: -Infinity };
  private lastFault = 'it did not answer';

  static async open(url: string, onNote: (note: string) => void): Promise<RedisLink> {
    const address = readAddress(url);
    const packages = [importUnbundled<BullMq>('bullmq'), importUnbundled<IoRedis>('ioredis')] as const;
    const [bull, ioredis] = await Promise.all(packages).catch((cause: Error): never => {
      throw new Error('the queue needs two packages: install them with npm install bullmq ioredis', {
        cause,
      });
    });
    const link = new RedisLink(bull, ioredis, address, onNote);
    try {
      await Promise.race([link.failure, link.connect()]);
      return link;
    } catch (error) {
      link.redis.disconnect();
      throw error;
    }
  }

  private constructor(bull: BullMq, ioredis: IoRedis, address: RedisAddress, onNote: (note: string) => void) {
    this.bull = bull;
    this.place = address.place;
    this.onNote = onNote;
    this.failure = new Promise((_, reject) => {
      this.fail = reject;
    });
    this.failure.catch(() => {});
    // Not lazily: BullMQ copies these options, and gives up for good on a lazy connection whose first try fails.
    this.redis = new ioredis.Redis({
      ...address.options,
      maxRetriesPerRequest: null,
      // The check sends INFO, which counts as dangerous.
      enableReadyCheck: false,
      retryStrategy: () => this.retryMs(),
      reconnectOnError: (error) => this.judge(error),
    });
    // Only the message is kept: the error of a refused login holds the password.
    this.redis.on('error', ({ name, message, code }: NodeJS.ErrnoException): void => {
      this.lastFault = withRemedy(message || String(code));
      if (name === 'ReplyError' && !isPassing(message)) this.fail(this.unusable());
    });
  }

  /** For BullMQ's classes. Its check of the version sends INFO too. */
  get settings(): { connection: Redis; prefix: string; skipVersionCheck: boolean } {
    return { connection: this.redis, prefix: PREFIX, skipVersionCheck: true };
  }

  /** Waits a moment for last commands, which a lost server would never answer, and hangs up. */
  async close(lastCommands: Promise<unknown>, extraMs = 0): Promise<void> {
    await Promise.race([lastCommands.catch(() => {}), sleep(CLOSE_MS + extraMs, undefined, { ref: false })]);
    this.redis.disconnect();
  }

  /** Runs a script on two keys, as BullMQ will, so that most servers that cannot serve are refused at once. */
  private async connect(): Promise<void> {
    const { redis } = this;
    const signal = AbortSignal.timeout(CONNECT_MS);
    const trial = once(redis, 'ready', { signal }).then(() =>
      Promise.race([redis.eval('return 1', 2, `${PREFIX}:a`, `${PREFIX}:b`), once(signal, 'abort')]),
    );
    if ((await trial.catch(() => {})) !== 1) throw this.unusable();
    const noteLoss = (): void => {
      if (!this.isRefusing()) this.onNote(`lost Redis at ${this.place}, and will go on when it is back`);
      redis.once('ready', () => redis.once('reconnecting', noteLoss));
    };
    redis.once('reconnecting', noteLoss);
  }

  /** Every error that the server answers with comes here. BullMQ itself would try again at once, and forever. */
  private judge({
    message,
    command,
  }: Error & { command?: { name: string; args: unknown[] } }): typeof RESEND | false {
    // The client has its own ways around these.
    const isHandled = /^(auth|hello|client setinfo)/i.test(`${command?.name} ${command?.args[0]}`);
    if (isHandled || message.startsWith('NOSCRIPT')) return false;
    this.lastFault = withRemedy(message);
    if (!isPassing(message)) {
      this.fail(this.unusable());
      return false;
    }
    const now = performance.now();
    if (!this.isRefusing()) {
      this.refusals.first = now;
      this.onNote(`waiting for Redis at ${this.place}, which says: ${this.lastFault}`);
    }
    this.refusals.latest = now;
    return RESEND;
  }

  private isRefusing(): boolean {
    return performance.now() - this.refusals.latest < 2 * MOST_RETRY_MS;
  }

  /** After a failover, only a new connection reaches the new primary. The wait grows with the time that it has taken so far. */
  private retryMs(): number {
    const { first, latest } = this.refusals;
    return this.isRefusing()
      ? Math.min(MOST_RETRY_MS, LEAST_RETRY_MS + (latest - first) / 2)
      : LEAST_RETRY_MS;
  }

  private unusable(): Error {
    return new Error(`cannot use Redis at ${this.place}: ${this.lastFault}`);
  }
}
