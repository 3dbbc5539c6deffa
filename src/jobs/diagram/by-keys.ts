// The diagram of a tree whose nodes have keys. A node is the sum of its children, and nodes with equal keys share a gate.
import type { Effort } from '../../core/effort.js';
import { ForwardingSpace } from '../../core/forwarding-space.js';
import type { Key, Space, Tree } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import { Walk } from '../../core/walk.js';
import { Memo } from '../memo.js';
import { visitSolutions } from '../visit.js';
import { type Counted, Diagram, type Gate, NONE, UNIT } from './diagram.js';
import { bytesOf } from './polynomial.js';

/** What the steps of a tree mean. Nodes with equal keys must have the same solutions below them, as sets of items. */
export interface Items<Kind extends Space<unknown>> {
  /** The item that a child adds to the solution, or -1. It is asked just before the child is entered. */
  itemOf(space: Kind, index: number): number;
  /** By item, a whole number. With these the diagram counts by cost, and keeps no gates. */
  readonly costs?: ArrayLike<number>;
}

interface Level {
  readonly item: number;
  key: Key | undefined;
  sum: Gate;
}

class RecordingSpace<Kind extends Space<unknown>> extends ForwardingSpace<unknown> {
  readonly levels: Level[] = [{ item: -1, key: undefined, sum: NONE }];
  readonly diagram: Diagram;
  private readonly items: Items<Kind>;
  private readonly memo: Memo<Gate>;

  constructor(inner: Kind, items: Items<Kind>, megabytes: number) {
    super(inner);
    this.items = items;
    this.diagram = new Diagram(!items.costs);
    this.memo = new Memo(megabytes / 2, ({ counts }) => bytesOf(counts));
  }

  override expand(exhaustive: boolean): number {
    const level = this.levels[this.levels.length - 1];
    const key = this.inner.key?.();
    const known = key === undefined ? undefined : this.memo.get(key);
    const expanded = known ? 0 : this.inner.expand(exhaustive);
    level.key = known ? undefined : key;
    level.sum = known ?? (expanded < 0 ? UNIT : NONE);
    return expanded;
  }

  override enter(index: number): boolean {
    const item = this.items.itemOf(this.inner as Kind, index);
    if (!this.inner.enter(index)) return false;
    this.levels.push({ item, key: undefined, sum: NONE });
    return true;
  }

  override leave(): void {
    const { levels, diagram } = this;
    const { item, key, sum } = levels.pop() as Level;
    const parent = levels[levels.length - 1];
    if (key !== undefined) this.memo.set(key, sum);
    if (sum !== NONE)
      parent.sum = diagram.sum(
        parent.sum,
        item < 0 ? sum : diagram.fixing(sum, [item, 1], this.items.costs?.[item] ?? 0),
      );
    this.inner.leave();
  }
}

/** An item is a variable of the diagram, with the value 1. Undefined if the memory will not do. */
export function* diagramByKeys<Kind extends Space<unknown>>(
  tree: Tree<unknown>,
  items: Items<Kind>,
  effort: Effort,
): Steps<Counted | undefined> {
  const { memoMegabytes } = effort.question;
  let recording: RecordingSpace<Kind> | undefined;
  const walk = new (class extends Walk<unknown> {
    protected override wrap(space: Space<unknown>): Space<unknown> {
      recording = new RecordingSpace(space as Kind, items, memoMegabytes);
      return recording;
    }
  })(tree, effort.question);
  for (const _ of visitSolutions(walk, effort, () => true)) {
    if (recording && recording.diagram.bytes > memoMegabytes * 2 ** 19) return undefined;
    yield;
  }
  const { diagram, levels } = recording as RecordingSpace<Kind>;
  return { diagram, root: levels[0].sum, accepts: () => true };
}
