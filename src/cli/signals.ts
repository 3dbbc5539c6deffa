import { Worker } from 'node:worker_threads';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export type Signal = (typeof SIGNALS)[number];

const BEAT_MS = 100;
const STUCK_MS = 500;

/** The inspector is the one way to run code on a thread that is busy. */
const WATCHDOG = `
  const { workerData: beats } = process.getBuiltinModule('node:worker_threads');
  for (;;) {
    const seen = Atomics.load(beats, 0);
    if (Atomics.wait(beats, 0, seen, ${STUCK_MS}) !== 'timed-out') continue;
    const session = new (process.getBuiltinModule('node:inspector').Session)();
    session.connectToMainThread();
    session.post('Runtime.evaluate', { expression: "process.emit('stuck')" });
    session.disconnect();
    Atomics.wait(beats, 0, seen);
  }`;

/**
 * A handler cannot run while a user's callback loops, and the signal would be lost. So where there are
 * such callbacks, the handlers stand aside for as long as this thread is stuck, and a signal ends the process.
 */
export function onSignal(handle: (signal: Signal) => void, mayGetStuck: boolean): void {
  const listen = (): void => {
    for (const signal of SIGNALS)
      if (!process.listeners(signal).includes(handle as () => void)) process.on(signal, handle);
  };
  listen();
  if (!mayGetStuck) return;

  const beats = new Int32Array(new SharedArrayBuffer(4));
  process.on('stuck', () => {
    for (const signal of SIGNALS) process.off(signal, handle);
  });
  setInterval(() => {
    listen();
    Atomics.add(beats, 0, 1);
    Atomics.notify(beats, 0);
  }, BEAT_MS).unref();
  new Worker(WATCHDOG, { eval: true, workerData: beats }).unref();
}
