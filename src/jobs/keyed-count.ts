import { ForwardingSpace } from '../core/forwarding-space.js';
import { type Key, SOLVED, type Space } from '../core/protocol.js';
import { Walk } from '../core/walk.js';
import { Memo } from './memo.js';

/**
 * Shows a subtree whose count is known as a single solution that stands for them all. It asks and
 * learns only on exhaustive visits, so a subtree that is shared between tasks is never counted whole.
 */
class KeyedCountSpace<Solution> extends ForwardingSpace<Solution> {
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
    const open = this.learning.at(-1);
    if (open?.depth === this.depth) {
      this.memo.set(open.key, this.counted - open.countedBefore);
      this.learning.pop();
    }
    this.depth--;
    this.inner.leave();
  }
}

/** Counts by walking, but skips the subtrees that an equal key has already counted. */
export class KeyedCount<Solution> extends Walk<Solution> {
  private memo: Memo | undefined;
  private keyed: KeyedCountSpace<Solution> | undefined;

  get hasKeys(): boolean {
    return this.keyed !== undefined;
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    if (!space.key) return space;
    this.memo ??= new Memo(this.question.memoMegabytes);
    this.keyed = new KeyedCountSpace(space, this.memo);
    return this.keyed;
  }

  protected override bulk(): bigint | undefined {
    return this.keyed?.bulk;
  }
}
