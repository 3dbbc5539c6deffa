import { show, showPath } from '../../core/errors.js';
import type { Goal, Key } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/score.js';

/** A flaw in a definition. */
export interface Mistake {
  /** The part of the definition to mend. */
  readonly kind: 'start' | 'choices' | 'allows' | 'undo' | 'solution' | 'bound' | 'key' | 'spent';
  readonly message: string;
  /** The choices that show it. */
  readonly path: unknown[];
}

/** The least favorable bound on the way to a node, as a score, and the depth where it was given. */
export interface Claim {
  readonly score: number;
  readonly depth: number;
}

/** What lies below a node that has a key. */
export interface Future {
  readonly solutions: number;
  /** The least and the sum of what their scores add to the node's `spent`. They are NaN without that. */
  readonly least: number;
  readonly sum: number;
}

const differ = (a: number, b: number): boolean =>
  Math.abs(a - b) > 1e-9 * Math.max(1, Math.abs(a), Math.abs(b));

export const stronger = (above: Claim | undefined, here: Claim): Claim =>
  above && above.score >= here.score ? above : here;

/** What the rounds of one check share. It keeps the first mistake of each kind. */
export class Findings {
  readonly mistakes: Mistake[] = [];
  readonly subtrees: Map<unknown, Future & { path: string }> = new Map();
  readonly goal: Goal | undefined;

  constructor(goal: Goal | undefined) {
    this.goal = goal;
  }

  add(kind: Mistake['kind'], path: unknown[], fault: string): void {
    if (this.mistakes.some((mistake) => mistake.kind === kind)) return;
    this.mistakes.push({ kind, message: `${kind}: at ${showPath(path)}, ${fault}`, path });
  }

  /** Once the tree itself cannot be trusted, further reports would be noise. */
  get isHopeless(): boolean {
    return this.mistakes.some(({ kind }) => ['start', 'choices', 'allows', 'undo'].includes(kind));
  }

  checkFuture(key: Key, future: Future, path: unknown[]): void {
    const earlier = this.subtrees.get(key);
    if (!earlier) this.subtrees.set(key, { ...future, path: showPath(path) });
    else if (earlier.solutions !== future.solutions)
      this.add(
        'key',
        path,
        `${show(key)} has ${future.solutions} solutions below it, but the same key at ${earlier.path} has ${earlier.solutions}`,
      );
    else if (differ(earlier.least, future.least) || differ(earlier.sum, future.sum)) {
      const [here, there] = [future, earlier].map(({ least }) => scoreOf(least, this.goal));
      const how = differ(here, there) ? `the best adds ${here} here and ${there}` : 'they add other amounts';
      this.add(
        'spent',
        path,
        `the solutions below ${show(key)} must add the same to spent wherever it is met, but ${how} at ${earlier.path}`,
      );
    }
  }

  /** Compares the solution where a space stands with the bounds on the way there. */
  checkClaim({ score, depth }: Claim, space: { cost(): number; path(): unknown[] }): void {
    const cost = space.cost();
    const excess = score - scoreOf(cost, this.goal);
    if (!(excess > 0) || (excess <= 1e-9 * Math.abs(cost) && Number.isFinite(excess))) return;
    const path = space.path();
    const fault = `it is ${scoreOf(score, this.goal)}, which could cut off the solution ${showPath(path)} of cost ${cost}`;
    this.add('bound', path.slice(0, depth), fault);
  }
}
