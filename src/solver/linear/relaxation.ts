import type { Steps } from '../../core/steps.js';
import type { Compiled } from '../learning/encode/compile.js';
import type { Store } from '../learning/store.js';
import type { Trail } from '../learning/trail.js';
import { type LinearForm, linearize } from './linearize.js';
import { Proof } from './proof.js';
import type { Box, Row } from './row.js';
import { Simplex, type Status, unitsFor } from './simplex.js';
import { Subtours } from './subtours.js';

/** Numbers that the kernel reads in the time of one unit of a trail's work. */
const READS_PER_WORK = 24;
const READS_BETWEEN_PAUSES = 1_000_000;
const SOLVES_PER_CLEANING = 16;
const LEAST_PERTURBATION = 0.01;
/** A value this near a whole number counts as one. */
export const INTEGRAL = 1e-5;

/** The linear relaxation of a store. Rows wait in a pool, and join the simplex only once its solution breaks them. */
export class Relaxation {
  readonly store: Store;
  readonly form: LinearForm;
  readonly simplex: Simplex;
  /** The bounds at the root, as of the last solve there, and those of the last solve. */
  readonly root: Box;
  readonly box: Box;
  /** That of the last solve. After `'failed'`, the numbers have gone bad, and it does nothing more. */
  status: Status = 'paused';
  private readonly trail: Trail;
  private readonly goal: number | undefined;
  private readonly proof: Proof;
  private readonly subtours: Subtours;
  private cuts: Row[] = [];
  private readonly poolEntries: number;
  private scannedAt = -Infinity;
  private chargedReads = 0;
  private solves = 0;
  /** Both are parts of their usual amounts. */
  private perturbation = 1;
  private margin = 1;

  /** The store must be at a settled root. */
  static *of(compiled: Compiled, goal: number | undefined): Steps<Relaxation> {
    return new Relaxation(compiled, yield* linearize(compiled, goal), goal);
  }

  private constructor(compiled: Compiled, form: LinearForm, goal: number | undefined) {
    const { store } = compiled;
    const { length } = form.variables;
    const newBox = (): Box => ({ mins: new Float64Array(length), maxs: new Float64Array(length) });
    this.store = store;
    this.trail = store.trail;
    this.form = form;
    this.goal = goal;
    [this.root, this.box] = [newBox(), newBox()];
    this.readBounds(this.root);
    const mostRows = Math.min(store.parameters.mostSimplexRows, form.rows.length + store.parameters.mostCuts);
    this.simplex = new Simplex(unitsFor(form.rows, length), this.root, mostRows);
    this.simplex.setCosts(form.costs);
    this.proof = new Proof(store, form, this.root, goal);
    this.subtours = new Subtours(compiled, form, this.root);
    this.poolEntries = form.rows.reduce((sum, { columns }) => sum + columns.length + 8, 0);
    this.trail.work += this.poolEntries / 2;
  }

  /** The least score that the last solve allows, not exactly. */
  get bound(): number {
    return this.simplex.objective + this.form.constant;
  }

  /** Solves under the trail's bounds, for at most so much work, and puts what follows on the trail. That may be a failure. */
  *propagate(work: number): Steps<void> {
    const { simplex, trail, box, proof, goal } = this;
    if (this.status === 'failed') return;
    if (this.status === 'optimal' && ++this.solves % SOLVES_PER_CLEANING === 0)
      simplex.dropIdleRows(this.store.parameters.rowPatience);
    this.readBounds(box);
    if (trail.level === 0) this.readBounds(this.root);
    simplex.setBounds(box);
    const stopAt = trail.work + work;
    do yield* this.solve(stopAt);
    while (this.status === 'optimal' && this.addBrokenRows());
    if (this.status === 'infeasible') proof.refute(simplex.rows, simplex.ray(), box);
    else if (goal !== undefined && (this.status as Status) !== 'failed')
      proof.bound(simplex.rows, simplex.duals(), box);
    if (this.status === 'cut off' && !trail.hasFailed) this.sharpen();
  }

  /** The bound after a few steps with other bounds on one column, or Infinity past the limit on the score. It leaves `point` as it is. */
  tryBounds(column: number, min: number, max: number, iterations: number): number {
    const { simplex, box } = this;
    simplex.setColumnBounds(column, min, max);
    const status = simplex.solve(this.cutoff(), READS_BETWEEN_PAUSES, iterations);
    simplex.setColumnBounds(column, box.mins[column], box.maxs[column]);
    this.charge();
    return status === 'infeasible' || status === 'cut off' ? Infinity : this.bound;
  }

  /** Adds cuts to the simplex, as far as there is room. They wait in the pool whenever it drops them. */
  addCuts(cuts: readonly Row[]): void {
    const { mostCuts } = this.store.parameters;
    for (const cut of cuts) if (this.simplex.rows.length < this.simplex.mostRows) this.simplex.add(cut);
    this.cuts.push(...cuts);
    if (this.cuts.length > mostCuts)
      this.cuts = this.cuts.filter(
        ({ scale }, place) => scale > 0 || place > this.cuts.length - mostCuts / 4,
      );
  }

  /** A score is whole, so a bound that is clearly above the limit will do. The margin is for the perturbation and for rounding. */
  private cutoff(): number {
    if (this.goal === undefined) return Infinity;
    const limit = -this.trail.low(this.goal ^ 1) - this.form.constant;
    return limit + this.margin * (0.01 + 1e-7 * Math.abs(limit));
  }

  /** The perturbation has cost a proof its margin. There is less of it from now on, or else a wider margin. */
  private sharpen(): void {
    this.status = 'paused';
    if (this.perturbation < LEAST_PERTURBATION) this.margin *= 4;
    else {
      this.perturbation /= 16;
      this.simplex.setCosts(this.form.costs, this.perturbation);
    }
  }

  private *solve(stopAt: number): Steps<void> {
    const { simplex, trail, store } = this;
    do {
      if (trail.work >= store.pauseAt) yield* store.pause();
      this.status = simplex.solve(
        this.cutoff(),
        Math.min(READS_BETWEEN_PAUSES, READS_PER_WORK * (stopAt - trail.work)),
      );
      this.charge();
    } while (this.status === 'paused' && trail.work < stopAt);
    simplex.readPoint();
  }

  private charge(): void {
    this.trail.work += 10 + Math.ceil((this.simplex.work - this.chargedReads) / READS_PER_WORK);
    this.chargedReads = this.simplex.work;
  }

  /** Says whether it added any. Below the root, reading the pool may take no more work than all else. */
  private addBrokenRows(): boolean {
    const { simplex, trail, form } = this;
    const { point } = simplex;
    if (simplex.rows.length === simplex.mostRows) simplex.dropIdleRows(0);
    const room = Math.min(simplex.mostRows - simplex.rows.length, 500 + simplex.rows.length);
    const broken: { row: Row; distance: number }[] = [];
    const isDue = trail.level === 0 || simplex.work > this.scannedAt + this.poolEntries;
    let entries = 0;
    for (const rows of isDue ? [form.rows, this.cuts] : []) {
      for (const row of rows) {
        const distance = row.scale > 0 ? 0 : row.distanceTo(point);
        entries += row.scale > 0 ? 1 : row.columns.length + 4;
        if (distance > 1e-4) broken.push({ row, distance });
      }
      this.scannedAt = simplex.work;
    }
    trail.work += (entries >> 3) + 20 * Math.min(room, broken.length);
    for (const { row } of broken.sort((a, b) => b.distance - a.distance).slice(0, room)) simplex.add(row);
    if (room === 0 || broken.length > 0) return room > 0;
    const cuts = this.subtours.cutsFor(point);
    this.addCuts(cuts);
    return cuts.length > 0;
  }

  private readBounds({ mins, maxs }: Box): void {
    const { trail } = this;
    const { variables } = this.form;
    for (let column = 0; column < variables.length; column++) {
      mins[column] = trail.low(2 * variables[column]);
      maxs[column] = -trail.low(2 * variables[column] + 1);
    }
    this.trail.work += variables.length >> 2;
  }
}
