// All the searches on a thread share one slice of time between two turns of the event loop, however many they are.
import { runStepsFor, type Steps } from '../core/steps.js';

/** How long this thread searches before it lets timers, signals and input have their turn. */
export const LOCAL_SLICE_MS = 8;
/** A shorter share would mostly go into switching between searches. */
const LEAST_SHARE_MS = 1;

/** In the order that they came. */
const waiting: ((ms: number) => void)[] = [];
let isScheduled = false;
let sliceEnd = 0;

/** Browsers have no setImmediate, and slow down timers. In workerd, only a timer gives other timers their turn. */
function afterEvents(callback: () => void): void {
  if (globalThis.navigator?.userAgent === 'Cloudflare-Workers') {
    setTimeout(callback);
    return;
  }
  if (typeof setImmediate === 'function') {
    setImmediate(callback);
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    callback();
  };
  port2.postMessage(null);
}

function runSlice(): void {
  const share = Math.max(LOCAL_SLICE_MS / waiting.length, LEAST_SHARE_MS);
  sliceEnd = performance.now() + LOCAL_SLICE_MS;
  do waiting.shift()?.(share);
  while (waiting.length > 0 && performance.now() < sliceEnd);
  isScheduled = waiting.length > 0;
  if (isScheduled) afterEvents(runSlice);
}

/** Does some work when its turn comes. The work is told how many milliseconds it may take. */
export function inTurn<Value>(work: (ms: number) => Value): Promise<Value> {
  return new Promise((resolve, reject) => {
    waiting.push((ms) => {
      try {
        resolve(work(ms));
      } catch (error) {
        reject(error);
      }
    });
    if (!isScheduled) afterEvents(runSlice);
    isScheduled = true;
  });
}

/** For a loop that awaits this often: a promise only once the thread's slice is used up. */
export const turnIfDue = (): Promise<void> | undefined =>
  performance.now() < sliceEnd ? undefined : inTurn(() => {});

/** Runs a computation to its end without holding up the event loop. */
export async function runStepsInTurns<Value>(steps: Steps<Value>): Promise<Value> {
  for (;;) {
    const step = await inTurn((ms) => runStepsFor(steps, ms));
    if (step.done) return step.value;
  }
}
