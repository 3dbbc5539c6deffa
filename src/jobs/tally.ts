import { type Key, SOLVED, type Space } from '../core/protocol.js';
import { Relay } from '../core/relay.js';
import { Walk } from '../core/walk.js';
import { Memo } from './memo.js';

/**
 * Shows a subtree whose count is known as a single solution that stands for them all. It asks and
 * learns only on exhaustive visits, so a subtree that is shared between tasks is never counted whole.
 */
class TallySpace<Solution> extends Relay<Solution> {
  /** What the last solution shown stands for, if not itself alone. */
  bulk: bigint | undefined;
  private readonly memo: Memo;
  private counted = 0n;
  private depth = 0;
  /** The nodes on the path whose counts are being learned. */
  private readonly learning: { depth: number; key: Key; countedBefore: bigint }[] = [];

  constructor(inner: Space<Solution>, memo: Memo) {
    super(inner);
    this.memo = memo;
  }

  override expand(exhaustive: boolean): number {
    const { inner } = this;
    const key = exhaustive ? inner.key?.() : undefined;
    this.bulk = key === undefined ? undefined : this.memo.get(key);

    if (this.bulk !== undefined) {
      this.counted += this.bulk;
      return this.bulk > 0n ? SOLVED : 0;
    }
    const expanded = inner.expand(exhaustive);
    if (key !== undefined) this.learning.push({ depth: this.depth, key, countedBefore: this.counted });
    if (expanded < 0) this.counted++;
    return expanded;
  }

  override enter(index: number): boolean {
    if (!this.inner.enter(index)) return false;
    this.depth++;
    return true;
  }

  override leave(): void {
    const lesson = this.learning.at(-1);
    if (lesson?.depth === this.depth) {
      this.memo.set(lesson.key, this.counted - lesson.countedBefore);
      this.learning.pop();
    }
    this.depth--;
    this.inner.leave();
  }
}

/** Counts by walking, but skips the subtrees that an equal key has already counted. */
export class Tally<Solution> extends Walk<Solution> {
  private memo: Memo | undefined;
  private tallied: TallySpace<Solution> | undefined;

  protected override wrap(space: Space<Solution>): Space<Solution> {
    if (!space.key) return space;
    this.memo ??= new Memo(this.question.memoMegabytes);
    this.tallied = new TallySpace(space, this.memo);
    return this.tallied;
  }

  protected override bulk(): bigint | undefined {
    return this.tallied?.bulk;
  }
}
