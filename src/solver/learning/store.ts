import { SearchError } from '../../core/errors.js';
import { isTimeToYield, type Steps } from '../../core/steps.js';
import { BOUNDS, FIXED, HOLES } from '../enumerate/propagation-queue.js';
import type { Propagator } from '../enumerate/propagators/propagator.js';
import type { Parameters } from '../parameters.js';
import { Clauses } from './clauses.js';
import { Differences } from './differences.js';
import { boundOf, type Fact } from './facts.js';
import { FIRST_PROPAGATOR, ORIGINAL, PAUSED, SETTLED, SHARED } from './kernel/codes.js';
import { factsIn, type Host, type Kernel, makeKernel } from './kernel.js';
import { PropagatorReason } from './propagator-reason.js';
import { SharedReasons } from './shared-reasons.js';
import { Sums } from './sums.js';
import { Trail } from './trail.js';
import { TrailedDomains } from './trailed-domains.js';
import { ValueLiterals } from './value-literals.js';

/** About a millisecond's worth. */
const WORK_BETWEEN_PAUSES = 20_000;

/** The constraints of a compiled model. The kernel holds the clauses, sums and differences, and calls back for the propagators. */
export class Store {
  readonly parameters: Parameters;
  readonly kernel: Kernel;
  readonly trail: Trail;
  readonly values: ValueLiterals;
  readonly clauses: Clauses;
  readonly sums: Sums;
  readonly differences: Differences;
  readonly shared: SharedReasons;
  readonly domains: TrailedDomains;
  /** Set once the root itself has failed. */
  isRefuted = false;
  /** Propagation pauses when the trail's work reaches this. */
  pauseAt = 0;
  /** Says whether the domains imply a cycle of precedences, which wide bounds would creep round without end. */
  hasImpossibleCycle: () => boolean = () => false;
  /** Each binds only while its condition is true. */
  private readonly guarded: { readonly propagator: Propagator; readonly condition: number }[] = [];
  private readonly reason: PropagatorReason;
  private onLearned: ((facts: Fact[], glue: number) => void) | undefined;

  constructor(mins: readonly number[], maxs: readonly number[], parameters: Parameters) {
    const kernel = makeKernel(this.host(), parameters);
    const trail = new Trail(kernel);
    this.parameters = parameters;
    this.kernel = kernel;
    this.trail = trail;
    this.values = new ValueLiterals(kernel, trail);
    this.clauses = new Clauses(kernel);
    this.sums = new Sums(kernel, trail);
    this.differences = new Differences(kernel, trail);
    this.shared = new SharedReasons(kernel);
    this.reason = new PropagatorReason(kernel, this.values);
    this.domains = new TrailedDomains(kernel, trail, this.values, mins.length);
    for (let variable = 0; variable < mins.length; variable++)
      trail.addVariable(mins[variable], maxs[variable]);
    trail.truth = 2 * trail.addVariable(1, 1);
    kernel.setTruth(trail.truth);
  }

  /** Roughly, its constraints, with a long one counting as several. */
  get size(): number {
    return this.clauses.size / 4 + this.sums.count + this.differences.count;
  }

  get backtracks(): number {
    return this.kernel.backtrackCount();
  }

  /** At the root. A clause that was learned elsewhere has a glue. */
  addClause(facts: readonly Fact[], glue: number = ORIGINAL): void {
    for (let place = 0; place < facts.length; place++)
      this.kernel.addToDraft(facts[place][0], facts[place][1]);
    this.addDraft(glue);
  }

  /** Adds the facts that the kernel's draft has been given as a clause. */
  addDraft(glue: number = ORIGINAL): void {
    if (!this.kernel.addDraft(glue)) this.isRefuted = true;
  }

  /** It is redundant if other constraints enforce all that it does. */
  addPropagator(propagator: Propagator, condition: number, isRedundant = false): void {
    this.guarded.push({ propagator, condition });
    this.kernel.addPropagator(condition, propagator.variables.length, propagator.isCostly, isRedundant);
  }

  /** The listener sees each learned clause that has at most this glue. */
  reportLearned(mostGlue: number, listener: (facts: Fact[], glue: number) => void): void {
    this.onLearned = listener;
    this.kernel.reportUpTo(mostGlue);
  }

  /** Ends the compilation. Clauses, sums and variables can still be added at the root. */
  *start(): Steps<void> {
    const { kernel, guarded } = this;
    let turn = 0;
    for (const change of [HOLES, BOUNDS, FIXED]) {
      for (let index = 0; index < guarded.length; index++) {
        const { propagator, condition } = guarded[index];
        if ((propagator.wakesOn ?? FIXED) !== change) continue;
        for (const variable of propagator.wakesOn === undefined ? [] : propagator.variables) {
          kernel.subscribe(index, variable, change);
          if (isTimeToYield(turn++)) yield;
        }
        kernel.subscribe(index, condition >> 1, change);
      }
    }
    if (!kernel.followAllEdges()) this.isRefuted = true;
  }

  /** Propagates, and returns false if that fails. */
  *settle(): Steps<boolean> {
    for (;;) {
      const propagation = this.kernel.propagate();
      if (propagation !== PAUSED) return propagation === SETTLED;
      yield* this.pause();
    }
  }

  *pause(): Steps<void> {
    yield;
    this.pauseAt = this.trail.work + WORK_BETWEEN_PAUSES;
    this.kernel.setPause(this.pauseAt);
  }

  private host(): Host {
    return {
      // The memory may grow while the store is still being made.
      onGrowth: () => {
        this.trail?.findBounds();
        this.domains?.findTouched();
      },
      onExhaustion: () => {
        throw new SearchError('the model is too large: the solver would need more than 2 GB for it', []);
      },
      onLearned: (clause, glue) => this.onLearned?.(factsIn(this.kernel, clause), glue),
      runPropagator: (index) => {
        const { trail, domains } = this;
        const { propagator } = this.guarded[index];
        trail.work += propagator.effort;
        if (propagator.propagate(domains)) return true;
        this.kernel.reject(domains.detail);
        return false;
      },
      explainEntry: (entry, needed, view, reached, cause, detail) => {
        if (cause === SHARED) return this.shared.explain(detail);
        const { propagator, condition } = this.guarded[FIRST_PROPAGATOR - cause];
        const { reason } = this;
        reason.isFailure = view === (this.trail.truth ^ 1);
        reason.entry = entry;
        reason.view = view;
        reason.reached = reached;
        reason.needed = needed;
        reason.detail = detail;
        this.trail.work += propagator.variables.length;
        reason.ask(propagator);
        reason.add(condition, boundOf(condition));
      },
      hasImpossibleCycle: () => this.hasImpossibleCycle(),
    };
  }
}
