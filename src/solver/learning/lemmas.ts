import type { Fact } from './facts.js';
import type { Store } from './store.js';

/** Numbers that wait to be sent or taken in. More are dropped, which only loses a little help. */
const MOST_WAITING = 400_000;

/**
 * The short clauses that threads send each other, as a flat list: each is its glue, its size, and its views and bounds.
 * All threads compile the model alike, so they mean the same by the variables that they had at the start.
 */
export class Lemmas {
  private outgoing: number[] = [];
  private incoming: number[] = [];
  private readonly store: Store;
  private readonly sharedViews: number;

  constructor(store: Store) {
    this.store = store;
    this.sharedViews = 2 * store.trail.variables;
    store.reportLearned(store.parameters.mostSharedGlue, (facts, glue) => this.note(facts, glue));
  }

  send(): number[] {
    const { outgoing } = this;
    this.outgoing = [];
    return outgoing;
  }

  receive(lemmas: readonly number[]): void {
    if (this.incoming.length < MOST_WAITING) this.incoming = this.incoming.concat(lemmas);
  }

  get hasIncoming(): boolean {
    return this.incoming.length > 0;
  }

  /** At the root. */
  takeIn(): void {
    const { incoming } = this;
    for (let place = 0; place < incoming.length; place += 2 + 2 * incoming[place + 1]) {
      const facts = Array.from(
        { length: incoming[place + 1] },
        (_, fact): Fact => [incoming[place + 2 * fact + 2], incoming[place + 2 * fact + 3]],
      );
      this.store.addClause(facts, incoming[place] + 1);
    }
    this.incoming = [];
  }

  private note(facts: readonly Fact[], glue: number): void {
    if (facts.length > this.store.parameters.mostSharedFacts || this.outgoing.length > MOST_WAITING) return;
    if (facts.every(([view]) => view < this.sharedViews))
      this.outgoing.push(glue, facts.length, ...facts.flat());
  }
}
