/** A figure and its uncertainty. */
export interface Approximation {
  readonly mean: number;
  /** The truth is usually within twice this of the mean. Zero for an exact figure. */
  readonly standardError: number;
}

/** Averages samples of 0 or more. Sums are kept relative to the largest, since squares would overflow. */
export class Average {
  samples = 0;
  private largest = 0;
  private sum = 0;
  private sumOfSquares = 0;

  add(sample: number): void {
    this.samples++;
    if (sample === 0 || this.largest === Infinity) return;
    if (sample > this.largest) {
      const shrink = this.largest / sample;
      this.sum = this.sum * shrink + 1;
      this.sumOfSquares = this.sumOfSquares * shrink ** 2 + 1;
      this.largest = sample;
    } else {
      this.sum += sample / this.largest;
      this.sumOfSquares += (sample / this.largest) ** 2;
    }
  }

  /** How many samples of the largest size would make the same sum. Few means that it rests on luck. */
  get support(): number {
    return this.sum;
  }

  get approximation(): Approximation {
    const { samples, largest, sum } = this;
    if (samples === 0) return { mean: Number.NaN, standardError: Infinity };
    const mean = sum / samples;
    const variance = samples > 1 ? Math.max(0, this.sumOfSquares - sum * mean) / (samples - 1) : 1;
    return { mean: mean * largest, standardError: Math.sqrt(variance / samples) * largest };
  }
}
