import type { Tree } from './protocol.js';

const DEFAULT_MAX_DEPTH = 2_000_000;

export type Verb =
  'count' | 'list' | 'find' | 'best' | 'estimate' | 'profile' | 'trace' | 'check' | 'explain';

/** A verb with its checked options, as plain data that can cross to a thread. Infinity is no limit. */
export interface Question {
  readonly verb: Verb;
  readonly limit: number | bigint;
  readonly timeout: number;
  readonly maxNodes: number;
  readonly seed: number | undefined;
  readonly maxDepth: number | undefined;
  readonly memoMegabytes: number;
  /** Whether to take a shortcut even where a walk would be quicker, as a GPU or an earlier run's scheme needs. */
  readonly insists?: boolean;
}

export function depthLimit(tree: Tree<unknown>, question: Question): number {
  return question.maxDepth ?? (tree.mayBeEndless ? DEFAULT_MAX_DEPTH : Infinity);
}
