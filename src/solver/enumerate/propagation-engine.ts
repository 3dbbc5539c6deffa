import { BUSY } from '../../core/protocol.js';
import type { Hint } from '../../core/question.js';
import type { Steps } from '../../core/steps.js';
import type { Program } from '../program/program.js';
import { hasImpossibleCycle } from './precedence-cycles.js';
import { IDLE, PropagationQueue } from './propagation-queue.js';
import { propagatorsFor } from './propagators/index.js';
import type { Propagator } from './propagators/propagator.js';
import { UndoableDomains } from './undoable-domains.js';

/** Propagation that runs this long is most likely moving wide bounds a step at a time. */
const mostRunsFor = (propagators: number): number => 20_000 + 30 * propagators;

/** About a millisecond's worth. */
const EFFORT_BETWEEN_PAUSES = 50_000;

/** A program's domains and propagators. It knows nothing of branching. */
export class PropagationEngine {
  readonly program: Program;
  readonly domains: UndoableDomains;
  readonly propagators: readonly Propagator[];
  /** The propagator that last failed, until someone clears it. */
  culprit: Propagator | undefined;
  /** For each definition and then each rule, where its propagators end. */
  private readonly ends: readonly number[];
  private readonly queue: PropagationQueue;
  private readonly isIdempotent: Uint8Array;
  /** Each propagator's effort, in a flat list. */
  private readonly efforts: Int32Array;
  private effortLeft = EFFORT_BETWEEN_PAUSES;
  private pauses = 0;
  private runsLeft = 0;
  private wasRootFeasible = false;
  /** Whether propagation at the root leaves any hope. */
  isRootFeasible = false;
  /** Whether `settle` may throw `BUSY`. */
  mayPause = false;
  /** Whether it did so last time, and must be called again. */
  isPaused = false;

  /** An engine that has propagated at the root. */
  static *of(program: Program): Steps<PropagationEngine> {
    const propagators: Propagator[] = [];
    const ends: number[] = [];
    for (const constraint of program.definitions.concat(program.rules)) {
      for (const propagator of yield* propagatorsFor(constraint)) propagators.push(propagator);
      ends.push(propagators.length);
      yield;
    }
    const engine = new PropagationEngine(
      program,
      propagators,
      ends,
      yield* PropagationQueue.of(program.mins.length, propagators),
    );
    for (let index = 0; index < propagators.length; index++) engine.queue.add(index);
    let outcome: boolean | typeof BUSY = BUSY;
    for (; outcome === BUSY; outcome = engine.propagate(true)) yield;
    engine.isRootFeasible = outcome;
    engine.queue.clear();
    return engine;
  }

  private constructor(
    program: Program,
    propagators: readonly Propagator[],
    ends: readonly number[],
    queue: PropagationQueue,
  ) {
    this.program = program;
    this.propagators = propagators;
    this.ends = ends;
    this.isIdempotent = Uint8Array.from(propagators, (each) => Number(each.isIdempotent));
    this.efforts = Int32Array.from(propagators, (each) => Math.min(each.effort, EFFORT_BETWEEN_PAUSES));
    this.queue = queue;
    this.domains = new UndoableDomains(program.mins, program.maxs, queue);
  }

  /** Makes some values hold at the root, until `retract`. */
  *assume(values: Hint): Steps<void> {
    const { domains } = this;
    this.wasRootFeasible = this.isRootFeasible;
    domains.undoStack.mark();
    let outcome: boolean | typeof BUSY =
      this.isRootFeasible &&
      values.every(([variable, value]) => domains.fix(variable, value)) &&
      this.propagate(true);
    for (; outcome === BUSY; outcome = this.propagate(true)) yield;
    this.isRootFeasible = outcome;
    this.queue.clear();
    domains.undoStack.rebase();
  }

  retract(): void {
    this.reset();
    this.domains.undoStack.unbase();
    this.isRootFeasible = this.wasRootFeasible;
    this.mayPause = false;
  }

  /** Ends a step that began with a mark on the undo stack: propagates its changes, or takes it back and returns false. */
  settle(isFeasible: boolean): boolean {
    const holds = isFeasible && this.propagate(this.mayPause);
    if (holds === BUSY) throw BUSY;
    this.queue.clear();
    if (!holds) this.domains.undoStack.undo();
    return holds;
  }

  /** The culprit's place among the definitions and rules. This clears it. */
  failedConstraint(): number | undefined {
    const index = this.propagators.indexOf(this.culprit as Propagator);
    this.culprit = undefined;
    return index < 0 ? undefined : this.ends.findIndex((end) => end > index);
  }

  /** Goes back to the root, from anywhere. */
  reset(): void {
    const { undoStack } = this.domains;
    this.isPaused = false;
    this.queue.clear();
    while (undoStack.depth > 0) undoStack.undo();
  }

  /** Roughly how many numbers the propagators have read so far. */
  effort(): number {
    return (this.pauses + 1) * EFFORT_BETWEEN_PAUSES - this.effortLeft;
  }

  /** Adding 0 turns the -0 of rounding into 0. */
  valuesOf(variables: readonly number[]): number[] {
    return variables.map((variable) => this.domains.min(variable) + 0);
  }

  /** Runs to a fixed point, or stops short of a distant one and leaves the rest to the search, which can be interrupted. */
  private propagate(mayPause: boolean): boolean | typeof BUSY {
    const { queue, domains, propagators, isIdempotent, efforts } = this;
    if (!this.isPaused) this.runsLeft = mostRunsFor(propagators.length);
    this.isPaused = false;
    for (let index = queue.take(); index !== IDLE; index = queue.take()) {
      if (isIdempotent[index] === 0) queue.release(index);
      const holds = propagators[index].propagate(domains);
      if (isIdempotent[index] === 1) queue.release(index);
      if (!holds) {
        this.culprit = propagators[index];
        return false;
      }
      if (--this.runsLeft === 0) {
        if (hasImpossibleCycle(propagators, domains)) return false;
        queue.skipsWideBounds = true;
      }
      this.effortLeft -= efforts[index];
      if (this.effortLeft > 0) continue;
      this.effortLeft = EFFORT_BETWEEN_PAUSES;
      this.pauses++;
      this.isPaused = mayPause;
      if (mayPause) return BUSY;
    }
    return true;
  }
}
