import type { Costs } from './costs.js';
import type { Position, Shard } from './position.js';
import type { Tallies } from './tallies.js';

/** What ended a search early. Only `sample` can be stopped by `'memory'`. `'range'` is for a FlatZinc integer with no bounds. */
export type StopReason = 'limit' | 'target' | 'gap' | 'timeout' | 'maxNodes' | 'signal' | 'memory' | 'range';

/** The work of one call. Past 2^53 these figures are rounded; answers never are. */
export interface Stats {
  /** Children entered. */
  readonly nodes: number;
  readonly solutions: number;
  readonly elapsedMs: number;
  /** The GPU that was used, if any. */
  readonly adapter?: string;
  /** @internal It is not enumerable, so it stays out of JSON. */
  readonly tallies?: Tallies;
}

/** What a verb returns. */
export interface Result<Value> {
  readonly value: Value;
  /** False if something ended the search early, or it is one shard of several, so that `value` is only partial. */
  readonly complete: boolean;
  readonly stoppedBy: StopReason | null;
  readonly stats: Stats;
  /** Warnings. */
  readonly notes: readonly string[];
  /** Where an incomplete search stands, for `resume`. Null if it is complete. */
  readonly position: Position | null;
  /** The part that was searched. It is done if `stoppedBy` is null. */
  readonly shard?: Shard;
  /** With a checkpoint, whether its last save succeeded. */
  readonly saved?: boolean;
}

/** What `find` returns. With `found: false`, there is no solution only if `complete` is true. */
export type FindResult<Solution> =
  (Result<Solution> & { readonly found: true }) | (Result<undefined> & { readonly found: false });

/** What `best` returns. The solution is proved optimal only if `complete` is true. */
export type BestResult<Solution> = (
  | (Result<Solution> & { readonly found: true; readonly cost: number } & Costs)
  | (Result<undefined> & { readonly found: false; readonly cost: undefined } & {
      readonly [Name in keyof Costs]?: undefined;
    })
) & {
  /** No solution has a more favorable cost than this. It is null where that is unknown, or there is no solution. */
  readonly bound: number | null;
  /** How many of the costs, from the first, are proved optimal. */
  readonly provedRanks: number;
};
