import { callbackError, labelOf } from '../../core/errors.js';
import { type Cutoff, type Key, SOLVED, type Space } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/score.js';
import { isPrimitive, type PlainSearch, Replay } from './replay.js';
import { asNumber, asText } from './returns.js';
import type { Segment } from './segment.js';

/**
 * The tree of a function given to `backtrack`. A run goes on by first choices to a leaf, and records each node on the way, so a
 * depth-first search needs one run for each leaf. A child is refused if the filter rules it out, or a check fails before the next choice.
 */
export class ReplaySpace implements Space<unknown> {
  readonly repeatsPath = true;
  private readonly definition: PlainSearch;
  private readonly replay: Replay;
  private depth = 0;
  /** Where a check failed, if that is why the last child was refused. */
  private refusal: Segment | undefined = undefined;

  constructor(definition: PlainSearch) {
    this.definition = definition;
    this.replay = new Replay(definition);
  }

  expand(): number {
    const segment = this.current();
    if (segment.sequel === 'chooses') return segment.width;
    if (segment.sequel === 'returns') return SOLVED;
    if (segment.sequel === 'throws') throw segment.value;
    // A check failed before any choice. The root gets a child to refuse, so that a trace can give the reason.
    return this.depth === 0 ? 1 : 0;
  }

  enter(index: number): boolean {
    const { replay, depth } = this;
    const parent = replay.segments[depth];
    this.refusal = undefined;
    if (parent.sequel === 'fails') return this.refuse(parent);
    if (!parent.isAllowed[index]) return false;
    if (parent.taken !== index || replay.reached <= depth) {
      parent.taken = index;
      parent.option = parent.options[index];
      replay.run(depth + 1);
    }
    const child = replay.segments[depth + 1];
    if (child.sequel === 'fails') return this.refuse(child);
    this.depth++;
    return true;
  }

  leave(): void {
    this.depth--;
  }

  /** Each solution belongs to its caller, so a second one takes another run. */
  solution(): unknown {
    const segment = this.current();
    segment.sequel = 'unknown';
    return segment.value;
  }

  cost(): number {
    const { cost } = this.definition;
    const { value } = this.current();
    try {
      return asNumber(cost?.(value as never));
    } catch (error) {
      throw callbackError('cost', this.path(), error);
    }
  }

  bound(): number {
    if (this.replay.reached < 0) this.replay.run(0);
    return scoreOf(this.replay.segments[this.depth].floor, this.definition.goal);
  }

  key(): Key | undefined {
    return this.current().key;
  }

  spent(): number | undefined {
    return this.replay.segments[this.depth].spent;
  }

  heed(cutoff: Cutoff): void {
    this.replay.cutoff = cutoff;
  }

  label(index: number): string {
    const { sequel, options } = this.replay.segments[this.depth];
    return sequel === 'fails' ? 'start' : labelOf(options[index]);
  }

  reason(): string | undefined {
    const { refusal } = this;
    if (!refusal) return 'the filter given to choose rules it out';
    return refusal.value === undefined ? 'a check fails' : labelOf(refusal.value);
  }

  shownState(): unknown {
    return this.path();
  }

  /** The line of the check that has just failed, or else of this node's choice. */
  line(isRefused: boolean): number | undefined {
    return ((isRefused && this.refusal) || this.replay.segments[this.depth]).line;
  }

  /** The function may have changed the objects among its options, so they are left out. */
  signature(): string {
    return asText(this.path().map((option) => (isPrimitive(option) ? option : null)));
  }

  /** The choices made. */
  path(): unknown[] {
    return this.replay.path(this.depth);
  }

  /** The current node, with its sequel. A bound may have stopped the last run short of that. */
  private current(): Segment {
    const { replay, depth } = this;
    const segment = replay.segments[depth];
    if (segment.sequel !== 'unknown') return segment;
    const { cutoff } = replay;
    replay.cutoff = undefined;
    replay.run(depth);
    replay.cutoff = cutoff;
    return segment;
  }

  private refuse(segment: Segment): false {
    this.refusal = segment;
    return false;
  }
}
