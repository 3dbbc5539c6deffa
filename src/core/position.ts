import type { Point, Task } from './job.js';

export const POSITION_FORMAT = 1;
export const MAX_SHARDS = 10_000;

/** One of so many parts of a search, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** Where a stopped search stands, as plain JSON. Pass it back as `resume`. */
export interface Position {
  readonly format: number;
  readonly scheme: string;
  readonly fingerprint: string;
  /** The work that remains. */
  readonly tasks: readonly Task[];
  /** What `count` has counted so far, in decimal digits. */
  readonly count: string;
  /** Roughly what part of the search is done. */
  readonly share: number;
  /** Where `best` found its best solution so far, and its cost, negated if the goal is to maximize. */
  readonly best?: { readonly point: Point; readonly score: string };
  /** A score that `best` has shown no solution to be below. It is reported, but no search relies on it. */
  readonly bound?: string;
  readonly shard?: Shard;
  /** A hash of where the search was cut into shards. Empty if it stopped before it was cut. */
  readonly division?: string;
  /** How long a run lasted that timed out before its first node. The next gets twice as long to reach one. */
  readonly stalledMs?: number;
}
