import { PRUNED, type Prune, REPEATED } from './prefix.js';
import { SelectionSpace } from './selection-space.js';

const NONE = -1;

/** Selections in which equal items are not told apart. Of each kind, only the earliest copies are ever taken. */
export class DistinctSelectionSpace<Item> extends SelectionSpace<Item> {
  /** By position: that of the copy before it, and how many copies there are from it on. */
  private readonly earlier: Int32Array;
  private readonly copiesLeft: Int32Array;
  private readonly isTaken: Uint8Array;
  /** By depth, how many of the items on offer could still be taken. */
  private readonly usable: Int32Array;

  constructor(items: readonly Item[], k: number | undefined, prune: Prune<Item> | undefined) {
    super(items, k, prune);
    const latest = new Map<Item, number>();
    this.earlier = Int32Array.from(items, (item, position) => {
      const earlier = latest.get(item) ?? NONE;
      latest.set(item, position);
      return earlier;
    });
    this.copiesLeft = new Int32Array(items.length).fill(1);
    for (let position = items.length - 1; position >= 0; position--)
      if (this.earlier[position] !== NONE)
        this.copiesLeft[this.earlier[position]] += this.copiesLeft[position];
    this.isTaken = new Uint8Array(items.length);
    this.usable = new Int32Array(items.length + 1).fill(items.length);
  }

  override enter(index: number): boolean {
    const { depth, k } = this;
    const position = this.starts[depth] + index;
    if (!this.isNextCopy(position)) return false;
    const usable = this.usableAfter(position);
    if (depth + 1 + usable < k || !super.enter(index)) return false;
    this.usable[depth + 1] = usable;
    this.isTaken[position] = 1;
    return true;
  }

  override reason(index: number): string {
    const position = this.starts[this.depth] + index;
    if (!this.isNextCopy(position)) return REPEATED;
    return this.depth + 1 + this.usableAfter(position) < this.k
      ? 'too few items would be left after it'
      : PRUNED;
  }

  /** To pass over a copy is to give up all the later ones too. */
  private usableAfter(position: number): number {
    const { depth, k } = this;
    let usable = this.usable[depth] - 1;
    for (let passed = this.starts[depth]; k >= 0 && passed < position; passed++)
      if (this.isNextCopy(passed)) usable -= this.copiesLeft[passed];
    return usable;
  }

  override leave(): void {
    this.isTaken[this.starts[this.depth] - 1] = 0;
    super.leave();
  }

  private isNextCopy(position: number): boolean {
    return this.earlier[position] === NONE || this.isTaken[this.earlier[position]] === 1;
  }
}
