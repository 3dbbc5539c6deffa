import { InputError } from './errors.js';

/** Reading the clock so often takes longer than the coarsest browser needs for one tick. */
const MOST_READS = 4_000_000;

/** Taken now, so that a test's fake timers, which come later, are not mistaken for a clock that stands still. */
const readClock = /* @__PURE__ */ performance.now.bind(performance);
let isRunning: boolean | undefined;

/** On Cloudflare's servers the clock stands still while code runs, so whatever waits for it would never end. */
export function requireRunningClock(need: string, remedy = 'maxNodes'): void {
  if (isRunning === undefined) {
    const start = readClock();
    for (let reads = 0; reads < MOST_READS && readClock() === start; reads++);
    isRunning = readClock() !== start;
  }
  if (!isRunning)
    throw new InputError(
      `${need} cannot end a search here, since the clock stands still during one: give ${remedy}`,
    );
}
