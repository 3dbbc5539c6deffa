import { mixText } from './random.js';

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** Draws in which every value is exactly as likely as any other. The generator is xoshiro128** (Blackman and Vigna, 2021). */
export class FairRandom {
  private readonly state: Int32Array;

  constructor(seed: number) {
    this.state = Int32Array.from([1, 2, 3, 4], (lane) => mixText(lane, String(seed)));
  }

  /** A whole number below a bound of up to 2^32. One that is too large is drawn again, since a remainder would favor the small. */
  below(bound: number): number {
    if (bound <= 1) return 0;
    const spareBits = Math.clz32(bound - 1);
    for (;;) {
      const value = this.word() >>> spareBits;
      if (value < bound) return value;
    }
  }

  bigBelow(bound: bigint): bigint {
    const digits = bound.toString(16);
    const leading = digits.length % 8 || 8;
    for (;;) {
      let text = this.below(Number.parseInt(digits.slice(0, leading), 16) + 1).toString(16);
      for (let place = leading; place < digits.length; place += 8)
        text += this.word().toString(16).padStart(8, '0');
      const value = BigInt(`0x${text}`);
      if (value < bound) return value;
    }
  }

  private word(): number {
    const { state } = this;
    const word = Math.imul(rotate(Math.imul(state[1], 5), 7), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 11);
    return word >>> 0;
  }
}
