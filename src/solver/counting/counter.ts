// Counts a program without listing it: branch, propagate, split what is left into independent parts, multiply their counts, and
// remember each part by its key (Bayardo and Pehoushek, 2000; Thurley, 2006).
import { BUSY } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import type { Meter } from '../../jobs/count-by-parts.js';
import { type Counted, Diagram, type Gate, NONE, UNIT } from '../../jobs/diagram/diagram.js';
import { bytesOf } from '../../jobs/diagram/polynomial.js';
import { Memo } from '../../jobs/memo.js';
import { MOST_LISTED } from '../enumerate/brancher.js';
import { PropagationEngine } from '../enumerate/propagation-engine.js';
import type { CountingForm } from './counting-form.js';
import { type Part, type Split, Splitter } from './splitter.js';

export type Bounds = readonly (readonly [variable: number, min: number, max: number])[];

const WORK_BETWEEN_PAUSES = 20_000;
/** What a part on the stack takes for each of its variables and constraints. */
const ITEM_BYTES = 16;

/** A part that is being counted, branch by branch. */
interface Frame {
  readonly part: Part;
  /** The least value of the part's first variable that no branch has had. */
  next: number;
  sum: Gate;
  /** The open branch, how many of its parts are done, and their product. */
  split: Split | undefined;
  done: number;
  product: Gate;
}

const sizeOf = ({ variables, constraints }: Part): number => variables.length + constraints.length;

export class Counter {
  private readonly form: CountingForm;
  private readonly engine: PropagationEngine;
  private readonly splitter: Splitter;
  private readonly megabytes: number;
  private readonly mostGateBytes: number;
  private diagram: Diagram;
  private memo: Memo<Gate>;

  /** Past `gateMegabytes`, its diagram keeps only counts. */
  static *of(form: CountingForm, megabytes: number, gateMegabytes: number): Steps<Counter> {
    return new Counter(form, yield* PropagationEngine.of(form.program), megabytes, gateMegabytes);
  }

  private constructor(
    form: CountingForm,
    engine: PropagationEngine,
    megabytes: number,
    gateMegabytes: number,
  ) {
    this.form = form;
    this.engine = engine;
    this.splitter = new Splitter(form, engine.domains);
    this.megabytes = megabytes;
    this.mostGateBytes = gateMegabytes * 2 ** 20;
    this.diagram = new Diagram(gateMegabytes > 0, form.carried.mostExponent);
    this.memo = this.newMemo();
    engine.mayPause = true;
  }

  /** The solutions within some bounds. Undefined if the memory will not do. A new call ends the one before. */
  *count(bounds: Bounds, meter: Meter): Steps<Counted | undefined> {
    const { engine, form } = this;
    engine.reset();
    const everything = { variables: [...form.order], constraints: [...form.remainders.keys()], key: '' };
    const top: Frame = {
      part: everything,
      next: Infinity,
      sum: NONE,
      split: undefined,
      done: 0,
      product: UNIT,
    };
    if (engine.isRootFeasible) yield* this.openBranch(top, bounds, meter);
    const frames = [top];
    for (let pauseAt = 0, stackBytes = 0; ; ) {
      while (meter.work >= pauseAt || meter.nodes >= meter.nodeLimit) {
        pauseAt = meter.work + WORK_BETWEEN_PAUSES;
        yield;
      }
      if (this.diagram.gates && this.diagram.bytes > this.mostGateBytes) this.forgetGates();
      const { diagram, memo } = this;
      const frame = frames[frames.length - 1];
      const { part, split } = frame;
      let counted: Gate | undefined;
      if (split && frame.done < split.parts.length && frame.product !== NONE) {
        const next = split.parts[frame.done];
        counted = memo.get(next.key);
        if (!counted) {
          frames.push({ part: next, next: -Infinity, sum: NONE, split: undefined, done: 0, product: UNIT });
          stackBytes += ITEM_BYTES * sizeOf(next);
        }
      } else if (split) yield* this.closeBranch(frame, split);
      else if (this.hasBranch(frame)) yield* this.openBranch(frame, [this.nextBranch(frame)], meter);
      else if (frame === top)
        return { diagram, root: top.sum, accepts: (exponent) => form.carried.accepts(exponent) };
      else {
        frames.pop();
        stackBytes -= ITEM_BYTES * sizeOf(part);
        counted = frame.sum;
        memo.set(part.key, counted);
        const { counts } = counted.counts;
        if (counts[counts.length >> 1] > meter.largest) meter.largest = counts[counts.length >> 1];
      }
      if (counted) {
        const parent = frames[frames.length - 1];
        parent.product = yield* diagram.product(parent.product, counted);
        parent.done++;
      }
      meter.work += 1 + diagram.work;
      diagram.work = 0;
      const terms = frame.sum.counts.counts.length + frame.product.counts.counts.length;
      if (stackBytes + 200 * terms > Math.max(1, this.megabytes / 4) * 2 ** 20) return undefined;
    }
  }

  private newMemo(): Memo<Gate> {
    return new Memo(this.megabytes / 3, ({ counts }) => bytesOf(counts));
  }

  /** The remembered gates hold on to their inputs, so they go too. */
  private forgetGates(): void {
    this.diagram = new Diagram(false, this.diagram.mostExponent);
    this.memo = this.newMemo();
  }

  /** A part with no determined variable counts once, if it has any solution. */
  private hasBranch({ part: { variables }, next, sum }: Frame): boolean {
    if (next === Infinity || next > this.engine.domains.max(variables[0])) return false;
    return sum === NONE || this.form.isDetermined[variables[0]] === 1;
  }

  /** The next value of the part's first variable, or a half of its range. */
  private nextBranch(frame: Frame): Bounds[number] {
    const { domains } = this.engine;
    const [variable] = frame.part.variables;
    const min = domains.after(variable, frame.next - 1);
    const isHalved = domains.size(variable) > MOST_LISTED;
    const max = !isHalved ? min : frame.next === -Infinity ? domains.middle(variable) : domains.max(variable);
    frame.next = max + 1;
    return [variable, min, max];
  }

  private *openBranch(frame: Frame, bounds: Bounds, meter: Meter): Steps<void> {
    const { engine } = this;
    const { domains } = engine;
    const effort = engine.effort();
    domains.undoStack.mark();
    let holds = bounds.every(([variable, min, max]) => domains.confine(variable, min, max));
    for (let isBusy = true; isBusy; ) {
      try {
        holds = engine.settle(holds);
        isBusy = false;
      } catch (thrown) {
        if (thrown !== BUSY) throw thrown;
        yield;
      }
    }
    meter.work += 20 + engine.effort() - effort;
    if (!holds) return;
    while (meter.nodes >= meter.nodeLimit) yield;
    meter.nodes++;
    meter.work += 4 * sizeOf(frame.part);
    frame.split = this.splitter.split(frame.part);
    frame.done = 0;
    frame.product = UNIT;
  }

  private *closeBranch(frame: Frame, { values, shift, free }: Split): Steps<void> {
    const { diagram } = this;
    const { domains } = this.engine;
    let { product } = frame;
    for (const variable of product === NONE ? [] : free)
      product = yield* diagram.product(
        product,
        diagram.range(variable, domains.min(variable), domains.max(variable)),
      );
    if (product !== NONE) frame.sum = diagram.sum(frame.sum, diagram.fixing(product, values, shift));
    frame.split = undefined;
    domains.undoStack.undo();
  }
}
