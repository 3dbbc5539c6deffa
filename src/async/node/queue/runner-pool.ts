import type { RunLater } from '../../../core/job.js';
import type { OpenGpu } from '../../gpu.js';
import type { JobSpec } from '../messages.js';
import { rebuildJob } from '../rebuild-job.js';
import { Thread } from '../threads.js';

/** A thread is kept this long for its search's next slice. */
const IDLE_MS = 20_000;

/** A thread, or a lane of the GPU, that has built one search's job. */
export interface PooledRunner {
  readonly run: RunLater<unknown>;
  stop(): void;
}

/** A worker's threads and GPU lanes. Slices never run on its main thread, which must stay free to renew their locks. */
export class RunnerPool {
  private readonly gpu: OpenGpu | undefined;
  private readonly idle = new Map<PooledRunner, { search: string; timer: NodeJS.Timeout }>();
  private readonly mostIdle: number;
  /** By search. */
  private readonly lanes = new Map<string, number>();

  constructor(gpu: OpenGpu | undefined, slots: number) {
    this.gpu = gpu;
    this.mostIdle = 3 * slots;
  }

  async take(search: string, readSpec: () => Promise<JobSpec>): Promise<PooledRunner> {
    for (const [runner, rest] of this.idle) {
      if (rest.search !== search) continue;
      this.wake(runner);
      return runner;
    }
    const spec = await readSpec();
    const lane = await this.openLane(search, spec);
    if (lane) return lane;
    const thread = new Thread(spec);
    await thread.ready.catch((error: Error): never => {
      thread.stop();
      throw error;
    });
    return { run: thread.run.bind(thread), stop: () => thread.stop() };
  }

  rest(search: string, runner: PooledRunner): void {
    this.idle.set(runner, { search, timer: setTimeout(() => this.wake(runner).stop(), IDLE_MS).unref() });
    const [oldest] = this.idle.keys();
    if (this.idle.size > this.mostIdle) this.wake(oldest).stop();
  }

  close(): void {
    for (const runner of this.idle.keys()) this.wake(runner).stop();
  }

  private wake(runner: PooledRunner): PooledRunner {
    clearTimeout(this.idle.get(runner)?.timer);
    this.idle.delete(runner);
    return runner;
  }

  private async openLane(search: string, spec: JobSpec): Promise<PooledRunner | undefined> {
    const { gpu, lanes } = this;
    if (!gpu || spec.question.verb !== 'count') return undefined;
    const job = await rebuildJob(spec);
    const addLanes = (change: number): unknown => {
      const count = (lanes.get(search) ?? 0) + change;
      return count > 0 ? lanes.set(search, count) : lanes.delete(search);
    };
    if (!job.onGpu || (lanes.get(search) ?? 0) >= gpu.tuning.inFlight) return undefined;
    addLanes(1);
    const buffers: GPUBuffer[] = [];
    return {
      run: await job.onGpu({ ...gpu, onBuffer: (buffer: GPUBuffer): unknown => buffers.push(buffer) }),
      stop(): void {
        addLanes(-1);
        for (const buffer of buffers) buffer.destroy();
      },
    };
  }
}
