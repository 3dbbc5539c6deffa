import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import type { SliceRequest } from '../messages.js';
import { decode, encode } from './encoding.js';
import type { RedisLink } from './link.js';
import type { SliceData, SliceReply } from './protocol.js';

/** How long past its budget a slice may be before Redis is asked what became of it. */
const OVERDUE_MS = 1500;
/** BullMQ's own keys go this long after the last submitter has. It makes them again as needed. */
const QUEUE_KEYS = ['meta', 'id', 'events', 'marker', 'wait', 'active', 'stalled'];
const QUEUE_KEY_SECONDS = 600;

interface PendingSlice {
  readonly data: SliceData;
  readonly deliver: (reply: SliceReply) => void;
  dueAt: number;
}

/** Carries slices to workers and their replies back. BullMQ sees to locks and stalled jobs; this, to what Redis forgets. */
export class SliceTransport {
  private readonly link: RedisLink;
  private readonly queue: Queue<SliceData>;
  private readonly events: QueueEvents;
  private readonly pending = new Map<string, PendingSlice>();
  private readonly sender = randomUUID();
  private sent = 0;

  /** `now` is the server's time in seconds, so that no reply can come before the first event that is read. */
  constructor(link: RedisLink, name: string, now: number) {
    this.link = link;
    this.queue = new link.bull.Queue(name, link.settings);
    this.events = new link.bull.QueueEvents(name, {
      ...link.settings,
      autorun: false,
      lastEventId: `${1000 * now}-0`,
    });
    // The link reports a lost server, and every refusal.
    this.queue.on('error', () => {});
    this.events.on('error', () => {});
    this.events.on('completed', ({ jobId, returnvalue }) => this.receive(jobId, returnvalue));
    void this.listen();
  }

  send(search: string, request: SliceRequest): Promise<SliceReply> {
    return new Promise((deliver) => {
      const id = `${this.sender}-${this.sent++}`;
      const slice = {
        data: { search, request: encode(request) },
        deliver,
        dueAt: performance.now() + request.budget.ms + OVERDUE_MS,
      };
      this.pending.set(id, slice);
      this.post(id, slice);
    });
  }

  /** Sends again what is overdue and gone: lost in a crash of Redis, failed, or answered while nobody was listening. */
  async resendLost(): Promise<void> {
    const overdue = [...this.pending].filter(([, { dueAt }]) => dueAt < performance.now());
    await Promise.all([
      this.expireQueueKeys(),
      ...overdue.map(async ([id, slice]) => {
        slice.dueAt = performance.now() + OVERDUE_MS;
        if ((await this.queue.getJobState(id)) === 'unknown' && this.pending.has(id)) this.post(id, slice);
      }),
    ]);
  }

  /** Takes back the slices that no worker has begun. The others remove themselves. */
  async close(): Promise<void> {
    const { queue, link } = this;
    const ids = [...this.pending.keys()];
    this.pending.clear();
    void this.events.close().catch(() => {});
    await Promise.all(
      ids.flatMap((id) => [queue.remove(id), link.redis.expire(queue.toKey(id), QUEUE_KEY_SECONDS)]),
    );
    await this.expireQueueKeys();
    await queue.close();
  }

  /** BullMQ stops reading at any error but a lost connection. Replies that are read again are ignored. */
  private async listen(): Promise<void> {
    while (!this.events.closing)
      await this.events.run().catch(() => sleep(OVERDUE_MS, undefined, { ref: false }));
  }

  private post(jobId: string, { data }: PendingSlice): void {
    // If this fails, the slice becomes overdue, and is sent again.
    this.queue.add('slice', data, { jobId, removeOnComplete: true, removeOnFail: true }).catch(() => {});
  }

  private receive(id: string, encoded: string): void {
    const slice = this.pending.get(id);
    if (!slice) return;
    this.pending.delete(id);
    try {
      slice.deliver(decode(encoded) as SliceReply);
    } catch {
      slice.deliver({ kind: 'refusal', reason: 'its reply could not be read' });
    }
  }

  private expireQueueKeys(): Promise<unknown> {
    return Promise.all(
      QUEUE_KEYS.map((key) => this.link.redis.expire(this.queue.toKey(key), QUEUE_KEY_SECONDS)),
    );
  }
}
