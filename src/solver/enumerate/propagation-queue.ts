import { isTimeToYield, type Steps } from '../../core/steps.js';
import { groupBy } from '../../support/group-by.js';
/** What happened to a domain. A propagator that waits for one of these is woken by those above it too. */
export const FIXED = 2;
export const BOUNDS = 1;
export const HOLES = 0;
export type Change = typeof FIXED | typeof BOUNDS | typeof HOLES;

export const IDLE = -1;

export interface Watcher {
  readonly variables: readonly number[];
  /** Without it, the propagator runs only at the root. */
  readonly wakesOn: Change | undefined;
  /** Whether to wait until all the cheap ones have run. */
  readonly isCostly: boolean;
}

/** The propagators that have yet to see a change, by number: two queues, linked through one array. */
export class PropagationQueue {
  /** While set, a wide variable wakes its propagators only by becoming fixed. */
  skipsWideBounds = false;
  /** Those of variable v that wait for change c start at `starts[3v + c]`. */
  private readonly starts: Int32Array;
  private readonly watchers: Int32Array;
  private readonly isWaiting: Uint8Array;
  private readonly queueOf: Uint8Array;
  /** The last two entries are the queues' heads. */
  private readonly links: Int32Array;
  private readonly tails: Int32Array;

  static *of(variableCount: number, propagators: readonly Watcher[]): Steps<PropagationQueue> {
    const [slots, owners]: number[][] = [[], []];
    for (const [index, { variables, wakesOn }] of propagators.entries()) {
      if (wakesOn === undefined) continue;
      for (const variable of variables) {
        slots.push(3 * variable + wakesOn);
        if (isTimeToYield(owners.push(index))) yield;
      }
    }
    const [starts, order] = groupBy(slots, 3 * variableCount);
    yield;
    return new PropagationQueue(
      starts,
      order.map((place) => owners[place]),
      propagators,
    );
  }

  private constructor(starts: Int32Array, watchers: Int32Array, propagators: readonly Watcher[]) {
    this.starts = starts;
    this.watchers = watchers;
    this.isWaiting = new Uint8Array(propagators.length);
    this.queueOf = Uint8Array.from(propagators, ({ isCostly }) => Number(isCostly));
    this.links = new Int32Array(propagators.length + 2).fill(IDLE);
    this.tails = Int32Array.of(propagators.length, propagators.length + 1);
  }

  wake(variable: number, change: Change): void {
    const { starts, watchers, isWaiting } = this;
    for (let place = starts[3 * variable], end = starts[3 * variable + change + 1]; place < end; place++) {
      if (isWaiting[watchers[place]] === 0) this.add(watchers[place]);
    }
  }

  add(propagator: number): void {
    const queue = this.queueOf[propagator];
    this.isWaiting[propagator] = 1;
    this.links[this.tails[queue]] = propagator;
    this.links[propagator] = IDLE;
    this.tails[queue] = propagator;
  }

  /** The next propagator, or IDLE. Nothing wakes it until it is released. */
  take(): number {
    const { links } = this;
    const queue = links[links.length - 2] === IDLE ? 1 : 0;
    const head = links.length - 2 + queue;
    const propagator = links[head];
    if (propagator === IDLE) return IDLE;
    links[head] = links[propagator];
    if (links[head] === IDLE) this.tails[queue] = head;
    return propagator;
  }

  release(propagator: number): void {
    this.isWaiting[propagator] = 0;
  }

  clear(): void {
    for (let propagator = this.take(); propagator !== IDLE; propagator = this.take())
      this.release(propagator);
    this.skipsWideBounds = false;
  }
}
