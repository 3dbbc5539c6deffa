import type { Steps } from '../../core/steps.js';
import { luby } from '../../jobs/with-restarts.js';
import { Analysis } from './analysis.js';
import { ActivityDecider, type Decider } from './deciders.js';
import { type Fact, not } from './facts.js';
import type { Lemmas } from './lemmas.js';
import type { Store } from './store.js';
import { ASSUMPTION_LEVEL, DECISION, type Trail } from './trail.js';

/** A trial takes no variable off the heap, and must leave the phases as they are. */
const UNNOTICED = { onUndo(): void {} };

/** One search, under some assumptions. */
export interface Query {
  readonly assumptions: readonly Fact[];
  /** Whether to pass over an assumption that is already false. A refutation then proves nothing. */
  readonly isLenient?: boolean;
  /** How much work to spend before giving up. */
  readonly work: number;
  /** It does not give up before so many conflicts. On a large model, one descent may take more than all the work. */
  readonly leastConflicts?: number;
  /** By default, decisions go by activity. */
  readonly decider?: Decider;
}

/** `'refuted'` means that the assumptions in `core` cannot all hold. With `'solved'`, the trail holds the solution. */
export type Verdict = 'solved' | 'refuted' | 'unknown';

/** Conflict-driven search: decide, propagate, and at each failure learn a clause and jump back to where it first matters. */
export class Learner {
  readonly store: Store;
  readonly decider: ActivityDecider;
  /** Decisions and conflicts. */
  nodes = 0;
  /** It pauses after every node from this one on. */
  nodeLimit: number = Infinity;
  /** Makes the running query end as `'unknown'`. */
  isInterrupted = false;
  /** By their places among the assumptions. */
  core: number[] = [];
  /** Set if other threads search the same model. */
  lemmas: Lemmas | undefined;
  private readonly trail: Trail;
  private readonly analysis: Analysis;
  private restarts = 0;
  private vivifiedAt = 0;

  constructor(store: Store) {
    this.store = store;
    this.trail = store.trail;
    this.decider = new ActivityDecider(store);
    this.analysis = new Analysis(store, this.decider);
  }

  /** Goes back to the root and propagates there. Returns false if the model has no solution left. */
  *settleRoot(): Steps<boolean> {
    const { store } = this;
    store.backtrack(0, this.decider);
    this.decider.catchUp();
    this.lemmas?.takeIn();
    store.isRefuted ||= !(yield* this.settle());
    return !store.isRefuted;
  }

  /**
   * At a settled root, assumes a fact and propagates. If that fails, its negation is added to the root, and it returns false.
   * Otherwise `read` sees the trail first. It ends at the root either way.
   */
  *probe(fact: Fact, read?: () => void): Steps<boolean> {
    const { store, trail } = this;
    trail.openLevel();
    trail.raise(fact[0], fact[1], DECISION, 0);
    const holds = yield* this.settle();
    if (holds) read?.();
    store.backtrack(0, UNNOTICED);
    if (holds) return true;
    store.addClause([not(fact)]);
    yield* this.settleRoot();
    return false;
  }

  *solve(query: Query): Steps<Verdict> {
    const { store, trail } = this;
    const stopAt = trail.work + query.work;
    const leastConflicts = store.clauses.conflicts + (query.leastConflicts ?? 0);
    const isSpent = (): boolean => trail.work >= stopAt && store.clauses.conflicts >= leastConflicts;
    this.isInterrupted = false;
    this.core = [];
    for (;;) {
      if (!(yield* this.settleRoot())) return 'refuted';
      if (store.clauses.isFull()) {
        if (store.parameters.vivification && !(yield* this.vivify())) return 'refuted';
        yield* store.clauses.reduce();
      }
      if (!(yield* this.assume(query))) return yield* this.refute();
      const verdict = yield* this.search(query.decider, isSpent);
      if (verdict) return verdict;
    }
  }

  /**
   * Assumes that the facts of a new learned clause are false, and keeps only those that the failure rests on (Li and others,
   * 2020). Returns false if the model has no solution left.
   */
  private *vivify(): Steps<boolean> {
    const { store, trail, analysis } = this;
    const { clauses, parameters } = store;
    const stopAt = trail.work + (trail.work - this.vivifiedAt) * parameters.vivifyingShare;
    for (const clause of clauses.newest(parameters.mostVivifiedGlue)) {
      if (trail.work > stopAt || store.isRefuted) break;
      const { scores } = this.decider.activity;
      const facts = clauses.factsOf(clause).sort(([a], [b]) => scores[b >> 1] - scores[a >> 1]);
      if (facts.some((fact) => trail.holds(fact))) continue;
      const holds = yield* this.assume({ assumptions: facts.map(not), work: 0 });
      if (!holds) analysis.readFailure();
      const core = holds ? facts : (yield* analysis.core(() => store.pause())).map((place) => facts[place]);
      store.backtrack(0, UNNOTICED);
      if (core.length >= facts.length) continue;
      store.addClause(core, Math.max(1, Math.min(clauses.retire(clause), core.length - 1)));
      yield* this.settleRoot();
    }
    this.vivifiedAt = trail.work;
    return !store.isRefuted;
  }

  private *settle(): Steps<boolean> {
    for (;;) {
      const propagation = this.store.propagate();
      if (propagation !== 'paused') return propagation === 'settled';
      yield* this.store.pause();
    }
  }

  private *assume({ assumptions, isLenient }: Query): Steps<boolean> {
    const { trail } = this;
    trail.openLevel();
    for (let place = 0; place < assumptions.length; place++) {
      const [view, bound] = assumptions[place];
      if (trail.lows[view] >= bound || (isLenient && bound + trail.lows[view ^ 1] > 0)) continue;
      if (!trail.raise(view, bound, DECISION, place)) return false;
      const propagation = this.store.propagate();
      if (propagation === 'failed' || (propagation === 'paused' && !(yield* this.settle()))) return false;
    }
    return true;
  }

  private *refute(): Steps<Verdict> {
    this.analysis.readFailure();
    this.core = yield* this.analysis.core(() => this.store.pause());
    if (this.core.length === 0) this.store.isRefuted = true;
    return 'refuted';
  }

  /** Searches below the assumptions. Returns undefined if it must start again from the root. */
  private *search(decider: Decider | undefined, isSpent: () => boolean): Steps<Verdict | undefined> {
    const { store, trail } = this;
    // A set order of decisions would only come back to the same place after a restart.
    const nextRestart = (): number =>
      decider ? Infinity : store.clauses.conflicts + store.parameters.restartUnit * luby(this.restarts);
    let restartAt = nextRestart();
    for (;;) {
      const propagation = store.propagate();
      if (propagation === 'paused') yield* this.store.pause();
      else if (propagation === 'failed') {
        const level = this.analysis.readFailure();
        if (level <= ASSUMPTION_LEVEL) return yield* this.refute();
        this.analysis.begin(level);
        while (!this.analysis.learn(level)) yield* this.store.pause();
        this.addLearned();
        if (trail.level === 0) return undefined;
      } else if (this.nodes >= this.nodeLimit) yield;
      else if (isSpent() || this.isInterrupted) return 'unknown';
      else if (store.clauses.isFull()) return undefined;
      else if (store.clauses.conflicts >= restartAt) {
        this.restarts++;
        if (this.lemmas?.hasIncoming) return undefined;
        store.backtrack(ASSUMPTION_LEVEL, this.decider);
        restartAt = nextRestart();
      } else {
        if (decider?.examine) {
          const { size } = trail;
          yield* decider.examine();
          if (trail.size > size || trail.hasFailed || this.nodes >= this.nodeLimit) continue;
        }
        const fact = decider?.next() ?? this.decider.next();
        if (!fact) return 'solved';
        this.nodes++;
        trail.openLevel();
        trail.raise(fact[0], fact[1], DECISION, 0);
      }
    }
  }

  private addLearned(): void {
    const { store, analysis } = this;
    const { learned } = analysis;
    this.lemmas?.note(analysis);
    store.clauses.conflicts++;
    if (this.nodes < this.nodeLimit) this.nodes++;
    this.decider.activity.decay(store.parameters.activityDecay);
    store.backtrack(analysis.backjumpLevel, this.decider);
    const cause = learned.size === 1 ? DECISION : store.clauses.add(learned, analysis.glue);
    this.trail.raise(learned.views[0], learned.bounds[0], cause, 0);
  }
}
