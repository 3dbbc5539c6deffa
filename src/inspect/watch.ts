import type { Space, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { Walk } from '../core/walk.js';
import { BoundedSpace } from '../jobs/bounded-space.js';
import { requireCost } from '../jobs/score.js';
import type { WalkOptions } from '../verbs/options.js';
import { WALK_OPTION_NAMES } from '../verbs/options.js';
import { requireTree } from '../verbs/problem.js';

/** Options of `profile` and `trace`. */
export interface WatchOptions extends WalkOptions {
  /** Watch the search that `best` makes, where the bound prunes too and only improvements count as solved. */
  readonly optimize?: boolean;
}

export const WATCH_OPTION_NAMES: readonly string[] = [...WALK_OPTION_NAMES, 'optimize'];

/** A walk of every node, with no shortcuts, through a space that takes notes. */
export class WatchedWalk<Solution> extends Walk<Solution> {
  private readonly optimize: boolean;
  private readonly watch: (space: Space<Solution>, plain: Space<Solution>) => Space<Solution>;

  constructor(
    tree: Tree<Solution>,
    question: Question,
    options: WatchOptions,
    watch: (space: Space<Solution>, plain: Space<Solution>) => Space<Solution>,
  ) {
    requireTree(tree);
    super(tree, question);
    this.optimize = Boolean(options.optimize);
    this.watch = watch;
    if (this.optimize) requireCost(tree);
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    return this.watch(
      this.optimize ? new BoundedSpace(space, this.tree.goal, { score: Number.NaN }) : space,
      space,
    );
  }
}
