import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** One list comes before another of its length, or equals it unless the order is strict. */
export class Lexicographic extends Propagator {
  private readonly first: readonly number[];
  private readonly second: readonly number[];
  private readonly isStrict: boolean;

  constructor(first: readonly number[], second: readonly number[], isStrict: boolean) {
    super([...first, ...second], BOUNDS);
    this.first = first;
    this.second = second;
    this.isStrict = isStrict;
  }

  propagate(domains: Domains): boolean {
    const { first, second } = this;
    let place = 0;
    while (place < first.length && this.areEqual(domains, first[place], second[place])) place++;
    if (place === first.length) return !this.isStrict;
    const gap = this.canHoldFrom(domains, place + 1) ? 0 : 1;
    return (
      domains.setMax(first[place], domains.max(second[place]) - gap) &&
      domains.setMin(second[place], domains.min(first[place]) + gap)
    );
  }

  private areEqual(domains: Domains, x: number, y: number): boolean {
    return x === y || (domains.isFixed(x) && domains.isFixed(y) && domains.min(x) === domains.min(y));
  }

  private canHoldFrom(domains: Domains, start: number): boolean {
    for (let place = start; place < this.first.length; place++) {
      const lead = domains.max(this.second[place]) - domains.min(this.first[place]);
      if (lead !== 0) return lead > 0;
    }
    return !this.isStrict;
  }
}
