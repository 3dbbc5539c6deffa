import type { Reply, Request } from './worker.js';

/** The build puts in worker.ts, bundled, so that the page is one file. */
declare const WORKER_SOURCE: string;

const WORKER_URL = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));

/** A Web Worker that does one thing at a time. A new request drops the one before. */
export class Engine {
  isBusy = false;
  private worker: Worker | undefined;
  /** A visitor's code may leave anything behind, so its worker is used only once. */
  private hasRunCode = false;

  ask(request: Exclude<Request, { kind: 'cancel' }>, onReply: (reply: Reply) => void): void {
    this.drop();
    this.isBusy = true;
    this.hasRunCode = request.setup.problem === 'code';
    const receive = (reply: Reply): void => {
      this.isBusy = reply.kind === 'start' || reply.kind === 'progress';
      onReply(reply);
    };
    this.worker ??= new Worker(WORKER_URL);
    this.worker.onmessage = ({ data }) => receive(data);
    this.worker.onerror = ({ message }) => receive({ kind: 'fault', fault: { message } });
    this.worker.postMessage(request);
  }

  /** A verb then answers with what it has so far. */
  cancel(): void {
    this.worker?.postMessage({ kind: 'cancel' } satisfies Request);
  }

  drop(): void {
    if (!(this.isBusy || this.hasRunCode) || !this.worker) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = undefined;
    this.isBusy = false;
  }
}
