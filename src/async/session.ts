import { openCheckpoint, openCluster } from '#node';
import { InputError, SearchError } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Verb } from '../core/question.js';
import type { Result, StopReason } from '../core/result.js';
import type { BestOptions } from '../verbs/options.js';
import type { Search } from '../verbs/search.js';
import type { OpenGpu } from './gpu.js';
import type { Checkpoint } from './node/checkpoint.js';
import type { Cluster } from './node/queue/cluster.js';
import { type AsyncOptions, COMMAND, readAsyncQuestion } from './options.js';
import { Saver } from './saver.js';
import { Scheduler } from './scheduler.js';
import { Start } from './start.js';

export type SessionOptions<Solution> = BestOptions<Solution> & AsyncOptions;

/** A search with all that it holds open: a checkpoint, a GPU, a queue. */
export class Session<Solution> {
  search!: Search<Solution>;
  saver: Saver | undefined;
  private readonly options: SessionOptions<Solution>;
  private checkpoint: Checkpoint | undefined;
  private cluster: Cluster | undefined;
  private gpu: OpenGpu | undefined;

  static async open<Solution>(
    verb: Verb,
    tree: Tree<Solution>,
    options: SessionOptions<Solution>,
  ): Promise<Session<Solution>> {
    const session = new Session(options);
    try {
      await session.prepare(verb, tree);
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private constructor(options: SessionOptions<Solution>) {
    this.options = options;
  }

  /** Runs to the end or a limit. A failure is thrown with the finished work saved, and attached as `partial`. */
  async finish<Answer extends Result<unknown>>(
    report: (stoppedBy: StopReason | null) => Answer,
  ): Promise<Answer> {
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
      return Object.assign(report(stoppedBy), saver && { saved: saver.isSaved });
    } catch (error) {
      if (error instanceof SearchError) error.partial = Object.assign(report('signal'), { stoppedBy: null });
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

  private async prepare(verb: Verb, tree: Tree<Solution>): Promise<void> {
    const { options } = this;
    const start = new Start(
      tree,
      { ...readAsyncQuestion(verb, tree, options), insists: Boolean(options.gpu) },
      options,
    );
    this.checkpoint = options.checkpoint === undefined ? undefined : await openCheckpoint(options.checkpoint);
    const earlier = this.checkpoint?.earlier;
    const given = earlier?.position ?? options.resume;
    this.search = given ? start.from(given, earlier && options.checkpoint) : start.afresh();
    this.checkpoint?.restore(this.search);
    if (earlier) options[COMMAND]?.onResume(earlier);

    const isAnswered = earlier?.finished && this.search.ending() === null;
    if (options.queue !== undefined && !isAnswered) {
      this.cluster = await openCluster(options.queue, this.search, (note) => this.search.note(note));
      if (this.cluster.earlier && !given) this.search = start.from(this.cluster.earlier, 'the queue');
    }
    if (options.gpu && !isAnswered) await this.openGpu(options.gpu);
    this.saver = this.checkpoint && new Saver(this.checkpoint, this.search, options);
  }

  private async openGpu(tuning: Exclude<AsyncOptions['gpu'], false | undefined>): Promise<void> {
    const { search } = this;
    if (!search.job.onGpu)
      throw new InputError(
        'the GPU only counts queens, on boards up to 28 wide, without maxNodes or a strategy',
      );
    this.gpu = await (await import('./gpu.js')).openGpu(tuning);
    search.adapter = this.gpu.name;
    for (const note of this.gpu.notes) search.note(note);
  }
}
