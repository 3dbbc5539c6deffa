import { requireArity } from '../core/arguments.js';
import { ForwardingSpace } from '../core/forwarding-space.js';
import type { Outcome } from '../core/job.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Result, StopReason } from '../core/result.js';
import { narrowed } from '../verbs/narrowing.js';
import { readQuestion, type Verb } from '../verbs/options.js';
import type { Problem } from '../verbs/problem.js';
import { Search } from '../verbs/search.js';
import { WATCH_OPTION_NAMES, WatchedWalk, type WatchOptions } from './watch.js';

/** Each child that is tried is either pruned or entered. */
export interface Effort {
  tried: number;
  pruned: number;
  entered: number;
  solved: number;
}

/** One level's figures in a `Profile`. */
export interface DepthEffort extends Effort {
  /** How many choices lead to these nodes. */
  depth: number;
}

/** The totals, and the same figures by depth, from the root at 0. */
export interface Profile extends Effort {
  depths: DepthEffort[];
}

export const PROFILE: Verb = { name: 'profile', optionNames: WATCH_OPTION_NAMES, wants: 'totals' };

const noEffortAt = (depth: number): DepthEffort => ({ depth, tried: 0, pruned: 0, entered: 0, solved: 0 });

class ProfiledSpace extends ForwardingSpace<unknown> {
  private readonly depths: DepthEffort[];
  private depth = 0;

  constructor(inner: Space<unknown>, depths: DepthEffort[]) {
    super(inner);
    this.depths = depths;
  }

  override expand(exhaustive: boolean): number {
    const expanded = this.inner.expand(exhaustive);
    if (expanded < 0) this.depths[this.depth].solved++;
    return expanded;
  }

  override enter(index: number): boolean {
    const below = this.depth + 1;
    if (below === this.depths.length) this.depths.push(noEffortAt(below));
    const effort = this.depths[below];
    const isEntered = this.inner.enter(index);
    effort.tried++;
    if (!isEntered) {
      effort.pruned++;
      return false;
    }
    effort.entered++;
    this.depth = below;
    return true;
  }

  override leave(): void {
    this.depth--;
    this.inner.leave();
  }
}

/** A search that must run on one thread, in order, so that no node is entered twice. */
export class ProfileSearch extends Search<unknown, Result<Profile>> {
  protected override readonly canResume = false;
  private readonly depths: DepthEffort[];
  private solved = 0n;

  constructor(tree: Tree<unknown>, question: Question, options: WatchOptions) {
    const depths = [noEffortAt(0)];
    super(
      tree,
      question,
      new WatchedWalk(tree, question, options, (space) => new ProfiledSpace(space, depths)),
    );
    this.depths = depths;
  }

  counted(): bigint {
    return this.solved;
  }

  protected record({ count }: Outcome<unknown>): void {
    this.solved += count;
  }

  answer(stoppedBy: StopReason | null): Result<Profile> {
    const depths = structuredClone(this.depths);
    const total = (field: keyof Effort): number => depths.reduce((sum, effort) => sum + effort[field], 0);
    const value = {
      tried: total('tried'),
      pruned: total('pruned'),
      entered: total('entered'),
      solved: total('solved'),
      depths,
    };
    return this.result(value, stoppedBy, value.solved);
  }
}

/**
 * Searches the whole tree, with no shortcuts, and says what was tried, pruned and solved at each depth.
 *
 * @example
 * profile(queens(8, { strategy: 'backtracking' })).value.pruned; // 13664
 */
export function profile(problem: Problem<unknown>, options: WatchOptions = {}): Result<Profile> {
  requireArity('profile', 2, arguments);
  return new ProfileSearch(narrowed(problem, options), readQuestion(PROFILE, options), options).finish();
}
