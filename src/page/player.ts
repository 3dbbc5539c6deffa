import { clamp } from './clamp.js';
import { byId } from './dom.js';

/** A frame that comes later than this, as in a hidden tab, moves no further. */
const MOST_FRAME_MS = 100;

/** Keeps the time, and runs it forward at the chosen speed. */
export class Player {
  time = 0;
  private end = 0;
  private frame: number | undefined;
  private readonly onChange: () => void;

  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  get isPlaying(): boolean {
    return this.frame !== undefined;
  }

  load(end: number): void {
    this.end = end;
    this.goTo(0);
  }

  /** Pauses too. */
  goTo(time: number): void {
    cancelAnimationFrame(this.frame ?? 0);
    this.frame = undefined;
    this.time = clamp(time, 0, this.end);
    this.onChange();
  }

  toggle(): void {
    if (this.isPlaying) {
      this.goTo(this.time);
      return;
    }
    let [exact, last] = [this.time === this.end ? 0 : this.time + 1, performance.now()];
    const advance = (): void => {
      const now = performance.now();
      exact += (Math.min(now - last, MOST_FRAME_MS) * Number(byId<HTMLSelectElement>('speed').value)) / 1000;
      last = now;
      if (exact >= this.end) {
        this.goTo(this.end);
        return;
      }
      this.frame = requestAnimationFrame(advance);
      if (Math.floor(exact) === this.time) return;
      this.time = Math.floor(exact);
      this.onChange();
    };
    advance();
  }
}
