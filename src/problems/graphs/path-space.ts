import { type Key, SOLVED, type Space, solved } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/score.js';
import { Barriers, CLOSED, UNREACHABLE } from './barriers.js';
import { CurrentPath } from './current-path.js';
import type { PathPlan } from './path-plan.js';
import { MISSES_REQUIRED, RequiredVertices } from './required-vertices.js';
import { leastScore, PathBound } from './weight-bounds.js';

/** Relative to `maxWeight`. */
const MOST_TOLERANCE = 1e-12;

/** By how much rounding may have put a sum of fractions over `maxWeight`, as with 0.1 + 0.2 and 0.3. */
export function toleranceOf(plan: PathPlan, weight?: number): number {
  const { maxWeight = Infinity } = plan.rules;
  if (maxWeight === Infinity || (Number.isInteger(weight) && Number.isInteger(maxWeight))) return 0;
  return Math.min(MOST_TOLERANCE * Math.abs(maxWeight), plan.weightBounds(1)().roundingError);
}

/** Simple paths from one vertex. A node's children are the arcs out of the path's tip, in the input's order. */
export class PathSpace<Vertex> implements Space<unknown[]> {
  protected readonly plan: PathPlan;
  protected readonly path: CurrentPath<Vertex>;
  protected readonly barriers: Int32Array;
  /** The most edges that a path may have. Below `UNREACHABLE`, so one comparison also refuses closed vertices. */
  protected readonly maxLength: number;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly soleTarget: number;
  /** The first arc out of the tip. */
  protected firstArc: number;
  private pathBound: PathBound | undefined = undefined;
  private boundedLength = 0;

  constructor(plan: PathPlan, names: readonly Vertex[]) {
    const { network, rules, hops } = plan;
    const initial = hops.slice();
    if (!plan.isBounded)
      for (let vertex = 0; vertex < hops.length; vertex++) if (hops[vertex] !== CLOSED) initial[vertex] = 0;
    const barriers = new Barriers(network, plan.backward, plan.isBounded, plan.exitRanks, initial);
    this.plan = plan;
    this.barriers = initial;
    this.maxLength = Math.min(rules.maxLength ?? Infinity, UNREACHABLE - 1);
    this.starts = network.starts;
    this.ends = network.ends;
    this.soleTarget = plan.soleTarget;
    this.path = new CurrentPath(network, names, barriers);
    this.path.start(rules.from);
    this.firstArc = network.starts[rules.from];
  }

  expand(): number {
    const { tip, length } = this.path;
    if (tip === this.soleTarget || length === this.maxLength) return this.isAnswer() ? SOLVED : 0;
    const arcs = this.starts[tip + 1] - this.firstArc;
    return this.isAnswer() ? solved(arcs) : arcs;
  }

  enter(index: number): boolean {
    const { path } = this;
    const arc = this.firstArc + index;
    const vertex = this.ends[arc];
    if (path.length + this.barriers[vertex] >= this.maxLength) return false;
    if (vertex === this.soleTarget) path.touch(arc, vertex);
    else path.push(arc, vertex);
    this.firstArc = this.starts[vertex];
    return true;
  }

  leave(): void {
    const { path } = this;
    if (path.tip === this.soleTarget) path.untouch();
    else path.pop();
    this.firstArc = this.starts[path.tip];
    if (this.boundedLength > path.length) this.boundedLength = path.length;
  }

  solution(): unknown[] {
    return this.plan.rules.edges ? this.path.copySteps() : this.path.copyVertices(this.path.length + 1);
  }

  arcOf(index: number): number {
    return this.firstArc + index;
  }

  mark(index: number): readonly number[] {
    return [this.ends[this.firstArc + index]];
  }

  label(index: number): string {
    return this.path.label(this.ends[this.firstArc + index]);
  }

  reason(index: number): string {
    const vertex = this.ends[this.firstArc + index];
    if (this.path.has(vertex)) return 'it is already on the path';
    if (this.plan.hops[vertex] >= UNREACHABLE) return 'no target can be reached from there';
    if (!this.plan.isBounded) return 'the path so far cuts off every way from there to a target';
    return 'no way from there to a target avoids the path so far, and keeps within the length allowed';
  }

  deadEnd(): string | undefined {
    const { path, plan } = this;
    const { minLength } = plan.rules;
    if (plan.exitRanks[path.tip] > 0 && path.length < minLength)
      return `the path is too short: it needs ${minLength} edges, and has ${path.length}`;
    return path.length === this.maxLength && !this.isAnswer()
      ? 'the path is as long as is allowed'
      : undefined;
  }

  cost(): number {
    return this.path.weights[this.path.length];
  }

  bound(): number {
    const { goal, from } = this.plan.rules;
    const { path } = this;
    const weightBounds = this.plan.weightBounds(scoreOf(1, goal))();
    if (path.length === 0) return scoreOf(leastScore(weightBounds, this.edgesLeft(from), from), goal);
    this.pathBound ??= new PathBound(weightBounds, weightBounds.gains[from]);
    let score = -Infinity;
    // Only `best` asks, and only once it has a solution, so the bound may have places to catch up on.
    for (
      let place = Math.min(this.boundedLength + 1, path.length);
      place <= path.length && place > 0;
      place++
    ) {
      const vertex = path.vertices[place];
      score = this.pathBound.bestScore(
        place,
        vertex,
        scoreOf(path.weights[place], goal),
        this.edgesLeft(vertex),
      );
    }
    this.boundedLength = path.length;
    return scoreOf(score, goal);
  }

  /** A path that enters a new strong component can never meet its earlier vertices, so they do not matter. */
  key(): Key | undefined {
    const { vertices, length, tip } = this.path;
    const component = this.plan.components.of;
    if (length === 0 || tip === this.soleTarget || component[tip] === component[vertices[length - 1]])
      return undefined;
    return this.describeFuture();
  }

  protected isAnswer(): boolean {
    const { path, plan } = this;
    return plan.exitRanks[path.tip] > 0 && path.length >= plan.rules.minLength;
  }

  protected edgesLeft(vertex: number): number {
    return Math.max(this.plan.hops[vertex], this.plan.rules.minLength - this.path.length);
  }

  /** All that the rules need to know of the path so far. */
  protected describeFuture(): Key {
    const { path, plan } = this;
    const length = plan.isBounded ? path.length : Math.min(path.length, plan.rules.minLength);
    return length * plan.network.size + path.tip;
  }
}

/** Adds the rules that make the problem hard: vertices to pass through, and a weight to stay within. */
export class ConstrainedPathSpace<Vertex> extends PathSpace<Vertex> {
  private readonly required: RequiredVertices;
  private readonly maxWeight: number;
  private readonly tolerance: number;
  private brokenRule: string | undefined = undefined;

  constructor(plan: PathPlan, names: readonly Vertex[]) {
    super(plan, names);
    const { through, from, maxWeight = Infinity } = plan.rules;
    this.required = new RequiredVertices(plan.network, this.barriers, through, from);
    this.maxWeight = maxWeight;
    this.tolerance = toleranceOf(plan);
  }

  override enter(index: number): boolean {
    const { required, plan } = this;
    const hadChoice = required.missing > 0 && required.hasChoiceAt(this.path.tip);
    this.brokenRule = undefined;
    if (!super.enter(index)) return false;
    const { tip, length } = this.path;
    required.enter(tip);
    const canFinish =
      required.missing === 0 || (tip !== plan.soleTarget && length + required.missing <= this.maxLength);
    if (canFinish && !this.canStayLight())
      this.brokenRule = 'every path that way weighs more than is allowed';
    else if (canFinish && (!hadChoice || required.areReachable(tip, plan.soleTarget))) return true;
    else this.brokenRule = MISSES_REQUIRED;
    this.leave();
    return false;
  }

  override reason(index: number): string {
    return this.brokenRule ?? super.reason(index);
  }

  override leave(): void {
    this.required.leave(this.path.tip);
    super.leave();
  }

  protected override isAnswer(): boolean {
    const weight = this.cost();
    const tolerance = weight > this.maxWeight ? toleranceOf(this.plan, weight) : 0;
    return this.required.missing === 0 && weight <= this.maxWeight + tolerance && super.isAnswer();
  }

  protected override edgesLeft(vertex: number): number {
    return Math.max(this.required.missing, super.edgesLeft(vertex));
  }

  /** Every required vertex that lies ahead is missing. If more are, there is no solution, whichever they are. */
  protected override describeFuture(): Key {
    return `${super.describeFuture()} ${this.required.missing} ${this.maxWeight === Infinity ? '' : this.cost()}`;
  }

  private canStayLight(): boolean {
    if (this.maxWeight === Infinity) return true;
    const { distances, allGains, roundingError } = this.plan.weightBounds(1)();
    const ahead = distances ? distances[this.path.tip] : allGains;
    return this.cost() + ahead - roundingError <= this.maxWeight + this.tolerance;
  }
}
