import type { Key, Space } from './protocol.js';

/** A space that passes every call on to another. A feature overrides only the part that it changes. */
export class ForwardingSpace<Solution> implements Space<Solution> {
  // Callers ask whether a space has these, so each is present only if the inner space has it.
  cost: (() => number) | undefined;
  bound: (() => number) | undefined;
  key: (() => Key | undefined) | undefined;
  signature: (() => string) | undefined;
  allowPauses: (() => void) | undefined;
  protected readonly inner: Space<Solution>;

  constructor(inner: Space<Solution>) {
    this.inner = inner;
    this.cost = inner.cost?.bind(inner);
    this.bound = inner.bound?.bind(inner);
    this.key = inner.key?.bind(inner);
    this.signature = inner.signature?.bind(inner);
    this.allowPauses = inner.allowPauses?.bind(inner);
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

  reason(index: number): string | undefined {
    return this.inner.reason?.(index);
  }

  deadEnd(): string | undefined {
    return this.inner.deadEnd?.();
  }

  mark(index: number): readonly number[] {
    return this.inner.mark?.(index) ?? [];
  }

  label(index: number): string {
    return this.inner.label?.(index) ?? String(index);
  }
}
