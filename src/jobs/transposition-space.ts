// Skips the nodes whose keys show that they have nothing new. Such a node has spent more than another with its key, or as much as
// one that comes earlier in the tree, so the first of the best solutions is never skipped, however the work is divided.
import { SearchError } from '../core/errors.js';
import { ForwardingSpace } from '../core/forwarding-space.js';
import type { Cutoff, Key, Space } from '../core/protocol.js';
import { CycleTest, type Visit } from './key-cycles.js';
import { Memo } from './memo.js';

/** Scores are costs with the sign that makes lower better. */
interface Entry {
  /** The least score with which the key has been met. */
  spent: number;
  /** The last round that searched below the key at that score. */
  round: number;
  /** No solution below the key adds less to that. */
  future: number;
  /** The level of the deepest node on the path that has the key, or -1. */
  level: number;
}

interface Level extends Visit {
  key: Key | undefined;
  expanded: number;
  child: number;
  entry: Entry | undefined;
  /** The level that the entry had before. */
  outer: number;
  /** NaN if the problem does not say. */
  spent: number;
  /** No solution that has been passed at or below this node scores less. */
  least: number;
  isWhole: boolean;
}

const ENTRY_BYTES = 72;

export class Transpositions {
  readonly entries: Memo<Entry>;
  readonly cycleTest: CycleTest = new CycleTest();
  /** Whether a cycle has been cut, and a key met, with no cost so far to go by. */
  hasCutBlindly = false;
  lacksSpent = false;
  /** Whether a cycle has been cut at a key that has a cost so far. */
  hasPricedCycle = false;
  /** Each round of a deepening searches the tree again, and keeps what the earlier ones found out. */
  round = 0;
  /** A round may leave out the nodes that have spent more than this. `leastOver` is the least that one of those has. */
  mostSpent: number = Infinity;
  leastOver: number = Infinity;

  constructor(megabytes: number) {
    this.entries = new Memo(megabytes, () => ENTRY_BYTES);
  }
}

/** `'any'` wants one solution, `'best'` one of the best, and `'ranked'` all that beat the cutoff and go round no cycle. */
export type Wanted = 'any' | 'best' | 'ranked';

export class TranspositionSpace<Solution> extends ForwardingSpace<Solution> {
  private readonly table: Transpositions;
  private readonly wanted: Wanted;
  /** The entries of the path, which the table may forget. */
  private readonly onPath = new Map<Key, Entry>();
  private readonly levels: Level[] = [newLevel()];
  private depth = 0;
  private cutoff: Cutoff | undefined;

  constructor(inner: Space<Solution>, table: Transpositions, wanted: Wanted) {
    super(inner);
    this.table = table;
    this.wanted = wanted;
    this.bound = inner.bound && this.noteBound;
  }

  heed(cutoff: Cutoff): void {
    this.cutoff = cutoff;
    this.inner.heed?.(cutoff);
  }

  override expand(exhaustive: boolean): number {
    const { inner, cutoff, depth, table } = this;
    const level = this.levels[depth];
    const key = inner.key?.();
    level.key = key;
    level.isWhole = exhaustive;
    if (key !== undefined) {
      level.spent = cutoff ? cutoff.sign * (inner.spent?.() ?? Number.NaN) : 0;
      const known = this.onPath.get(key) ?? table.entries.get(key);
      if (known && exhaustive && this.skips(level, known)) return 0;
      if (exhaustive && level.spent > table.mostSpent) {
        table.leastOver = Math.min(table.leastOver, level.spent);
        level.least = -Infinity;
        return 0;
      }
      this.record(level, key, known);
    }
    level.expanded = inner.expand(exhaustive);
    level.least = level.expanded < 0 && cutoff ? cutoff.sign * (inner.cost?.() as number) : Infinity;
    return level.expanded;
  }

  override enter(index: number): boolean {
    const { levels } = this;
    if (!this.inner.enter(index)) return false;
    levels[this.depth].child = index;
    if (++this.depth === levels.length) levels.push(newLevel());
    levels[this.depth].least = -Infinity;
    return true;
  }

  override leave(): void {
    const level = this.levels[this.depth--];
    const parent = this.levels[this.depth];
    const { entry, least, spent } = level;
    if (entry) {
      if (level.isWhole && least - spent > entry.future) entry.future = least - spent;
      entry.level = level.outer;
      if (level.outer < 0) this.onPath.delete(level.key as Key);
      level.entry = undefined;
    }
    if (least < parent.least) parent.least = least;
    this.table.cycleTest.leave(this.depth);
    this.inner.leave();
  }

  /** If the node is then refused, this is all that is known of it. */
  private noteBound(): number {
    const bound = this.inner.bound?.() as number;
    this.levels[this.depth].least = (this.cutoff?.sign ?? 1) * bound;
    return bound;
  }

  private skips(level: Level, known: Entry): boolean {
    const { cutoff, table } = this;
    const { spent } = level;
    if (known.level >= 0 && this.onPath.has(level.key as Key)) {
      if (!table.cycleTest.isCycle(this.inner, this.levels, known.level, this.depth)) return false;
      if (spent < this.levels[known.level].spent)
        throw new SearchError(
          `the key ${String(level.key)} comes again with a more favorable spent, so each time round that cycle gives a better cost, and none is the best`,
          [],
        );
      if (Number.isNaN(spent)) table.hasCutBlindly = true;
      else table.hasPricedCycle = true;
      level.least = -Infinity;
      return true;
    }
    table.lacksSpent ||= Number.isNaN(spent);
    const least = spent + known.future;
    const isCut = least === Infinity || (cutoff !== undefined && least >= cutoff.incumbent.score);
    if (isCut && cutoff && least < cutoff.leastCut) cutoff.leastCut = least;
    const isRepeat = spent > known.spent || (spent === known.spent && known.round === table.round);
    if (!isCut && (this.wanted === 'ranked' || !isRepeat)) return false;
    level.least = least;
    return true;
  }

  private record(level: Level, key: Key, known: Entry | undefined): void {
    const { round } = this.table;
    const entry = known ?? { spent: level.spent, round, future: -Infinity, level: -1 };
    if (!known) this.table.entries.set(key, entry);
    if (level.spent <= entry.spent) {
      entry.spent = level.spent;
      entry.round = round;
    }
    level.entry = entry;
    level.outer = known && this.onPath.has(key) ? entry.level : -1;
    entry.level = this.depth;
    this.onPath.set(key, entry);
  }
}

const newLevel = (): Level => ({
  key: undefined,
  expanded: 0,
  child: 0,
  entry: undefined,
  outer: -1,
  spent: 0,
  least: -Infinity,
  isWhole: false,
});
