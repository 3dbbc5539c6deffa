import { type Key, SOLVED, type Space, solved } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/branch-and-bound.js';
import { Barriers, CLOSED, UNREACHABLE } from './barriers.js';
import { CurrentPath } from './current-path.js';
import type { PathPlan } from './path-plan.js';
import { leastScore, PathBound } from './weight-bounds.js';

/** Relative to `maxWeight`. */
const MOST_TOLERANCE = 1e-12;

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

  label(index: number): string {
    return this.path.label(this.ends[this.firstArc + index]);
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
  private readonly isRequired: Uint8Array;
  private missing: number;
  private readonly maxWeight: number;
  /** By how much rounding may have put a sum of fractions over the limit, as with 0.1 + 0.2 and 0.3. */
  private readonly tolerance: number;
  private readonly visited: Int32Array;
  private readonly queue: Int32Array;
  private sweeps = 0;

  constructor(plan: PathPlan, names: readonly Vertex[]) {
    super(plan, names);
    const { through, from, maxWeight = Infinity } = plan.rules;
    this.isRequired = new Uint8Array(plan.network.size);
    for (const vertex of through) this.isRequired[vertex] = 1;
    this.missing = through.length - this.isRequired[from];
    this.maxWeight = maxWeight;
    this.tolerance =
      maxWeight === Infinity
        ? 0
        : Math.min(MOST_TOLERANCE * Math.abs(maxWeight), plan.weightBounds(1)().roundingError);
    this.visited = new Int32Array(plan.network.size);
    this.queue = new Int32Array(plan.network.size);
  }

  override enter(index: number): boolean {
    const hadChoice = this.missing > 0 && this.hasChoice();
    if (!super.enter(index)) return false;
    const { tip, length } = this.path;
    this.missing -= this.isRequired[tip];
    const canFinish =
      this.missing === 0 || (tip !== this.plan.soleTarget && length + this.missing <= this.maxLength);
    // After a forced step, all that could be reached still can.
    if (canFinish && this.canStayLight() && (!hadChoice || this.missing === 0 || this.canReachTheRest()))
      return true;
    this.leave();
    return false;
  }

  override leave(): void {
    this.missing += this.isRequired[this.path.tip];
    super.leave();
  }

  protected override isAnswer(): boolean {
    const weight = this.cost();
    const tolerance = Number.isInteger(weight) && Number.isInteger(this.maxWeight) ? 0 : this.tolerance;
    return this.missing === 0 && weight <= this.maxWeight + tolerance && super.isAnswer();
  }

  protected override edgesLeft(vertex: number): number {
    return Math.max(this.missing, super.edgesLeft(vertex));
  }

  /** Every required vertex that lies ahead is missing. If more are, there is no solution, whichever they are. */
  protected override describeFuture(): Key {
    return `${super.describeFuture()} ${this.missing} ${this.maxWeight === Infinity ? '' : this.cost()}`;
  }

  private canStayLight(): boolean {
    if (this.maxWeight === Infinity) return true;
    const { distances, allGains, roundingError } = this.plan.weightBounds(1)();
    const ahead = distances ? distances[this.path.tip] : allGains;
    return this.cost() + ahead - roundingError <= this.maxWeight + this.tolerance;
  }

  private hasChoice(): boolean {
    const { starts, ends } = this.plan.network;
    let open = 0;
    for (let arc = this.firstArc; arc < starts[this.path.tip + 1] && open < 2; arc++) {
      if (this.barriers[ends[arc]] !== CLOSED) open++;
    }
    return open > 1;
  }

  /** Whether every missing vertex can be reached from the tip, and can lead on to a target. */
  private canReachTheRest(): boolean {
    const { visited, queue, barriers } = this;
    const { starts, ends } = this.plan.network;
    if (this.sweeps === 2 ** 30) {
      visited.fill(0);
      this.sweeps = 0;
    }
    const mark = ++this.sweeps;
    let unseen = this.missing;
    queue[0] = this.path.tip;
    for (let next = 0, length = 1; next < length && unseen > 0; next++) {
      const vertex = queue[next];
      if (vertex === this.plan.soleTarget) continue;
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        const head = ends[arc];
        if (visited[head] === mark || barriers[head] >= UNREACHABLE) continue;
        visited[head] = mark;
        unseen -= this.isRequired[head];
        queue[length++] = head;
      }
    }
    return unseen === 0;
  }
}
