// A key that comes again on the path may mean a cycle, but it may also repeat along a chain of forced moves that ends. So the
// moves in between are made again and again, to see whether they keep leading back.
import type { Key, Space } from '../core/protocol.js';

/** The steps that a cycle must last: if some node on it has several children, and if none has. */
const [BRANCHING_STEPS, FORCED_STEPS] = [20_000, 1_000_000];
/** After so many cycles of one of those kinds, and no chain, the rest of that kind are taken on trust. */
const TRUSTED_AFTER = 4;

/** A node on the path. */
export interface Visit {
  readonly key: Key | undefined;
  readonly expanded: number;
  /** The child that the path takes. */
  readonly child: number;
}

export class CycleTest {
  /** For forced moves, and for others. */
  private readonly confirmed = [0, 0];
  /** The last chain that was found, by the depths where it starts and ends. */
  private chain = { start: 0, end: 0 };

  /** The space is at the end of the path, on a node that has the key of the one at `first`. It comes back there. */
  isCycle(space: Space<unknown>, path: readonly Visit[], first: number, depth: number): boolean {
    if (depth > this.chain.start && depth <= this.chain.end) return false;
    let kind = 0;
    for (let level = depth - 1; level >= first && kind === 0; level--)
      kind = Number(path[level].expanded !== 1);
    // A key with a cost so far, or that of a plain function, promises the same future, and not only as many solutions.
    const hasSameFuture = space.repeatsPath || space.spent?.() !== undefined;
    if ((kind === 1 && hasSameFuture) || this.confirmed[kind] >= TRUSTED_AFTER) return true;
    const length = depth - first;
    const steady = kind === 0 ? FORCED_STEPS : BRANCHING_STEPS;
    const wanted = Math.max(2 * length, space.repeatsPath ? Math.ceil(Math.sqrt(2 * steady)) : steady);
    let steps = 0;
    for (; steps < wanted; steps++) {
      const { key, expanded, child } = path[first + (steps % length)];
      if (space.key?.() !== key || space.expand(false) !== expanded || !space.enter(child)) break;
    }
    for (let left = steps; left > 0; left--) space.leave();
    this.confirmed[kind] += steps === wanted ? 1 : -Infinity;
    if (steps < wanted) this.chain = { start: depth, end: depth + steps };
    return steps === wanted;
  }

  /** The search has come back up to this depth. */
  leave(depth: number): void {
    if (depth < this.chain.start) this.chain.end = 0;
  }
}
