import { SearchError, show } from '../core/errors.js';
import { ForwardingSpace } from '../core/forwarding-space.js';
import { type Key, SOLVED, type Space } from '../core/protocol.js';
import { Walk } from '../core/walk.js';
import { CycleTest } from './key-cycles.js';
import { bytesOf, Memo } from './memo.js';

const [FIRST_WATCHED_DEPTH, MOST_NAMED] = [256, 12];

/**
 * Shows a subtree whose count is known as a single solution that stands for them all. It asks and
 * learns only on exhaustive visits, so a subtree that is shared between tasks is never counted whole.
 */
class KeyedCountSpace<Solution> extends ForwardingSpace<Solution> {
  /** What the last solution shown stands for, if not itself alone. */
  bulk: bigint | undefined;
  /** Roughly how many nodes the known subtrees would have taken. */
  saved = 0;
  /** Whether a known subtree of so many solutions may be skipped. */
  maySkip: (count: bigint) => boolean = () => true;
  private readonly memo: Memo<bigint>;
  /** From this depth on, it looks for a cycle. */
  watchedDepth: number = Infinity;
  private counted = 0n;
  private nodes = 0;
  private depth = 0;
  private readonly children: number[] = [];
  /** The nodes on the path whose counts are being learned. */
  private readonly learning: { depth: number; key: Key; countedBefore: bigint; sizeBefore: number }[] = [];
  /** By depth, a running mean of the nodes below those that were learned. */
  private readonly sizes: number[] = [0];

  constructor(inner: Space<Solution>, memo: Memo<bigint>) {
    super(inner);
    this.memo = memo;
  }

  override expand(exhaustive: boolean): number {
    const { inner, depth } = this;
    const key = exhaustive ? inner.key?.() : undefined;
    const known = key === undefined ? undefined : this.memo.get(key);
    this.bulk = known !== undefined && this.maySkip(known) ? known : undefined;

    if (this.bulk !== undefined) {
      this.counted += this.bulk;
      this.saved += Math.max(1, this.sizes[depth]);
      return this.bulk > 0n ? SOLVED : 0;
    }
    const expanded = inner.expand(exhaustive);
    if (key !== undefined && known === undefined)
      this.learning.push({ depth, key, countedBefore: this.counted, sizeBefore: this.nodes });
    if (expanded < 0) this.counted++;
    if (depth >= this.watchedDepth) this.watchForCycle();
    return expanded;
  }

  override enter(index: number): boolean {
    if (!this.inner.enter(index)) return false;
    this.children[this.depth] = index;
    this.nodes++;
    if (++this.depth === this.sizes.length) this.sizes.push(0);
    return true;
  }

  override leave(): void {
    const { learning, sizes, depth } = this;
    const open = learning.at(-1);
    if (open?.depth === depth) {
      this.memo.set(open.key, this.counted - open.countedBefore);
      sizes[depth] += (this.nodes - open.sizeBefore - sizes[depth]) / (sizes[depth] === 0 ? 1 : 16);
      learning.pop();
    }
    this.depth--;
    this.inner.leave();
  }

  /** Fails if the last key came earlier on the path, and the moves since then go round a cycle. */
  private watchForCycle(): void {
    const { inner, learning, children, depth } = this;
    const last = learning.at(-1);
    if (last?.depth !== depth) return;
    this.watchedDepth = 2 * depth;
    const earlier = learning.findLast((each) => each !== last && each.key === last.key);
    if (!earlier) return;
    for (let level = depth; level > earlier.depth; level--) inner.leave();
    const lap = children.slice(earlier.depth, depth).map((child) => {
      const visit = { key: inner.key?.(), expanded: inner.expand(false), child };
      inner.enter(child);
      return visit;
    });
    if (new CycleTest().isCycle(inner, lap, 0, lap.length)) {
      const keys = [...lap.slice(0, MOST_NAMED), ...(lap.length > MOST_NAMED ? [] : [lap[0]])].flatMap(
        ({ key }) => (key === undefined ? [] : show(key)),
      );
      throw new SearchError(
        `the search goes round a cycle of keys, ${keys.join(' -> ')}${lap.length > MOST_NAMED ? ' and on' : ''}, so it has no count: rule out the moves that lead back, or put the number of moves in the key and limit it`,
        [],
      );
    }
    inner.expand(false);
  }
}

/** Counts by walking, but skips the subtrees that an equal key has already counted. */
export class KeyedCount<Solution> extends Walk<Solution> {
  protected keyed: KeyedCountSpace<Solution> | undefined;
  private memo: Memo<bigint> | undefined;
  private savedEarlier = 0;

  /** Roughly how many nodes the keys have saved. */
  get saved(): number {
    return this.savedEarlier + (this.keyed?.saved ?? 0);
  }

  doubt(): string | undefined {
    if (this.saved === 0) return undefined;
    const means = this.tree.mayBeEndless ? 'key' : 'remembering equal states';
    return `probes cannot see what ${means} saves, so the real nodes and time may be far less`;
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    if (!space.key) return space;
    this.memo ??= new Memo<bigint>(this.question.memoMegabytes, bytesOf);
    this.savedEarlier = this.saved;
    this.keyed = new KeyedCountSpace(space, this.memo);
    if (this.tree.mayBeEndless) this.keyed.watchedDepth = FIRST_WATCHED_DEPTH;
    return this.keyed;
  }

  protected override countsInBulk(): boolean {
    return this.keyed !== undefined;
  }

  protected override bulk(): bigint | undefined {
    return this.keyed?.bulk;
  }
}
