import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Parameters } from '../parameters.js';
import { type Fact, type FactList, grown, type Numbers, type NumbersClass } from './facts.js';
import { Lists } from './lists.js';
import type { Trail } from './trail.js';

// A clause is a header and then its facts, each a view and a bound. No view comes twice, and the first two are watched.
const SIZE = 0;
/** How many levels a learned clause spanned (Audemard and Simon, 2009). */
const GLUE = 1;
/** The number of conflicts when it last took part in one. */
const LAST_USE = 2;
/** Where the last search for a new watch ended. Going on from there keeps long clauses cheap (Gent, 2013). */
const SCAN = 3;
const HEADER = 4;
/** In place of a glue. */
const ORIGINAL = 0;

/** A watch is the bound at which the watched fact is false, a blocking fact, and the clause, complemented if it is binary. */
const WATCH = 4;

/** Disjunctions of facts, given and learned, with two watches each, as in MiniSat (Eén and Sörensson, 2003). */
export class Clauses {
  /** The clock by which clauses age. */
  conflicts = 0;
  private readonly trail: Trail;
  private readonly watches: Lists<Numbers>;
  private arena: Numbers;
  private used = 0;
  private usedAfterReducing = 0;
  private learned = 0;
  private learnedFacts = 0;
  private readonly parameters: Parameters;
  private mostLearned: number;

  constructor(trail: Trail, Store: NumbersClass, parameters: Parameters) {
    this.trail = trail;
    this.parameters = parameters;
    this.mostLearned = parameters.firstLearnedLimit;
    this.watches = new Lists(new Store(1024));
    this.arena = new Store(1024);
  }

  /** The numbers that it holds. */
  get size(): number {
    return this.used;
  }

  makeRoomFor(views: number): void {
    this.watches.makeRoomFor(views);
  }

  /** Stores a clause of two facts or more, and watches the first two. */
  add({ views, bounds, size }: FactList, glue: number = ORIGINAL): number {
    const clause = this.used;
    this.used += HEADER + 2 * size;
    if (this.used > this.arena.length) this.arena = grown(this.arena, this.used);
    const { arena } = this;
    arena[clause + SIZE] = size;
    arena[clause + GLUE] = glue;
    arena[clause + LAST_USE] = this.conflicts;
    for (let place = 0; place < size; place++) {
      arena[clause + HEADER + 2 * place] = views[place];
      arena[clause + HEADER + 2 * place + 1] = bounds[place];
    }
    this.attach(clause);
    return clause;
  }

  /** Visits the clauses that a view's bound has left with a false watch. */
  propagate(view: number): boolean {
    const { trail, watches, arena } = this;
    const { lows } = trail;
    const { extents } = watches;
    let { pool } = watches;
    const low = lows[view];
    const falseView = view ^ 1;
    let end = extents[4 * view + 1];
    let place = extents[4 * view];
    let work = end - place;

    while (place < end) {
      if (pool[place] > low || lows[pool[place + 1]] >= pool[place + 2]) {
        place += WATCH;
        continue;
      }
      const clause = pool[place + 3];
      if (clause < 0) {
        if (!trail.raise(pool[place + 1], pool[place + 2], ~clause, 0)) break;
        place += WATCH;
        continue;
      }
      const first = clause + HEADER;
      const own = arena[first] === falseView ? first : first + 2;
      const otherView = arena[2 * first + 2 - own];
      const otherBound = arena[2 * first + 3 - own];
      pool[place + 1] = otherView;
      pool[place + 2] = otherBound;
      if (lows[otherView] >= otherBound) {
        place += WATCH;
        continue;
      }
      const last = first + 2 * arena[clause + SIZE];
      const scan = first + arena[clause + SCAN];
      let next = scan;
      while (next < last && lows[arena[next] ^ 1] + arena[next + 1] > 0) next += 2;
      work += 8 + next - scan;
      if (next === last) {
        next = first + 4;
        while (next < scan && lows[arena[next] ^ 1] + arena[next + 1] > 0) next += 2;
        work += next - first;
        if (next === scan) next = last;
      }
      if (next === last) {
        if (!trail.raise(otherView, otherBound, clause, 0)) break;
        place += WATCH;
        continue;
      }
      arena[clause + SCAN] = next - first;
      const newView = arena[next];
      const newBound = arena[next + 1];
      arena[next] = falseView;
      arena[next + 1] = arena[own + 1];
      arena[own] = newView;
      arena[own + 1] = newBound;
      end -= WATCH;
      pool[place] = pool[end];
      pool[place + 1] = pool[end + 1];
      pool[place + 2] = pool[end + 2];
      pool[place + 3] = pool[end + 3];
      this.watch(newView, newBound, otherView, otherBound, clause);
      ({ pool } = watches);
    }
    extents[4 * view + 1] = end;
    trail.work += work >> 3;
    return place >= end;
  }

  /** A clause raises a view because all its other facts are false. */
  explain(clause: number, view: number, reason: FactList): void {
    const { arena } = this;
    const last = clause + HEADER + 2 * arena[clause + SIZE];
    for (let place = clause + HEADER; place < last; place += 2)
      if (arena[place] !== view) reason.push(arena[place] ^ 1, 1 - arena[place + 1]);
  }

  noteUse(clause: number): void {
    this.arena[clause + LAST_USE] = this.conflicts;
  }

  isFull(): boolean {
    return this.learned > this.mostLearned || this.learnedFacts > this.parameters.mostLearnedFacts;
  }

  /** Deletes the less useful half of the learned clauses, and what the root has settled. The trail must be empty, and at a fixed point. */
  *reduce(): Steps<void> {
    const { arena, used } = this;
    const { lows } = this.trail;
    const worths = Float64Array.from(
      this.all().filter((clause) => arena[clause + GLUE] !== ORIGINAL),
      (clause) => this.worthOf(clause),
    );
    const leastWorth = worths.sort()[worths.length >> 1];
    this.mostLearned = Math.min(
      this.parameters.mostLearned,
      this.mostLearned + this.parameters.learnedLimitStep,
    );
    this.watches.clear();
    this.used = this.learned = this.learnedFacts = 0;
    for (let clause = 0, last = 0, turn = 0; clause < used; clause = last) {
      if (isTimeToYield(turn++)) yield;
      last = clause + HEADER + 2 * arena[clause + SIZE];
      let isKept = arena[clause + GLUE] === ORIGINAL || this.worthOf(clause) > leastWorth;
      for (let place = clause + HEADER; place < last && isKept; place += 2)
        isKept = lows[arena[place]] < arena[place + 1];
      if (!isKept) continue;
      const moved = this.used;
      for (let field = 0; field < HEADER; field++) arena[this.used++] = arena[clause + field];
      for (let place = clause + HEADER; place < last; place += 2) {
        if (lows[arena[place] ^ 1] + arena[place + 1] > 0) continue;
        arena[this.used++] = arena[place];
        arena[this.used++] = arena[place + 1];
      }
      arena[moved + SIZE] = (this.used - moved - HEADER) / 2;
      this.attach(moved);
    }
    this.usedAfterReducing = this.used;
  }

  /** The clauses that the model itself gave. */
  *originals(): Generator<Fact[]> {
    for (const clause of this.all()) if (this.arena[clause + GLUE] === ORIGINAL) yield this.factsOf(clause);
  }

  /** Those of more than two facts that were learned since the last reduction, the most useful first. */
  newest(mostGlue: number): number[] {
    const { arena } = this;
    return this.all(this.usedAfterReducing)
      .filter(
        (clause) =>
          arena[clause + GLUE] !== ORIGINAL && arena[clause + GLUE] <= mostGlue && arena[clause + SIZE] > 2,
      )
      .sort((a, b) => this.worthOf(b) - this.worthOf(a));
  }

  factsOf(clause: number): Fact[] {
    const { arena } = this;
    const facts: Fact[] = [];
    for (let place = clause + HEADER; facts.length < arena[clause + SIZE]; place += 2)
      facts.push([arena[place], arena[place + 1]]);
    return facts;
  }

  /** Has the next reduction delete a learned clause, and returns its glue. */
  retire(clause: number): number {
    this.arena[clause + LAST_USE] = -(2 ** 30);
    return this.arena[clause + GLUE];
  }

  private all(first = 0): number[] {
    const clauses: number[] = [];
    for (let clause = first; clause < this.used; clause += HEADER + 2 * this.arena[clause + SIZE])
      clauses.push(clause);
    return clauses;
  }

  private worthOf(clause: number): number {
    return this.arena[clause + LAST_USE] + this.parameters.glueBonus / this.arena[clause + GLUE] ** 2;
  }

  private attach(clause: number): void {
    const { arena } = this;
    const first = clause + HEADER;
    arena[clause + SCAN] = 4;
    const tagged = arena[clause + SIZE] === 2 ? ~clause : clause;
    this.watch(arena[first], arena[first + 1], arena[first + 2], arena[first + 3], tagged);
    this.watch(arena[first + 2], arena[first + 3], arena[first], arena[first + 1], tagged);
    if (arena[clause + GLUE] === ORIGINAL) return;
    this.learned++;
    this.learnedFacts += arena[clause + SIZE];
  }

  private watch(
    view: number,
    bound: number,
    blockerView: number,
    blockerBound: number,
    clause: number,
  ): void {
    const place = this.watches.append(view ^ 1, WATCH);
    const { pool } = this.watches;
    pool[place] = 1 - bound;
    pool[place + 1] = blockerView;
    pool[place + 2] = blockerBound;
    pool[place + 3] = clause;
  }
}
