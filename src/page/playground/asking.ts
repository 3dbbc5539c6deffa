import type { Answer } from '../answers/answer.js';
import type { Verb } from '../answers/ask.js';
import { showAnswer } from '../answers/card.js';
import { byId, setText } from '../dom.js';
import { Engine } from './engine.js';
import type { Inquiry, Reply } from './worker.js';

/** A worker that has not answered a cancel by then is stuck in the visitor's code. */
const CANCEL_MS = 700;
const VERBS: readonly Verb[] = ['count', 'find', 'best', 'sample', 'explain'];

/** A button for each verb, which is its cancel button while it runs. */
export class Asking {
  private readonly engine = new Engine();
  private readonly buttons = VERBS.map((verb) => {
    const button = byId<HTMLButtonElement>(verb);
    return { verb, button, text: button.textContent };
  });
  private readonly device = byId<HTMLSelectElement>('device');
  private readonly onChange: () => void;
  private inquiry: Inquiry = { setup: {}, isGraphNew: false };
  private running: Verb | undefined;
  private shown: Answer | undefined;
  private hasGpu = false;
  private canceling: ReturnType<typeof setTimeout> | undefined;

  /** It calls back whenever a verb starts or ends. */
  constructor(onChange: () => void) {
    this.onChange = onChange;
    // The second click of a double click would cancel what the first began.
    for (const { verb, button } of this.buttons)
      button.onclick = ({ detail }) =>
        detail < 2 && (this.running === verb ? this.cancel() : this.start(verb));
    void navigator.gpu?.requestAdapter().then((adapter) => {
      this.hasGpu = adapter !== null;
      if (adapter && !adapter.info.isFallbackAdapter) this.device.value = 'gpu';
      this.offerDevices();
    });
  }

  get isBusy(): boolean {
    return this.engine.isBusy;
  }

  /** An answer must never stand beside another problem than its own. */
  reset(inquiry: Inquiry, mayRun: boolean): void {
    const card = byId('answer-card');
    const stopped = this.running === 'count' ? 'count' : 'search';
    const summary = this.isBusy ? `The ${stopped} was stopped, because the problem changed.` : '';
    // A board that is being clicked must not move, so the card keeps its room.
    const keepsRoom =
      ['queens', 'paths'].includes(inquiry.setup.problem) &&
      inquiry.setup.problem === this.inquiry.setup.problem;
    card.style.minHeight = keepsRoom ? `${card.offsetHeight}px` : '';
    card.hidden ||= !keepsRoom && summary === '';
    this.inquiry = inquiry;
    for (const { button } of this.buttons) button.disabled = !mayRun;
    this.engine.drop();
    this.offerDevices();
    this.show({ summary });
  }

  /** With no verb, it gives a first answer: the best solution that a short search finds, or any. */
  start(verb?: Verb): void {
    const gpu = !this.device.hidden && this.device.value === 'gpu';
    const card = byId('answer-card');
    this.engine.ask({ kind: 'ask', ...this.inquiry, verb, gpu }, (reply) => this.receive(reply, verb));
    this.running = verb;
    card.style.minHeight = '';
    card.hidden = false;
    this.show({ summary: 'Searching…' });
  }

  cancel(): void {
    this.engine.cancel();
    this.canceling ??= setTimeout(() => {
      this.engine.drop();
      this.show({ ...this.shown, summary: 'Canceled, with no answer that is known to be whole.' });
    }, CANCEL_MS);
  }

  private offerDevices(): void {
    this.device.hidden = !this.hasGpu || this.inquiry.setup.problem !== 'queens';
  }

  /** The recording tells of a fault too, and does so beside its cause. */
  private receive(reply: Reply, asked: Verb | undefined): void {
    if (reply.kind === 'start') this.running = reply.verb;
    if (reply.kind === 'fault' && !asked) byId('answer-card').hidden = true;
    if (reply.kind === 'fault') this.show({ summary: reply.fault.message });
    else if (reply.kind === 'progress') this.show(reply.answer, reply.share);
    else this.show(reply.kind === 'answer' ? reply.answer : (this.shown as Answer));
  }

  private show(answer: Answer, share?: number): void {
    const { isBusy } = this;
    if (!isBusy) {
      clearTimeout(this.canceling);
      this.canceling = this.running = undefined;
    }
    for (const { verb, button, text } of this.buttons)
      setText(button, verb === this.running ? 'Cancel' : text);
    Object.assign(byId('progress'), { hidden: !isBusy || share === undefined, value: share ?? 0 });
    byId('answer').ariaBusy = String(isBusy);
    this.shown = answer;
    showAnswer(answer);
    this.onChange();
  }
}
