import type { Steps } from '../../core/steps.js';
import { luby } from '../../jobs/with-restarts.js';
import { ActivityDecider, type Decider } from './deciders.js';
import { type Fact, not } from './facts.js';
import {
  ASSUMPTION_LEVEL,
  DECISION,
  FAILED,
  NEEDS_RESTART,
  NEEDS_ROOT,
  OUT_OF_NODES,
  OUT_OF_WORK,
  PAUSED,
  SOLVED,
} from './kernel/codes.js';
import type { Kernel } from './kernel.js';
import type { Lemmas } from './lemmas.js';
import type { Store } from './store.js';
import type { Trail } from './trail.js';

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
  private readonly kernel: Kernel;
  private restarts = 0;
  private vivifiedAt = 0;

  constructor(store: Store) {
    this.store = store;
    this.trail = store.trail;
    this.decider = new ActivityDecider(store);
    this.kernel = store.kernel;
  }

  /** Goes back to the root and propagates there. Returns false if the model has no solution left. */
  *settleRoot(): Steps<boolean> {
    const { store } = this;
    this.kernel.backtrack(0, true);
    this.decider.catchUp();
    this.lemmas?.takeIn();
    store.isRefuted ||= !(yield* store.settle());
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
    const holds = yield* store.settle();
    if (holds) read?.();
    this.kernel.backtrack(0, false);
    if (holds) return true;
    store.addClause([not(fact)]);
    yield* this.settleRoot();
    return false;
  }

  *solve(query: Query): Steps<Verdict> {
    const { store, trail } = this;
    this.kernel.setBudget(trail.work + query.work, store.clauses.conflicts + (query.leastConflicts ?? 0));
    this.isInterrupted = false;
    this.core = [];
    for (;;) {
      if (!(yield* this.settleRoot())) return 'refuted';
      if (store.clauses.isFull()) {
        if (store.parameters.vivification && !(yield* this.vivify())) return 'refuted';
        yield* store.clauses.reduce();
      }
      const verdict = (yield* this.assume(query)) ? yield* this.search(query.decider) : 'refuted';
      if (verdict === 'refuted') {
        this.core = yield* this.findCore();
        if (this.core.length === 0) store.isRefuted = true;
      }
      if (verdict) return verdict;
    }
  }

  /**
   * Assumes that the facts of a new learned clause are false, and keeps only those that the failure rests on (Li and others,
   * 2020). Returns false if the model has no solution left.
   */
  private *vivify(): Steps<boolean> {
    const { store, trail, decider } = this;
    const { clauses, parameters } = store;
    const stopAt = trail.work + (trail.work - this.vivifiedAt) * parameters.vivifyingShare;
    for (const clause of clauses.newest(parameters.mostVivifiedGlue)) {
      if (trail.work > stopAt || store.isRefuted) break;
      const facts = clauses
        .factsOf(clause)
        .sort((a, b) => decider.activityOf(b[0] >> 1) - decider.activityOf(a[0] >> 1));
      if (facts.some((fact) => trail.holds(fact))) continue;
      const holds = yield* this.assume({ assumptions: facts.map(not), work: 0 });
      const core = holds ? facts : (yield* this.findCore()).map((place) => facts[place]);
      this.kernel.backtrack(0, false);
      if (core.length >= facts.length) continue;
      store.addClause(core, Math.max(1, Math.min(clauses.retire(clause), core.length - 1)));
      yield* this.settleRoot();
    }
    this.vivifiedAt = trail.work;
    return !store.isRefuted;
  }

  /** If it returns false, the analysis of the failure has begun. */
  private *assume({ assumptions, isLenient }: Query): Steps<boolean> {
    const { store, trail, kernel } = this;
    let holds = true;
    trail.openLevel();
    for (let place = 0; place < assumptions.length && holds; place++) {
      const view = assumptions[place][0];
      const bound = assumptions[place][1];
      if (trail.low(view) >= bound || (isLenient && bound + trail.low(view ^ 1) > 0)) continue;
      trail.raise(view, bound, DECISION, place);
      const propagation = kernel.propagate();
      holds = propagation === PAUSED ? yield* store.settle() : propagation !== FAILED;
    }
    if (!holds) kernel.beginAnalysis();
    return holds;
  }

  private *findCore(): Steps<number[]> {
    const { kernel } = this;
    while (!kernel.findCore()) yield* this.store.pause();
    return Array.from({ length: kernel.coreSize() }, (_, place) => kernel.coreMember(place));
  }

  /** Searches below the assumptions. Returns undefined if it must start again from the root. */
  private *search(decider: Decider | undefined): Steps<Verdict | undefined> {
    const { store, trail, kernel } = this;
    // A set order of decisions would only come back to the same place after a restart.
    const nextRestart = (): number =>
      decider ? Infinity : store.clauses.conflicts + store.parameters.restartUnit * luby(this.restarts);
    for (let restartAt = nextRestart(); ; ) {
      const halt = kernel.search(this.nodeLimit - this.nodes, restartAt, this.isInterrupted, !decider);
      this.nodes += kernel.nodeCount();
      if (halt === PAUSED) yield* store.pause();
      else if (halt === OUT_OF_NODES) yield;
      else if (halt === FAILED) return 'refuted';
      else if (halt === SOLVED) return 'solved';
      else if (halt === OUT_OF_WORK) return 'unknown';
      else if (halt === NEEDS_ROOT) return undefined;
      else if (halt === NEEDS_RESTART) {
        this.restarts++;
        if (this.lemmas?.hasIncoming) return undefined;
        kernel.backtrack(ASSUMPTION_LEVEL, true);
        restartAt = nextRestart();
      } else {
        if (decider?.examine) {
          const { size } = trail;
          yield* decider.examine();
          if (trail.size > size || trail.hasFailed || this.nodes >= this.nodeLimit) continue;
        }
        const fact = decider?.next();
        if (fact) {
          trail.openLevel();
          trail.raise(fact[0], fact[1], DECISION, 0);
        } else if (!kernel.decide()) return 'solved';
        this.nodes++;
      }
    }
  }
}
