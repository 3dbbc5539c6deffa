import type { Steps } from '../../core/steps.js';
import { FactList, grown } from './facts.js';
import type { Store } from './store.js';
import { MOST_REREAD_TERMS } from './sums.js';
import { ASSUMPTION_LEVEL, DECISION, NO_ENTRY, type Trail } from './trail.js';

// What is known of an entry during one analysis.
const UNSEEN = 0;
const IN_CONFLICT = 1;
const REDUNDANT = 2;
const NEEDED = 3;
/** A reason that reads more terms than this costs more than a shorter clause saves. */
const MOST_MINIMIZING_COST = MOST_REREAD_TERMS;

/** Sees each fact that takes part in a conflict. */
export interface ConflictListener {
  onConflict(view: number, bound: number): void;
}

/** Turns a failure into a clause, by resolution back to the first unique implication point (Marques-Silva and Sakallah, 1999). */
export class Analysis {
  /** The learned clause. Its first fact is the one to assert, and its second was the last to become false. */
  readonly learned: FactList = new FactList();
  backjumpLevel = 0;
  glue = 0;
  private readonly store: Store;
  private readonly trail: Trail;
  private readonly listener: ConflictListener;
  private readonly facts = new FactList();
  /** By entry: its state, and the highest bound that the conflict needs of it. */
  private states: Uint8Array = new Uint8Array(0);
  private needs: Float64Array = new Float64Array(0);
  private readonly seen: number[] = [];
  /** The conflict's entries from earlier levels. */
  private readonly earlier: number[] = [];
  /** By view, its latest entry among those. */
  private kept: Int32Array = new Int32Array(0);
  /** By level, the last conflict whose clause had a fact there. */
  private levelStamps: Float64Array = new Float64Array(0);
  private stamp = 0;
  private readonly keptLevels: number[] = [];
  /** The entry that resolution has come back to, and how many marked ones of the failure's level lie before it. */
  private entry = 0;
  private open = 0;

  constructor(store: Store, listener: ConflictListener) {
    this.store = store;
    this.trail = store.trail;
    this.listener = listener;
  }

  /** Gathers the facts that cannot all hold, and returns the latest level among them. Call `begin` or `core` next. */
  readFailure(): number {
    const { trail, facts } = this;
    const view = trail.views[trail.size];
    const opposite = trail.lows[view ^ 1];
    this.makeRoom();
    this.store.sums.forgetReasons();
    this.store.shared.forget();
    facts.size = 0;
    facts.push(view ^ 1, opposite);
    this.store.explain(trail.size, 1 - opposite, facts);
    if (trail.causes[trail.size] >= 0) this.store.clauses.noteUse(trail.causes[trail.size]);
    let level = 0;
    for (let place = 0; place < facts.size; place++) {
      if (facts.bounds[place] > trail.rootLows[facts.views[place]])
        level = Math.max(level, trail.levels[trail.entryOf(facts.views[place], facts.bounds[place])]);
    }
    return level;
  }

  /** Starts to learn from the failure. */
  begin(level: number): void {
    this.open = this.markFacts(level);
    this.entry = this.trail.size;
  }

  /** Goes on until the clause is learned, or returns false when it is time to pause. */
  learn(level: number): boolean {
    const { trail, states, store } = this;
    while (trail.work < store.pauseAt) {
      do this.entry--;
      while (states[this.entry] !== IN_CONFLICT);
      if (--this.open === 0) {
        this.writeClause(this.entry);
        this.clear();
        return true;
      }
      this.resolve(this.entry);
      this.open += this.markFacts(level);
    }
    return false;
  }

  /** The details of the decisions that a failure among the assumptions rests on. */
  *core(pause: () => Steps<void>): Steps<number[]> {
    const { trail, states } = this;
    const core = trail.causes[trail.size] === DECISION ? [trail.details[trail.size]] : [];
    for (let open = this.markFacts(ASSUMPTION_LEVEL), entry = trail.size - 1; open > 0; entry--) {
      if (states[entry] !== IN_CONFLICT) continue;
      if (trail.work >= this.store.pauseAt) yield* pause();
      if (trail.causes[entry] === DECISION) core.push(trail.details[entry]);
      this.resolve(entry);
      open += this.markFacts(ASSUMPTION_LEVEL) - 1;
    }
    this.clear();
    return core;
  }

  private resolve(entry: number): void {
    const cause = this.trail.causes[entry];
    this.states[entry] = UNSEEN;
    this.facts.size = 0;
    this.store.explain(entry, this.needs[entry], this.facts);
    if (cause >= 0) this.store.clauses.noteUse(cause);
  }

  /** Marks the entries of the facts just gathered. Returns how many new ones are at this level. */
  private markFacts(level: number): number {
    const { trail, states, needs } = this;
    const { views, bounds, size } = this.facts;
    let added = 0;
    trail.work += size;
    for (let place = 0; place < size; place++) {
      const view = views[place];
      const bound = bounds[place];
      if (bound <= trail.rootLows[view]) continue;
      const entry = trail.entryOf(view, bound);
      if (states[entry] === IN_CONFLICT) {
        if (bound > needs[entry]) needs[entry] = bound;
        continue;
      }
      states[entry] = IN_CONFLICT;
      needs[entry] = bound;
      this.seen.push(entry);
      this.listener.onConflict(view, bound);
      if (trail.levels[entry] === level) added++;
      else this.earlier.push(entry);
    }
    return added;
  }

  private writeClause(implicationPoint: number): void {
    const { trail, kept, earlier, learned, needs, levelStamps } = this;
    const { views, levels } = trail;
    const present = ++this.stamp;
    for (const entry of earlier) {
      kept[views[entry]] = Math.max(kept[views[entry]], entry);
      levelStamps[levels[entry]] = present;
    }
    learned.size = 0;
    learned.push(views[implicationPoint] ^ 1, 1 - needs[implicationPoint]);
    this.backjumpLevel = 0;
    let count = 0;
    // A later bound on the same view implies an earlier one.
    for (const entry of earlier) {
      if (kept[views[entry]] !== entry || views[entry] === views[implicationPoint]) continue;
      if (this.isImplied(entry, needs[entry], 0)) continue;
      learned.push(views[entry] ^ 1, 1 - needs[entry]);
      this.keptLevels[count++] = levels[entry];
      if (levels[entry] <= this.backjumpLevel) continue;
      this.backjumpLevel = levels[entry];
      learned.swap(1, learned.size - 1);
    }
    for (const entry of earlier) kept[views[entry]] = NO_ENTRY;
    const counted = ++this.stamp;
    this.glue = 1;
    for (let place = 0; place < count; place++) {
      if (levelStamps[this.keptLevels[place]] !== counted) this.glue++;
      levelStamps[this.keptLevels[place]] = counted;
    }
  }

  /** Whether the clause's other facts imply this one, by way of reasons (Sörensson and Biere, 2009). */
  private isImplied(entry: number, needed: number, depth: number): boolean {
    const { trail, facts, states, kept, needs } = this;
    if (
      depth === this.store.parameters.mostMinimizingDepth ||
      this.store.costOfReason(entry) > MOST_MINIMIZING_COST
    )
      return false;
    const first = facts.size;
    this.store.explain(entry, needed, facts);
    const end = facts.size;
    let place = first;
    for (; place < end; place++) {
      const view = facts.views[place];
      const bound = facts.bounds[place];
      if (bound <= trail.rootLows[view]) continue;
      // Only an earlier fact may be relied on, or two facts could each be dropped for the other.
      if (kept[view] !== NO_ENTRY && kept[view] < entry && needs[kept[view]] >= bound) continue;
      const source = trail.entryOf(view, bound);
      if (states[source] === REDUNDANT && needs[source] >= bound) continue;
      if (states[source] !== UNSEEN || this.levelStamps[trail.levels[source]] !== this.stamp) break;
      const isImplied = this.isImplied(source, bound, depth + 1);
      states[source] = isImplied ? REDUNDANT : NEEDED;
      needs[source] = bound;
      this.seen.push(source);
      if (!isImplied) break;
    }
    trail.work += (place - first) >> 1;
    facts.size = first;
    return place === end;
  }

  private clear(): void {
    for (const entry of this.seen) this.states[entry] = UNSEEN;
    this.seen.length = this.earlier.length = 0;
  }

  private makeRoom(): void {
    const { trail } = this;
    if (this.states.length < trail.views.length) {
      this.states = grown(this.states, trail.views.length);
      this.needs = grown(this.needs, trail.views.length);
    }
    if (this.kept.length < trail.lows.length) this.kept = grown(this.kept, trail.lows.length, NO_ENTRY);
    if (this.levelStamps.length <= trail.level) this.levelStamps = grown(this.levelStamps, trail.level + 1);
  }
}
