import { byId, counted, digits, setText } from '../dom.js';
import { Engine } from './engine.js';
import type { Setup } from './setup.js';
import type { Reply } from './worker.js';

const seconds = (ms: number): string => `${digits(Number((ms / 1000).toPrecision(2)))} s`;

function describe(reply: Reply): string {
  if (reply.kind === 'progress') {
    const { solutions, remainingMs } = reply.progress;
    return `${digits(solutions)} so far${remainingMs === null ? '' : `, about ${seconds(remainingMs)} left`}`;
  }
  if (reply.kind !== 'count') return reply.kind === 'fault' ? reply.message : '';
  const solutions = counted(reply.value, 'solution');
  if (!reply.complete) return `Canceled, so this is partial: at least ${solutions}`;
  return `${solutions}, in ${seconds(reply.ms)}${reply.adapter ? ` on ${reply.adapter}` : ''}`;
}

/** The count button, which is the cancel button while it counts. */
export class Counting {
  private readonly engine = new Engine();
  private readonly device = byId<HTMLSelectElement>('device');
  private setup: Setup = {};
  private hasGpu = false;

  constructor() {
    byId('count').onclick = () => (this.engine.isBusy ? this.engine.cancel() : this.start());
    void navigator.gpu?.requestAdapter().then((adapter) => {
      this.hasGpu = adapter !== null;
      if (adapter && !adapter.info.isFallbackAdapter) this.device.value = 'gpu';
      this.offerDevices();
    });
  }

  /** An answer must never stand beside another problem than its own. */
  reset(setup: Setup): void {
    this.setup = setup;
    this.engine.drop();
    this.offerDevices();
    this.show(undefined);
  }

  private offerDevices(): void {
    this.device.hidden = !this.hasGpu || this.setup.problem !== 'queens';
  }

  private start(): void {
    const gpu = !this.device.hidden && this.device.value === 'gpu';
    this.engine.ask({ kind: 'count', setup: this.setup, gpu }, (reply) => this.show(reply));
    this.show(undefined);
  }

  private show(reply: Reply | undefined): void {
    const { isBusy } = this.engine;
    setText(byId('count'), isBusy ? 'Cancel' : 'Count all');
    Object.assign(byId('progress'), {
      hidden: !isBusy,
      value: reply?.kind === 'progress' ? reply.progress.share : 0,
    });
    byId('answer').ariaBusy = String(isBusy);
    setText(byId('answer'), reply ? describe(reply) : '');
  }
}
