import { ForwardingSpace } from '../core/forwarding-space.js';
import { childCount, type Space } from '../core/protocol.js';
import { BoundedSpace } from '../jobs/bounded-space.js';

interface EventPlace {
  /** How many choices lead to the node. The root is at 0, and is neither entered nor left. */
  readonly depth: number;
  /** Names the choice that leads to the node. */
  readonly label: string;
}

/** One step of a search. */
export type TraceEvent<Solution> =
  | (EventPlace & {
      readonly type: 'enter' | 'prune' | 'leave';
      /** Why the child was pruned, or why the node that is left was a dead end, where the problem says. */
      readonly reason?: string;
      /** With `optimize`, once there is a solution to beat: the most favorable cost that the child could lead to. */
      readonly bound?: number;
    })
  | (EventPlace & {
      readonly type: 'solution';
      readonly solution: Solution;
      /** Present if the problem has a cost. */
      readonly cost?: number;
    });

/** Sees more of a search than its events hold. It is given the problem's own space, with no wrapping. */
export interface Observer {
  /** Called for the root, and then for each child that is entered, ahead of its event. */
  onExpand(space: Space<unknown>, depth: number, children: number, isDeadEnd: boolean): void;
  /** Called for each child before it is tried. */
  onTry(mark: readonly number[]): void;
  /** Called for each child that is pruned, ahead of its event. */
  onPrune(space: Space<unknown>): void;
  onDeadRoot(reason: string): void;
}

export interface TraceSink<Solution> {
  readonly events: TraceEvent<Solution>[];
  readonly hasCost: boolean;
  readonly observer: Observer | undefined;
  /** The root has no event of its own. */
  onDeadRoot(reason: string): void;
}

/** Turns what a cursor does into events. */
export class TracedSpace<Solution> extends ForwardingSpace<Solution> {
  private readonly plain: Space<Solution>;
  private readonly sink: TraceSink<Solution>;
  private readonly labels: string[] = [];
  /** Kept while the inner space is busy with a child, and so cannot name it. */
  private pendingLabel: string | undefined;
  /** Of the current node, if it has no children. */
  private deadEndReason: string | undefined;

  constructor(inner: Space<Solution>, plain: Space<Solution>, sink: TraceSink<Solution>) {
    super(inner);
    this.plain = plain;
    this.sink = sink;
  }

  override expand(exhaustive: boolean): number {
    const { inner, sink } = this;
    const expanded = inner.expand(exhaustive);
    this.deadEndReason = expanded === 0 ? this.deadEnd() : undefined;
    if (this.deadEndReason && this.labels.length === 0) sink.onDeadRoot(this.deadEndReason);
    sink.observer?.onExpand(this.plain, this.labels.length, childCount(expanded), expanded === 0);
    if (expanded >= 0) return expanded;
    const cost = sink.hasCost && { cost: inner.cost?.() };
    sink.events.push({ type: 'solution', ...this.here(), solution: inner.solution(), ...cost });
    return expanded;
  }

  override enter(index: number): boolean {
    const { inner, sink } = this;
    if (this.pendingLabel === undefined) sink.observer?.onTry(this.mark(index));
    this.pendingLabel ??= this.label(index);
    const label = this.pendingLabel;
    const isEntered = inner.enter(index);
    this.pendingLabel = undefined;
    const reason = isEntered ? undefined : this.reason(index);
    const bound = inner instanceof BoundedSpace ? inner.latestBound : undefined;
    if (!isEntered) sink.observer?.onPrune(this.plain);
    sink.events.push({
      type: isEntered ? 'enter' : 'prune',
      depth: this.labels.length + 1,
      label,
      ...(reason && { reason }),
      ...(bound !== undefined && { bound }),
    });
    if (isEntered) this.labels.push(label);
    return isEntered;
  }

  override leave(): void {
    const reason = this.deadEndReason;
    this.deadEndReason = undefined;
    this.sink.events.push({ type: 'leave', ...this.here(), ...(reason && { reason }) });
    this.labels.pop();
    this.inner.leave();
  }

  private here(): EventPlace {
    return { depth: this.labels.length, label: this.labels.at(-1) ?? 'start' };
  }
}
