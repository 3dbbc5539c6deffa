import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Precedence } from '../enumerate/propagators/propagator.js';
import { boundOf, type FactList, type Numbers, type NumbersClass } from './facts.js';
import { Lists } from './lists.js';
import { DIFFERENCE, GIVEN, IN_DIFFERENCES, type Trail } from './trail.js';

/** In a list: the edge's head, its gap, its condition and its number. */
const EDGE = 4;
/** Of the constraints that order two views in one way, so many are compared with those of the other way. */
const MOST_COMPARED = 4;

/**
 * Constraints `earlier + gap <= later` on two views, each binding only while a literal is true. One is two edges:
 * edge 2k raises `later` from `earlier`, and edge 2k + 1 is its mirror image, which lowers `earlier` from `later`.
 */
export class Differences {
  /** By edge. */
  readonly tails: number[] = [];
  /** By constraint. */
  readonly gaps: number[] = [];
  readonly conditions: number[] = [];
  private readonly trail: Trail;
  private readonly given: FactList;
  private readonly outgoing: Lists<Numbers>;
  /** By literal, the constraints that it turns on. */
  private readonly enabled = new Lists(new Int32Array(256));

  /** `given` takes the reason for a failure that is found on a cycle. */
  constructor(trail: Trail, Store: NumbersClass, given: FactList) {
    this.trail = trail;
    this.given = given;
    this.outgoing = new Lists(new Store(256));
  }

  makeRoomFor(views: number): void {
    this.outgoing.makeRoomFor(views);
    this.enabled.makeRoomFor(views);
  }

  add(earlier: number, gap: number, later: number, condition: number): void {
    const { trail, outgoing, enabled } = this;
    const constraint = this.gaps.push(gap) - 1;
    this.conditions.push(condition);
    this.tails.push(earlier, later ^ 1);
    for (let edge = 2 * constraint; edge < this.tails.length; edge++) {
      const place = outgoing.append(this.tails[edge], EDGE);
      outgoing.pool.set([this.headOf(edge), gap, condition, edge], place);
      trail.roles[this.tails[edge]] |= IN_DIFFERENCES;
    }
    if (condition === trail.truth) return;
    const place = enabled.append(condition, 1);
    enabled.pool[place] = constraint;
    trail.roles[condition] |= IN_DIFFERENCES;
  }

  /** Follows every edge once, tails before heads, so that a long chain settles in one pass and not in one for each link. */
  *start(): Steps<boolean> {
    const { pool, extents } = this.outgoing;
    const nexts = new Int32Array(2 * this.trail.variables).fill(-1);
    const [stack, finished]: number[][] = [[], []];
    let turn = 0;
    for (const root of this.tails) {
      if (nexts[root] < 0) nexts[stack[stack.push(root) - 1]] = extents[4 * root];
      while (stack.length > 0) {
        if (isTimeToYield(turn++)) yield;
        const view = stack[stack.length - 1];
        const place = nexts[view];
        nexts[view] += EDGE;
        if (place === extents[4 * view + 1]) finished.push(stack.pop() as number);
        else if (nexts[pool[place]] < 0 && this.trail.isTrue(pool[place + 2]))
          nexts[stack[stack.push(pool[place]) - 1]] = extents[4 * pool[place]];
      }
    }
    for (const view of finished.reverse()) {
      if (isTimeToYield(turn++)) yield;
      if (!this.propagate(view)) return false;
    }
    return true;
  }

  propagate(view: number): boolean {
    const { trail, tails } = this;
    const { lows } = trail;
    const { pool, extents } = this.outgoing;
    const low = lows[view];
    const end = extents[4 * view + 1];
    trail.work += (end - extents[4 * view]) >> 3;
    for (let place = extents[4 * view]; place < end; place += EDGE) {
      const head = pool[place];
      const bound = low + pool[place + 1];
      if (bound <= lows[head]) continue;
      const condition = pool[place + 2];
      if (lows[condition] >= boundOf(condition)) {
        if (!this.follow(pool[place + 3], head, bound)) return false;
      } else if (bound + lows[head ^ 1] > 0) trail.raiseLiteral(condition ^ 1, DIFFERENCE, ~pool[place + 3]);
    }
    const { enabled } = this;
    for (
      let place = enabled.extents[4 * view];
      place < enabled.extents[4 * view + 1] && trail.isTrue(view);
      place++
    ) {
      const constraint = enabled.pool[place];
      for (let edge = 2 * constraint; edge < 2 * constraint + 2; edge++) {
        const bound = lows[tails[edge]] + this.gaps[constraint];
        if (bound > lows[this.headOf(edge)] && !this.follow(edge, this.headOf(edge), bound)) return false;
      }
    }
    return true;
  }

  /** The detail is the edge that raised its head, or the complement of one that made its condition false. */
  explain(entry: number, needed: number, reason: FactList): void {
    const { trail } = this;
    const detail = trail.details[entry];
    const edge = detail < 0 ? ~detail : detail;
    const gap = this.gaps[edge >> 1];
    if (detail >= 0) {
      reason.push(this.tails[edge], needed - gap);
      reason.push(this.conditions[edge >> 1], boundOf(this.conditions[edge >> 1]));
      return;
    }
    const opposite = trail.lowBefore(this.tails[edge ^ 1], entry);
    reason.push(this.tails[edge], 1 - gap - opposite);
    reason.push(this.tails[edge ^ 1], opposite);
  }

  /** The constraints in force that order two variables. */
  precedences(): Precedence[] {
    return this.gaps.flatMap((gap, constraint) => {
      const [tail, mirrored] = [this.tails[2 * constraint], this.tails[2 * constraint + 1]];
      if (((tail ^ mirrored) & 1) === 0 || !this.trail.isTrue(this.conditions[constraint])) return [];
      const [earlier, later] = (tail & 1) === 0 ? [tail, mirrored] : [mirrored, tail];
      return [{ earlier: earlier >> 1, gap, later: later >> 1 }];
    });
  }

  /** Visits the conditions of any two constraints that would put each of two views after the other. Bounds alone show that only once they are narrow. */
  *findOpposed(visit: (condition: number, other: number) => void): Steps<void> {
    const { tails, gaps, conditions } = this;
    const views = 2 * this.trail.variables;
    const edgesBetween = new Map<number, number[]>();
    for (let constraint = 0; constraint < gaps.length; constraint++) {
      // Of a constraint's two edges, the one that leaves the lower variable stands for it.
      const edge = 2 * constraint + Number(tails[2 * constraint] >> 1 > tails[2 * constraint + 1] >> 1);
      const [tail, head] = [tails[edge], this.headOf(edge)];
      for (const other of edgesBetween.get((tail ^ 1) * views + (head ^ 1)) ?? [])
        if (gaps[other] + gaps[constraint] > 0 && conditions[other] !== (conditions[constraint] ^ 1))
          visit(conditions[other], conditions[constraint]);
      const alike = edgesBetween.get(tail * views + head);
      if (!alike) edgesBetween.set(tail * views + head, [constraint]);
      else if (alike.length < MOST_COMPARED) alike.push(constraint);
      if (isTimeToYield(constraint)) yield;
    }
  }

  headOf(edge: number): number {
    return this.tails[edge ^ 1] ^ 1;
  }

  /** Raises an edge's head, unless its own last rise led here: such a cycle would raise it without end. */
  private follow(edge: number, head: number, bound: number): boolean {
    const { trail, tails } = this;
    const { latest, causes, details } = trail;
    const own = latest[head];
    if (own < trail.levelStarts[trail.level]) return trail.raise(head, bound, DIFFERENCE, edge);
    let entry = latest[tails[edge]];
    while (entry > own && causes[entry] === DIFFERENCE && details[entry] >= 0) entry = this.sourceOf(entry);
    if (entry !== own) return trail.raise(head, bound, DIFFERENCE, edge);
    this.given.size = 0;
    this.addCondition(edge);
    for (entry = latest[tails[edge]]; entry > own; entry = this.sourceOf(entry))
      this.addCondition(details[entry]);
    return trail.fail(GIVEN, 0);
  }

  /** The entry that an edge's tail had when the edge made this one. */
  private sourceOf(entry: number): number {
    const { latest, previous, details } = this.trail;
    let source = latest[this.tails[details[entry]]];
    while (source >= entry) source = previous[source];
    return source;
  }

  private addCondition(edge: number): void {
    this.given.push(this.conditions[edge >> 1], boundOf(this.conditions[edge >> 1]));
  }
}
