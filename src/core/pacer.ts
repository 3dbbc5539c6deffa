/** How many steps to take at a time when no clock need be watched. */
export const UNTIMED_STEPS = 100_000;

const MOST_STEPS = 512;
const MS_BETWEEN_LOOKS = 0.005;

/**
 * Timers cannot fire inside a synchronous loop, and reading the clock costs several steps. A pacer
 * looks every few microseconds, or after each step if steps are slow.
 */
export class Pacer {
  private readonly deadline: number;
  private lastLook: number;
  private stride = 1;
  private nextLook: number | undefined;

  constructor(ms: number) {
    this.lastLook = ms === Infinity ? 0 : performance.now();
    this.deadline = this.lastLook + ms;
  }

  isOverdue(): boolean {
    return performance.now() >= this.deadline;
  }

  /** How many more steps may be taken before asking again. Zero when time is up, but never at the first call. */
  allowance(stepsSoFar: number): number {
    if (this.deadline === Infinity) return UNTIMED_STEPS;
    this.nextLook ??= stepsSoFar + 1;
    if (stepsSoFar < this.nextLook) return this.nextLook - stepsSoFar;
    const now = performance.now();
    if (now >= this.deadline) return 0;
    const fitting = Math.ceil((this.stride * MS_BETWEEN_LOOKS) / (now - this.lastLook));
    this.stride = Math.min(fitting, 2 * this.stride, MOST_STEPS);
    this.lastLook = now;
    this.nextLook = stepsSoFar + this.stride;
    return this.stride;
  }
}
