// A sweep makes a problem's choices in a fixed order, and merges the partial solutions that have the same future. Its
// state is the frontier: a few bytes for the vertices that have both past and future steps, each of which holds a slot.
import type { Question } from '../core/question.js';

/** Sets of slots are the bits of one word. */
export const MOST_SLOTS = 32;
export const STEP_WORDS = 8;
/** No machine could sweep an order that costs more. */
export const MOST_ORDER_COST = 1e15;
/** A larger graph is always walked, since its counts and its points would be too long to work with. */
export const MOST_SWEPT_ARCS = 400_000;

/** The steps of a sweep, which depend on nothing but the problem. */
export interface SweepPlan {
  /** The function of kernel.as.ts that selects the kind of state, and its arguments after the key's size. */
  readonly state: readonly [name: 'sweepCycles' | 'sweepColorings', ...settings: number[]];
  /** The first state's key. Its length is a multiple of 16. */
  readonly root: Uint8Array;
  readonly steps: readonly SweepStep[];
}

export interface SweepStep {
  readonly choices: number;
  /** What the kernel reads, after the number of choices. */
  readonly words: readonly number[];
  /** The slots that are in use before it, and those that it may change, as bits. */
  readonly used: number;
  readonly touched: number;
  /** The most by which it can multiply the sum of all counts. */
  readonly growth: number;
  /** Set if no state has more than one child, by one way. Equal children are then left for a later step to merge. */
  readonly isForced?: boolean;
  /** Roughly how many states there are before it. */
  readonly states: number;
}

/** Splitting multiplies the time, so a sweep gets as much memory as Node itself starts with, whatever the limit. */
export const memoryFor = ({ memoMegabytes }: Question): number => Math.max(32, memoMegabytes);

export const keyOf = (bytes: number): Uint8Array => new Uint8Array(16 * Math.ceil(bytes / 16));

/** Lends each vertex the lowest slot that is free. */
export class Slots {
  /** As bits. */
  used = 0;
  /** How many were ever needed. Past `MOST_SLOTS`, they are no longer distinct. */
  width = 0;
  private readonly slots: Int8Array;

  constructor(vertices: number) {
    this.slots = new Int8Array(vertices).fill(-1);
  }

  /** Gives the vertex a slot if it has had none. */
  of(vertex: number): number {
    if (this.slots[vertex] < 0) {
      const lowest = ~this.used & (this.used + 1);
      this.slots[vertex] = lowest === 0 ? MOST_SLOTS : 31 - Math.clz32(lowest);
      this.width = Math.max(this.width, this.slots[vertex] + 1);
      this.used |= lowest;
    }
    return this.slots[vertex];
  }

  has(vertex: number): boolean {
    return this.slots[vertex] >= 0;
  }

  free(vertex: number): void {
    this.used &= ~(1 << this.slots[vertex]);
  }
}
