import { setTimeout as sleep } from 'node:timers/promises';
import type { Budget, Outcome, Task } from '../../../core/job.js';
import type { Position } from '../../../core/position.js';
import type { Recipe } from '../../../core/protocol.js';
import type { Search } from '../../../verbs/search.js';
import { formerQueueName } from '../../../verbs/stored-work.js';
import type { Runner, RunnerHost } from '../../runner.js';
import { runStepsInTurns } from '../../turns.js';
import { digestOf } from '../checkpoint-file.js';
import { type JobSpec, jobSpecFor, revived, unpackError } from '../messages.js';
import { encode } from './encoding.js';
import { RedisLink } from './link.js';
import { workerSlots } from './presence.js';
import { BUILT_IN_QUEUE, jobSpecKey, positionKey, queueOfModule } from './protocol.js';
import { SliceTransport } from './slice-transport.js';

const HEARTBEAT_MS = 500;
/** A stopped search can be taken up again for this long. */
const SEARCH_KEY_SECONDS = 7 * 24 * 3600;
/** Slices grow with the run: short ones share out a short search, and long ones spare Redis. */
const [LEAST_SLICE_MS, MOST_SLICE_MS, SLICES_PER_RUN] = [50, 2000, 20];
const MOST_REFUSALS = 10;

/**
 * The submitter's end of a queue. The ledger stays in this process, so a slice that BullMQ delivers twice
 * still counts once. Redis holds a recent copy of it, for the same command to take up.
 */
export class Cluster {
  /** Where an earlier run of this search stood. */
  earlier: Position | undefined;
  workers = 0;
  private readonly link: RedisLink;
  private readonly transport: SliceTransport;
  private readonly queue: string;
  private readonly id: string;
  /** This search's own, and the one that earlier releases gave it. */
  private readonly positionKeys: string[];
  private readonly recipe: Recipe<unknown>;
  private readonly encodedSpec: string;
  private readonly closing = new AbortController();
  private search: Search<unknown> | undefined;
  private refusals = 0;

  static async open(url: string, search: Search<unknown>, onNote: (note: string) => void): Promise<Cluster> {
    const described = await runStepsInTurns(jobSpecFor(search));
    const fingerprint = await runStepsInTurns(search.identify());
    const formerName = await runStepsInTurns(formerQueueName(search.tree, search.question.verb));
    const link = await RedisLink.open(url, onNote);
    let cluster: Cluster | undefined;
    try {
      const [now] = await Promise.race([link.failure, link.redis.time()]);
      cluster = new Cluster(link, search, { ...described, names: [fingerprint, formerName] }, Number(now));
      const stored = await Promise.race([link.failure, link.redis.mget(cluster.positionKeys)]);
      cluster.earlier = JSON.parse(stored[0] ?? stored[1] ?? 'null') ?? undefined;
      return cluster;
    } catch (error) {
      await link.close(Promise.resolve(cluster?.transport.close()));
      throw error;
    }
  }

  private constructor(
    link: RedisLink,
    search: Search<unknown>,
    { recipe, spec, names }: { recipe: Recipe<unknown>; spec: JobSpec; names: readonly string[] },
    now: number,
  ) {
    const isModule = recipe.factory === 'fromModule';
    this.queue = isModule ? queueOfModule(recipe.args[0] as string) : BUILT_IN_QUEUE;
    const args = isModule ? recipe.args.slice(1) : recipe.args;
    this.link = link;
    this.recipe = recipe;
    this.encodedSpec = encode({ ...spec, args });
    const ids = names.map((name) =>
      digestOf(
        JSON.stringify([recipe.factory, name, spec.scheme, search.question.maxDepth, search.shard]),
      ).slice(0, 32),
    );
    this.id = ids[0];
    this.positionKeys = ids.map(positionKey);
    this.transport = new SliceTransport(link, this.queue, now);
  }

  /** Adds a runner for each slice that the workers can take at once, for as long as more come. */
  async work(search: Search<unknown>, host: RunnerHost<unknown>): Promise<void> {
    const { signal } = this.closing;
    this.search = search;
    this.link.failure.catch((error) => host.fail(error));
    const runner: Runner<unknown> = {
      get sliceMs(): number {
        return Math.min(MOST_SLICE_MS, LEAST_SLICE_MS + search.elapsedMs() / SLICES_PER_RUN);
      },
      run: (task, budget) => this.run(task, budget, search),
    };
    for (
      let added = 0, wereAny = true;
      !signal.aborted;
      await sleep(HEARTBEAT_MS, undefined, { signal }).catch(() => {})
    ) {
      const slots = await this.heartbeat(search).catch(() => {});
      if (!slots || signal.aborted) continue;
      this.workers = slots.length;
      if (wereAny && slots.length === 0)
        search.note(`no worker at ${this.link.place} serves this problem yet: start one with tremaux worker`);
      wereAny = slots.length > 0;
      for (const wanted = slots.reduce((sum, each) => sum + each, 0); added < wanted; added++)
        host.addRunner(runner);
    }
  }

  /** Stores where the search stands, or deletes its keys if it is over. One that never began leaves them as they were. */
  async close(): Promise<void> {
    const { link, id, search } = this;
    this.closing.abort();
    const kept =
      search &&
      (search.ending() === null ? link.redis.del(this.positionKeys) : this.store(search.position()));
    await link.close(Promise.all([kept, link.redis.del(jobSpecKey(id)), this.transport.close()]));
  }

  private async heartbeat(search: Search<unknown>): Promise<number[]> {
    const {
      link: { redis },
      id,
      transport,
    } = this;
    if ((await redis.expire(jobSpecKey(id), SEARCH_KEY_SECONDS)) === 0 && !this.closing.signal.aborted)
      await redis.set(jobSpecKey(id), this.encodedSpec, 'EX', SEARCH_KEY_SECONDS);
    if (this.closing.signal.aborted) return [];
    const [slots] = await Promise.all([
      workerSlots(redis, this.queue),
      transport.resendLost(),
      this.store(search.position()),
    ]);
    return slots;
  }

  private store(position: Position): Promise<unknown> {
    return this.link.redis.set(positionKey(this.id), JSON.stringify(position), 'EX', SEARCH_KEY_SECONDS);
  }

  private async run(task: Task, budget: Budget, search: Search<unknown>): Promise<Outcome<unknown>> {
    while (!this.closing.signal.aborted) {
      const reply = await this.transport.send(this.id, { task, budget });
      if (reply.kind === 'failure') throw unpackError(reply.error);
      if (reply.kind === 'outcome') {
        this.refusals = 0;
        return revived(this.recipe, reply.outcome);
      }
      if (++this.refusals > MOST_REFUSALS * Math.max(1, this.workers))
        throw new Error(`the workers refuse this search: ${reply.reason}`);
      search.note(`a worker refused a task: ${reply.reason}`, true);
      await sleep(HEARTBEAT_MS, undefined, { ref: false });
    }
    throw new Error('the search has ended');
  }
}
