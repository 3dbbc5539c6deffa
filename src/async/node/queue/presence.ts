// Workers say that they are there in a sorted set, whose scores are the server's times at which they lapse. BullMQ's own
// way to find them needs CLIENT LIST, which hosted services often forbid.
import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { MAX_THREADS } from '../../options.js';
import { workersKey } from './protocol.js';

const RENEW_MS = 1000;
const LAPSE_SECONDS = 5;

const RENEW = `
  local now = redis.call('TIME')[1]
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - 1)
  redis.call('ZADD', KEYS[1], now + ${LAPSE_SECONDS}, ARGV[1])
  redis.call('EXPIRE', KEYS[1], ${LAPSE_SECONDS + 1})`;
const READ = `return redis.call('ZRANGEBYSCORE', KEYS[1], redis.call('TIME')[1], '+inf')`;

/** Keeps a worker listed on its queues. Returns how to take it off them. The link reports whatever fails here. */
export function announce(redis: Redis, queues: readonly string[], slots: number): () => Promise<unknown> {
  const member = `${randomUUID()} ${slots}`;
  const keys = queues.map(workersKey);
  // While Redis is away, renewals must not pile up.
  let isWaiting = false;
  async function renew(): Promise<void> {
    if (isWaiting) return;
    isWaiting = true;
    await Promise.allSettled(keys.map((key) => redis.eval(RENEW, 1, key, member)));
    isWaiting = false;
  }
  const timer = setInterval(renew, RENEW_MS);
  void renew();
  return () => {
    clearInterval(timer);
    return Promise.all(keys.map((key) => redis.zrem(key, member)));
  };
}

/** How many slices each worker of a queue takes at once. */
export async function workerSlots(redis: Redis, queue: string): Promise<number[]> {
  const members = (await redis.eval(READ, 1, workersKey(queue))) as string[];
  return members.map((member) => Math.min(MAX_THREADS, Number(member.split(' ')[1]) || 1));
}
