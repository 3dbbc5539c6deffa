import { formatDuration } from '../../core/words.js';
import { byId, counted, digits, setText } from '../dom.js';
import { Engine } from './engine.js';
import type { Setup } from './subject.js';
import type { Reply } from './worker.js';

/** A worker that has not answered a cancel by then is stuck in the visitor's code. */
const CANCEL_MS = 700;

const duration = (ms: number): string => (ms < 1 ? 'under 1 ms' : formatDuration(ms));

/** Queens are counted in the fastest way, whichever strategy is being watched. */
function describe(reply: Reply, { problem, strategy }: Setup): string {
  if (reply.kind === 'progress') {
    const { solutions, remainingMs } = reply.progress;
    return `${digits(solutions)} so far${remainingMs === null ? '' : `, about ${duration(Math.max(1000, remainingMs))} left`}`;
  }
  if (reply.kind !== 'count') return reply.fault?.message ?? '';
  const solutions = counted(reply.value, 'solution');
  if (!reply.complete) return `Canceled, so this is partial: at least ${solutions}`;
  const method =
    problem === 'queens' ? `, by the fastest counter and not by ${strategy.replace('-', ' ')}` : '';
  return `${solutions}, in ${duration(reply.ms)}${reply.adapter ? ` on ${reply.adapter}` : ''}${method}`;
}

/** The count button, which is the cancel button while it counts. */
export class Counting {
  private readonly engine = new Engine();
  private readonly button = byId<HTMLButtonElement>('count');
  private readonly device = byId<HTMLSelectElement>('device');
  private setup: Setup = {};
  private hasGpu = false;
  private soFar = 0n;
  private canceling: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    // The second click of a double click would cancel what the first began.
    this.button.onclick = ({ detail }) => detail < 2 && (this.engine.isBusy ? this.cancel() : this.start());
    void navigator.gpu?.requestAdapter().then((adapter) => {
      this.hasGpu = adapter !== null;
      if (adapter && !adapter.info.isFallbackAdapter) this.device.value = 'gpu';
      this.offerDevices();
    });
  }

  /** An answer must never stand beside another problem than its own. */
  reset(setup: Setup, mayRun: boolean): void {
    const wasCounting = this.engine.isBusy;
    this.setup = setup;
    this.button.disabled = !mayRun;
    this.engine.drop();
    this.offerDevices();
    this.show(wasCounting ? 'The count was stopped, because the problem changed.' : '');
  }

  private offerDevices(): void {
    this.device.hidden = !this.hasGpu || this.setup.problem !== 'queens';
  }

  private start(): void {
    const gpu = !this.device.hidden && this.device.value === 'gpu';
    this.soFar = 0n;
    this.engine.ask({ kind: 'count', setup: this.setup, gpu }, (reply) => this.receive(reply));
    this.show('');
  }

  private cancel(): void {
    this.engine.cancel();
    this.canceling ??= setTimeout(() => {
      this.engine.drop();
      this.receive({ kind: 'count', value: this.soFar, complete: false, ms: 0 });
    }, CANCEL_MS);
  }

  private receive(reply: Reply): void {
    if (reply.kind === 'progress') this.soFar = reply.progress.solutions;
    this.show(describe(reply, this.setup), reply.kind === 'progress' ? reply.progress.share : 0);
  }

  private show(answer: string, share = 0): void {
    const { isBusy } = this.engine;
    if (!isBusy) {
      clearTimeout(this.canceling);
      this.canceling = undefined;
    }
    setText(this.button, isBusy ? 'Cancel' : 'Count all');
    Object.assign(byId('progress'), { hidden: !isBusy, value: share });
    byId('answer').ariaBusy = String(isBusy);
    setText(byId('answer'), answer);
  }
}
