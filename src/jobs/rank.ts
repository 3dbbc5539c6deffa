import type { Effort, Ranking } from '../core/effort.js';
import type { Space, Tree } from '../core/protocol.js';
import { Walk } from '../core/walk.js';
import { BoundedSpace } from './bounded-space.js';
import { scoreOf } from './score.js';
import { TranspositionSpace, Transpositions } from './transposition-space.js';
import { visitSolutions } from './visit.js';

const [FIRST_BATCH, BATCH_GROWTH] = [16, 8];

class BoundedWalk<Solution> extends Walk<Solution> {
  /** Only solutions with a lower score are shown. */
  readonly cutoff = { score: Number.NaN, isShared: false };
  /** No solution has a lower score. */
  floor = -Infinity;

  protected override wrap(space: Space<Solution>): Space<Solution> {
    // Only a user's keys come with a cost so far.
    this.cutoff.isShared = space.key !== undefined && this.tree.mayBeEndless === true;
    const inner = this.cutoff.isShared
      ? new TranspositionSpace(space, new Transpositions(this.question.memoMegabytes), 'ranked')
      : space;
    const bounded = new BoundedSpace(inner, this.tree.goal, this.cutoff).boundRoot();
    this.floor = bounded.floorAt(0);
    return bounded;
  }
}

/**
 * Ranks any tree, in ever larger batches. Each is a branch and bound that keeps the best so many solutions, and cuts off
 * what cannot beat the last of those. Ties keep the tree's order, so a count says which of them were given already.
 */
export function* rankByWalk<Solution>(tree: Tree<Solution>, effort: Effort): Ranking<Solution> {
  const { question } = effort;
  let [given, lastScore, lastTies] = [0, -Infinity, 0];
  for (let most = FIRST_BATCH; ; most *= BATCH_GROWTH) {
    const size = Math.max(1, Math.min(most, Number(question.limit) - given));
    const walk = new BoundedWalk(tree, question);
    const batch: { solution: Solution; score: number }[] = [];
    const trim = (): unknown =>
      batch.sort((a, b) => (a.score < b.score ? -1 : Number(a.score > b.score))).splice(size);
    let [cutoff, ties] = [Number.NaN, 0];
    yield* visitSolutions(walk, effort, (space) => {
      const { score } = walk.cutoff;
      const isNew = score > lastScore || (score === lastScore && ++ties > lastTies);
      if (
        isNew &&
        batch.push({ solution: space.solution(), score }) >= (Number.isNaN(cutoff) ? size : 1.25 * size)
      ) {
        trim();
        cutoff = batch[size - 1].score;
      }
      walk.cutoff.score = cutoff;
      return !(cutoff <= Math.max(lastScore, walk.floor));
    });
    trim();
    for (const { solution, score } of batch) {
      lastTies = score === lastScore ? lastTies + 1 : 1;
      lastScore = score;
      yield { solution, cost: scoreOf(score, tree.goal) + 0 };
    }
    if (batch.length < size) return;
    given += size;
  }
}
