import type { Steps } from '../../core/steps.js';
import type { Fact } from './facts.js';
import { ORIGINAL } from './kernel/codes.js';
import { factsIn, type Kernel } from './kernel.js';

const CLAUSES_BETWEEN_PAUSES = 10_000;

/** The kernel's clauses, given and learned. */
export class Clauses {
  private readonly kernel: Kernel;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  /** Their facts in all, and two more for each. */
  get size(): number {
    return this.kernel.clausesEnd();
  }

  get conflicts(): number {
    return this.kernel.conflictCount();
  }

  isFull(): boolean {
    return this.kernel.isFull() === 1;
  }

  /** Deletes the less useful half of the learned clauses, and what the root has settled. The trail must be empty, and at a fixed point. */
  *reduce(): Steps<void> {
    this.kernel.beginReduction();
    while (!this.kernel.reduce(CLAUSES_BETWEEN_PAUSES)) yield;
  }

  /** The clauses that the model itself gave. */
  *originals(): Generator<Fact[]> {
    for (const clause of this.from(0))
      if (this.kernel.clauseGlue(clause) === ORIGINAL) yield this.factsOf(clause);
  }

  /** Those of more than two facts that were learned since the last reduction, the most useful first. */
  newest(mostGlue: number): number[] {
    const { kernel } = this;
    const isWanted = (glue: number): boolean => glue !== ORIGINAL && glue <= mostGlue;
    return this.from(kernel.firstNewClause())
      .filter((clause) => isWanted(kernel.clauseGlue(clause)) && kernel.clauseSize(clause) > 2)
      .sort((a, b) => kernel.clauseWorth(b) - kernel.clauseWorth(a));
  }

  factsOf(clause: number): Fact[] {
    return factsIn(this.kernel, this.kernel.clauseFacts(clause));
  }

  /** Has the next reduction delete a learned clause, and returns its glue. */
  retire(clause: number): number {
    this.kernel.retire(clause);
    return this.kernel.clauseGlue(clause);
  }

  private from(first: number): number[] {
    const clauses: number[] = [];
    for (let clause = first, end = this.size; clause < end; clause = this.kernel.clauseAfter(clause))
      clauses.push(clause);
    return clauses;
  }
}
