import type { RunLater } from '../../../core/job.js';
import type { OpenGpu } from '../../gpu.js';
import type { Briefing } from '../messages.js';
import { rebuildJob } from '../rebuild-job.js';
import { Thread } from '../threads.js';

/** A thread is kept this long for its search's next slice. */
const IDLE_MS = 20_000;

/** A thread, or a lane of the GPU, that has built one search's job. */
export interface Hand {
  readonly run: RunLater<unknown>;
  stop(): void;
}

/** A worker's hands. Slices never run on its main thread, which must stay free to renew their locks. */
export class Crew {
  private readonly gpu: OpenGpu | undefined;
  private readonly idle = new Map<Hand, { search: string; timer: NodeJS.Timeout }>();
  private readonly mostIdle: number;
  /** By search. */
  private readonly lanes = new Map<string, number>();

  constructor(gpu: OpenGpu | undefined, slots: number) {
    this.gpu = gpu;
    this.mostIdle = 3 * slots;
  }

  async take(search: string, brief: () => Promise<Briefing>): Promise<Hand> {
    for (const [hand, rest] of this.idle) {
      if (rest.search !== search) continue;
      this.wake(hand);
      return hand;
    }
    const briefing = await brief();
    const lane = await this.openLane(search, briefing);
    if (lane) return lane;
    const thread = new Thread(briefing);
    await thread.ready.catch((error: Error): never => {
      thread.stop();
      throw error;
    });
    return { run: thread.run.bind(thread), stop: () => thread.stop() };
  }

  rest(search: string, hand: Hand): void {
    this.idle.set(hand, { search, timer: setTimeout(() => this.wake(hand).stop(), IDLE_MS).unref() });
    const [oldest] = this.idle.keys();
    if (this.idle.size > this.mostIdle) this.wake(oldest).stop();
  }

  close(): void {
    for (const hand of this.idle.keys()) this.wake(hand).stop();
  }

  private wake(hand: Hand): Hand {
    clearTimeout(this.idle.get(hand)?.timer);
    this.idle.delete(hand);
    return hand;
  }

  private async openLane(search: string, briefing: Briefing): Promise<Hand | undefined> {
    const { gpu, lanes } = this;
    if (!gpu || briefing.question.verb !== 'count') return undefined;
    const job = await rebuildJob(briefing);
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
