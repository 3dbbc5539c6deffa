import { openCheckpoint, openCluster } from '#node';
import { SearchError } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Result } from '../core/result.js';
import type { Options } from '../verbs/options.js';
import type { Search } from '../verbs/search.js';
import type { SearchVerb } from '../verbs/search-verb.js';
import type { OpenGpu } from './gpu.js';
import type { Checkpoint } from './node/checkpoint.js';
import type { Cluster } from './node/queue/cluster.js';
import { type AsyncOptions, COMMAND } from './options.js';
import { Saver } from './saver.js';
import { Scheduler } from './scheduler.js';
import { Start } from './start.js';
import { runStepsInTurns } from './turns.js';

/** A search with all that it holds open: a checkpoint, a GPU, a queue. */
export class Session<Kind extends Search<unknown>> {
  search!: Kind;
  saver: Saver | undefined;
  private readonly options: Options & AsyncOptions;
  private checkpoint: Checkpoint | undefined;
  private cluster: Cluster | undefined;
  private gpu: OpenGpu | undefined;

  static async open<Kind extends Search<unknown>>(
    verb: SearchVerb<Kind>,
    tree: Tree<unknown>,
    options: Options & AsyncOptions,
  ): Promise<Session<Kind>> {
    const session = new Session<Kind>(options);
    try {
      await session.prepare(verb, tree);
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private constructor(options: Options & AsyncOptions) {
    this.options = options;
  }

  /** Runs to the end or a limit. A failure is thrown with the finished work saved, and attached as `partial`. */
  async finish(): Promise<Result<unknown>> {
    const { search, saver, cluster } = this;
    const scheduler = new Scheduler(search, this.options, cluster);
    const fail = (error: unknown): void => scheduler.fail(error);
    const timer = saver && setInterval(() => saver.save().catch(fail), saver.everyMs);
    this.gpu?.work(search.job, scheduler).catch(fail);
    cluster?.work(search, scheduler).catch(fail);
    try {
      const stoppedBy = await scheduler.finish().finally(() => {
        clearInterval(timer);
        return saver?.save();
      });
      return Object.assign(search.answer(stoppedBy), saver && { saved: saver.isSaved });
    } catch (error) {
      if (error instanceof SearchError)
        error.partial = Object.assign(search.answer('signal'), { stoppedBy: null });
      throw error;
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    this.checkpoint?.close();
    await this.gpu?.close();
    await this.cluster?.close();
  }

  private async prepare(verb: SearchVerb<Kind>, tree: Tree<unknown>): Promise<void> {
    const { options } = this;
    const start = new Start(verb, tree, options);
    this.checkpoint = options.checkpoint === undefined ? undefined : await openCheckpoint(options.checkpoint);
    const earlier = this.checkpoint?.earlier;
    const given = earlier?.position ?? options.resume;
    this.search = await runStepsInTurns(
      given ? start.from(given, earlier && options.checkpoint) : start.afresh(),
    );
    if (this.checkpoint) await runStepsInTurns(this.search.identify());
    this.checkpoint?.restore(this.search);
    if (earlier) options[COMMAND]?.onResume(earlier);

    const isAnswered = earlier?.finished && this.search.ending() === null;
    if (options.queue !== undefined && !isAnswered) {
      this.cluster = await openCluster(options.queue, this.search, (note) => this.search.note(note));
      if (this.cluster.earlier && !given)
        this.search = await runStepsInTurns(start.from(this.cluster.earlier, 'the queue'));
    }
    if (options.gpu && !isAnswered) await this.openGpu(options.gpu);
    this.saver = this.checkpoint && new Saver(this.checkpoint, this.search, options);
  }

  private async openGpu(tuning: Exclude<AsyncOptions['gpu'], false | undefined>): Promise<void> {
    const { search } = this;
    this.gpu = await (await import('./gpu.js')).openGpu(tuning);
    search.adapter = this.gpu.name;
    for (const note of this.gpu.notes) search.note(note);
  }
}
