import { type Gauge, NO_RESULT } from './gauges.js';

interface Use {
  readonly gauge: Gauge;
  readonly coefficient: number;
}

/** A value for every variable, with the derived ones and the violations kept up to date. */
export class Assignment {
  readonly values: Float64Array;
  readonly violated: Gauge[] = [];
  /** The gauge that each derived variable takes its value from. */
  readonly sources: (Gauge | undefined)[];
  /** Roughly how many numbers have been read so far. */
  work = 0;
  readonly uses: Use[][];
  private readonly stale: Gauge[] = [];
  private staleCount = 0;

  constructor(gauges: readonly Gauge[], values: Float64Array) {
    this.values = values;
    this.uses = Array.from(values, () => []);
    this.sources = Array.from(values, () => undefined);
    for (const gauge of gauges) {
      for (const [place, variable] of gauge.inputs.entries()) {
        const coefficient = gauge.coefficients?.[place] ?? 0;
        this.uses[variable].push({ gauge, coefficient });
        gauge.total += coefficient * values[variable] + Number(values[variable] === gauge.counted);
      }
      if (gauge.result !== NO_RESULT) this.sources[gauge.result] = gauge;
      this.markStale(gauge);
    }
    this.settle();
  }

  /** Returns by how much the weighted violations grew. */
  set(variable: number, value: number): number {
    this.change(variable, value);
    return this.settle();
  }

  setBoth(variable: number, value: number, other: number, otherValue: number): number {
    this.change(other, otherValue);
    return this.set(variable, value);
  }

  reread(gauge: Gauge): void {
    this.markStale(gauge);
    this.settle();
  }

  private markStale(gauge: Gauge): void {
    if (gauge.isStale) return;
    gauge.isStale = true;
    this.stale[this.staleCount++] = gauge;
  }

  private settle(): number {
    let growth = 0;
    for (let next = 0; next < this.staleCount; next++) {
      const gauge = this.stale[next];
      const reading = gauge.read(this.values, gauge.total);
      gauge.isStale = false;
      this.work += gauge.isTotaled ? 1 : gauge.inputs.length;
      if (gauge.result !== NO_RESULT) this.change(gauge.result, reading);
      else if (reading !== gauge.violation) {
        growth += gauge.weight * (reading - gauge.violation);
        this.record(gauge, reading);
      }
    }
    this.staleCount = 0;
    return growth;
  }

  private change(variable: number, value: number): void {
    const old = this.values[variable];
    if (value === old) return;
    this.values[variable] = value;
    for (const { gauge, coefficient } of this.uses[variable]) {
      const step =
        coefficient * (value - old) + Number(value === gauge.counted) - Number(old === gauge.counted);
      gauge.total += step;
      if (step !== 0 || !gauge.isTotaled) this.markStale(gauge);
    }
  }

  private record(gauge: Gauge, violation: number): void {
    const { violated } = this;
    if (gauge.violation === 0) gauge.place = violated.push(gauge) - 1;
    else if (violation === 0) {
      const last = violated.pop() as Gauge;
      last.place = gauge.place;
      if (last !== gauge) violated[last.place] = last;
    }
    gauge.violation = violation;
  }
}
