import type { Space } from './protocol.js';

/** A space that passes everything on to another. Features override the part that they change. */
export class Relay<Solution> implements Space<Solution> {
  protected readonly inner: Space<Solution>;

  constructor(inner: Space<Solution>) {
    this.inner = inner;
  }

  expand(exhaustive: boolean): number {
    return this.inner.expand(exhaustive);
  }

  enter(index: number): boolean {
    return this.inner.enter(index);
  }

  leave(): void {
    this.inner.leave();
  }

  solution(): Solution {
    return this.inner.solution();
  }

  label(index: number): string {
    return this.inner.label?.(index) ?? String(index);
  }
}
