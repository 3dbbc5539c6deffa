import type { Steps } from '../../core/steps.js';
import { BOUNDS, FIXED, HOLES, IDLE, PropagationQueue } from '../enumerate/propagation-queue.js';
import type { Propagator } from '../enumerate/propagators/propagator.js';
import { MOST_WITH_HOLES } from '../enumerate/undoable-domains.js';
import type { Parameters } from '../parameters.js';
import { Clauses } from './clauses.js';
import { Differences } from './differences.js';
import { boundOf, type Fact, FactList, type NumbersClass } from './facts.js';
import { PropagatorReason } from './propagator-reason.js';
import { SharedReasons } from './shared-reasons.js';
import { Sums } from './sums.js';
import {
  ASSUMPTION_LEVEL,
  DECISION,
  DIFFERENCE,
  FIRST_PROPAGATOR,
  GIVEN,
  HAS_VALUE_LITERALS,
  IN_DIFFERENCES,
  IN_PROPAGATORS,
  IN_SUMS,
  IS_VALUE_LITERAL,
  SHARED,
  SUM,
  Trail,
  VALUE_LITERAL,
} from './trail.js';
import { TrailedDomains } from './trailed-domains.js';
import { ValueLiterals } from './value-literals.js';

/** A model whose numbers stay below this keeps its clauses in 32 bits. */
export const MAX_INT32_BOUND: number = 2 ** 29;

/** About a millisecond's worth. */
const WORK_BETWEEN_PAUSES = 20_000;

export type Propagation = 'settled' | 'failed' | 'paused';

/** A propagator that binds only while a literal is true. */
interface Guarded {
  readonly propagator: Propagator;
  readonly condition: number;
  /** Whether other constraints enforce all that it does. If so, it sits out more turns each time that it finds nothing. */
  readonly isRedundant: boolean;
  backoff: number;
  skipped: number;
}

/** The constraints of a compiled model, which propagate through one trail and explain its entries on demand. */
export class Store {
  readonly parameters: Parameters;
  readonly trail: Trail = new Trail();
  readonly values: ValueLiterals = new ValueLiterals(this.trail);
  readonly sums: Sums = new Sums(this.trail);
  readonly shared: SharedReasons = new SharedReasons(this.trail);
  readonly clauses: Clauses;
  readonly differences: Differences;
  readonly domains: TrailedDomains;
  /** The reason for a failure whose cause is `GIVEN`. */
  readonly given: FactList = new FactList();
  /** A clause that is being written. */
  readonly draft: FactList = new FactList();
  /** Set once the root itself has failed. */
  isRefuted = false;
  backtracks = 0;
  /** `propagate` pauses when the trail's work reaches this. */
  pauseAt = 0;
  /** Says whether the domains imply a cycle of precedences, which wide bounds would creep round without end. */
  hasImpossibleCycle: () => boolean = () => false;
  private readonly guarded: Guarded[] = [];
  private readonly reason = new PropagatorReason(this.trail, this.values);
  /** By view, its place in the draft, if it has one. */
  private draftPlaces: Int32Array = new Int32Array(0);
  private queue!: PropagationQueue;
  private queuedVariables = 0;
  /** The first entry that has not been propagated. */
  private head = 0;
  /** Past this entry, propagation is most likely moving wide bounds a step at a time. */
  private creepsAt = Infinity;
  private skipsWideBounds = false;
  private hasEverSkipped = false;

  constructor(
    mins: readonly number[],
    maxs: readonly number[],
    Numbers: NumbersClass,
    parameters: Parameters,
  ) {
    this.parameters = parameters;
    this.clauses = new Clauses(this.trail, Numbers, parameters);
    this.differences = new Differences(this.trail, Numbers, this.given);
    this.domains = new TrailedDomains(this.trail, this.values, mins.length);
    for (let variable = 0; variable < mins.length; variable++)
      this.trail.addVariable(mins[variable], maxs[variable]);
    this.trail.truth = 2 * this.addVariable(1, 1);
  }

  /** Roughly, its constraints, with a long one counting as several. */
  get size(): number {
    return this.clauses.size / 8 + this.sums.count + this.differences.gaps.length;
  }

  addVariable(min: number, max: number): number {
    const variable = this.trail.addVariable(min, max);
    const views = this.trail.lows.length;
    if (views === this.draftPlaces.length) return variable;
    this.draftPlaces = new Int32Array(views);
    for (const part of [this.clauses, this.differences, this.sums, this.values]) part.makeRoomFor(views);
    return variable;
  }

  /** At the root. A clause that was learned elsewhere has a glue. */
  addClause(facts: readonly Fact[], glue?: number): void {
    for (const [view, bound] of facts) this.draft.push(view, bound);
    this.addDraft(glue);
  }

  /** Adds the facts in `draft` as a clause, and empties it. */
  addDraft(glue?: number): void {
    const { trail, draft, draftPlaces: places } = this;
    const { views, bounds, size } = draft;
    let isSatisfied = false;
    draft.size = 0;
    for (let place = 0; place < size && !isSatisfied; place++) {
      const view = views[place];
      const bound = bounds[place];
      const earlier = places[view];
      isSatisfied = trail.lows[view] >= bound;
      // Of two facts on one view, the weaker says as much as both.
      if (earlier < draft.size && views[earlier] === view) bounds[earlier] = Math.min(bounds[earlier], bound);
      else if (bound + trail.lows[view ^ 1] <= 0) {
        places[view] = draft.size;
        draft.push(view, bound);
      }
    }
    if (!isSatisfied) {
      if (draft.size > 1) this.clauses.add(draft, glue);
      else if (draft.size === 1) trail.raise(views[0], bounds[0], DECISION, 0);
      else this.isRefuted = true;
    }
    draft.size = 0;
  }

  addPropagator(propagator: Propagator, condition: number, isRedundant = false): void {
    this.guarded.push({ propagator, condition, isRedundant, backoff: 0, skipped: 0 });
  }

  /** Ends the compilation. Clauses, sums and variables can still be added at the root. */
  *start(): Steps<void> {
    const { trail } = this;
    const watchers = this.guarded.map(({ propagator: { variables, wakesOn, isCostly }, condition }) => ({
      variables: wakesOn === undefined ? [condition >> 1] : [...variables, condition >> 1],
      wakesOn: wakesOn ?? FIXED,
      isCostly,
    }));
    this.queuedVariables = trail.variables;
    this.queue = yield* PropagationQueue.of(trail.variables, watchers);
    for (const [index, { variables }] of watchers.entries()) {
      this.queue.add(index);
      for (const variable of variables) {
        trail.roles[2 * variable] |= IN_PROPAGATORS;
        trail.roles[2 * variable + 1] |= IN_PROPAGATORS;
      }
    }
    if (!(yield* this.differences.start())) this.isRefuted = true;
  }

  /** Runs to a fixed point, cheapest constraints first. It stops short of a distant one, and leaves the rest to the search. */
  propagate(): Propagation {
    const { trail, sums } = this;
    if (trail.hasFailed) return this.end('failed');
    if (this.creepsAt === Infinity) this.creepsAt = trail.size + 20_000 + 30 * trail.variables;
    for (;;) {
      if (trail.work >= this.pauseAt) return 'paused';
      let holds: boolean;
      if (trail.size > this.creepsAt && !this.skipsWideBounds) holds = this.stopCreeping();
      else if (this.head < trail.size) holds = this.propagateEntry(this.head++);
      else if (sums.hasWaiting()) holds = sums.propagateNext();
      else {
        const index = this.queue.take();
        if (index === IDLE) return this.end('settled');
        holds = this.runPropagator(index);
      }
      if (!holds) return this.end('failed');
    }
  }

  *pause(): Steps<void> {
    yield;
    this.pauseAt = this.trail.work + WORK_BETWEEN_PAUSES;
  }

  /** Takes back the entries of all later levels. `onUndo` sees each view just before its bound goes back. */
  backtrack(level: number, listener: { onUndo(view: number): void }): void {
    const { trail, sums } = this;
    const { lows, latest, roles, views, befores, afters, previous } = trail;
    trail.hasFailed = false;
    if (level >= trail.level) return;
    this.backtracks++;
    const first = trail.levelStarts[level + 1];
    for (let entry = trail.size - 1; entry >= first; entry--) {
      const view = views[entry];
      listener.onUndo(view);
      if (entry < this.head && (roles[view] & IN_SUMS) !== 0)
        sums.uncountRise(view, afters[entry] - befores[entry]);
      if ((roles[view] & (IN_PROPAGATORS | IS_VALUE_LITERAL)) !== 0) this.touch(view);
      lows[view] = befores[entry];
      latest[view] = previous[entry];
    }
    trail.size = this.head = first;
    trail.level = level;
    this.end('failed');
  }

  /** Adds to `facts` some that were true before an entry, and that imply its view is at least `needed`. */
  explain(entry: number, needed: number, facts: FactList): void {
    const { trail } = this;
    const cause = trail.causes[entry];
    if (cause >= 0) this.clauses.explain(cause, trail.views[entry], facts);
    else if (cause === DIFFERENCE) this.differences.explain(entry, needed, facts);
    else if (cause === SUM) this.sums.explain(entry, needed, facts);
    else if (cause === VALUE_LITERAL) this.values.explain(entry, needed, facts);
    else if (cause === SHARED) this.shared.explain(trail.details[entry], facts);
    else if (cause === GIVEN) for (const [view, bound] of this.given.toFacts()) facts.push(view, bound);
    else if (cause !== DECISION) {
      const { propagator, condition } = this.guarded[FIRST_PROPAGATOR - cause];
      this.reason.explain(propagator, entry, needed, facts);
      facts.push(condition, boundOf(condition));
    }
  }

  /** How many terms or variables it takes to explain an entry. A clause is ready as it is, and a decision has no reason. */
  costOfReason(entry: number): number {
    const cause = this.trail.causes[entry];
    if (cause === SUM) return this.sums.sizeOf(this.trail.details[entry]);
    if (cause <= FIRST_PROPAGATOR) return this.guarded[FIRST_PROPAGATOR - cause].propagator.variables.length;
    return cause === DECISION || cause === SHARED ? Infinity : 0;
  }

  private propagateEntry(entry: number): boolean {
    const { trail } = this;
    const view = trail.views[entry];
    const roles = trail.roles[view];
    const isQuiet = this.skipsWideBounds && trail.span(view) >= MOST_WITH_HOLES;
    trail.work++;
    if ((roles & IN_SUMS) !== 0)
      this.sums.countRise(view, trail.afters[entry] - trail.befores[entry], isQuiet);
    if (
      (roles & HAS_VALUE_LITERALS) !== 0 &&
      !this.values.onBound(view, trail.befores[entry], trail.afters[entry])
    )
      return false;
    // The other bound may have changed while wide bounds were being skipped.
    if (this.hasEverSkipped && trail.span(view) === 0 && !this.revisit(view ^ 1)) return false;
    // A later entry for the same view will do the rest.
    if (trail.latest[view] !== entry) return true;
    if ((roles & IS_VALUE_LITERAL) !== 0 && !this.values.onLiteral(view)) return false;
    if (!this.clauses.propagate(view)) return false;
    if ((roles & (IN_PROPAGATORS | IS_VALUE_LITERAL)) !== 0) {
      this.touch(view);
      if (!isQuiet) this.wake(view, roles);
    }
    return (roles & IN_DIFFERENCES) === 0 || isQuiet || this.differences.propagate(view);
  }

  private revisit(view: number): boolean {
    this.sums.countRise(view, 0, false);
    return this.differences.propagate(view);
  }

  private wake(view: number, roles: number): void {
    if ((roles & IN_PROPAGATORS) !== 0)
      this.queue.wake(view >> 1, this.trail.span(view) === 0 ? FIXED : BOUNDS);
    const owner = (roles & IS_VALUE_LITERAL) === 0 ? Infinity : this.values.owners[view >> 1];
    if (owner < this.queuedVariables) this.queue.wake(owner, HOLES);
  }

  private touch(view: number): void {
    const { groups, touched } = this.domains;
    const owner =
      (this.trail.roles[view] & IS_VALUE_LITERAL) === 0 ? view >> 1 : this.values.owners[view >> 1];
    if (view >> 1 < groups.length) touched[groups[view >> 1]] = 1;
    if (owner < groups.length) touched[groups[owner]] = 1;
  }

  private runPropagator(index: number): boolean {
    const { trail, domains } = this;
    const guarded = this.guarded[index];
    const { propagator, condition } = guarded;
    const { size } = trail;
    this.queue.release(index);
    if (!trail.isTrue(condition) || (trail.level > ASSUMPTION_LEVEL && ++guarded.skipped <= guarded.backoff))
      return true;
    trail.work += propagator.effort;
    domains.cause = FIRST_PROPAGATOR - index;
    const holds = propagator.propagate(domains) && !trail.hasFailed;
    guarded.skipped = 0;
    if (!holds) guarded.backoff = 0;
    else if (trail.size > size) guarded.backoff /= 2;
    else if (guarded.isRedundant)
      guarded.backoff = Math.min(this.parameters.mostBackoff, guarded.backoff + 1);
    return holds || (!trail.hasFailed && trail.fail(domains.cause, domains.detail));
  }

  /** The reason for a cycle is every decision so far. */
  private stopCreeping(): boolean {
    const { trail, given } = this;
    this.skipsWideBounds = this.hasEverSkipped = true;
    if (!this.hasImpossibleCycle()) return true;
    given.size = 0;
    for (let entry = 0; entry < trail.size; entry++)
      if (trail.causes[entry] === DECISION) given.push(trail.views[entry], trail.afters[entry]);
    return trail.fail(GIVEN, 0);
  }

  private end(propagation: Propagation): Propagation {
    this.creepsAt = Infinity;
    this.skipsWideBounds = false;
    if (propagation === 'failed') {
      this.sums.clearWaiting();
      this.queue.clear();
    } else if (this.trail.level === 0) {
      this.trail.forgetRootEntries();
      this.head = 0;
    }
    return propagation;
  }
}
