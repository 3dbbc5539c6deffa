import { type Key, SOLVED, type Space, solved } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/branch-and-bound.js';
import { Barriers, CLOSED, UNREACHABLE } from './barriers.js';
import { Forecast, ROUNDING } from './outlook.js';
import type { PathPlan } from './path-plan.js';
import { Trail } from './trail.js';

/** Simple paths from one vertex. A node's children are the arcs out of the path's tip, in the input's order. */
export class PathSpace<Vertex> implements Space<unknown[]> {
  protected readonly plan: PathPlan;
  protected readonly trail: Trail<Vertex>;
  protected readonly barriers: Int32Array;
  /** The most edges that a path may have. Below `UNREACHABLE`, so one comparison also refuses closed vertices. */
  protected readonly maxLength: number;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly soleTarget: number;
  /** The first arc out of the tip. */
  protected firstArc: number;
  private forecast: Forecast | undefined = undefined;
  private forecastLength = 0;

  constructor(plan: PathPlan, names: readonly Vertex[]) {
    const { network, rules, hops } = plan;
    const initial = hops.map((edges) => (plan.isBounded || edges === CLOSED ? edges : 0));
    const barriers = new Barriers(network, plan.backward, plan.isBounded, plan.exitRanks, initial);
    this.plan = plan;
    this.barriers = initial;
    this.maxLength = Math.min(rules.maxLength ?? Infinity, UNREACHABLE - 1);
    this.starts = network.starts;
    this.ends = network.ends;
    this.soleTarget = plan.soleTarget;
    this.trail = new Trail(network, names, barriers);
    this.trail.start(rules.from);
    this.firstArc = network.starts[rules.from];
  }

  expand(): number {
    const { tip, length } = this.trail;
    if (tip === this.soleTarget || length === this.maxLength) return this.isAnswer() ? SOLVED : 0;
    const arcs = this.starts[tip + 1] - this.firstArc;
    return this.isAnswer() ? solved(arcs) : arcs;
  }

  enter(index: number): boolean {
    const { trail } = this;
    const arc = this.firstArc + index;
    const vertex = this.ends[arc];
    if (trail.length + this.barriers[vertex] >= this.maxLength) return false;
    if (vertex === this.soleTarget) trail.touch(arc, vertex);
    else trail.push(arc, vertex);
    this.firstArc = this.starts[vertex];
    return true;
  }

  leave(): void {
    const { trail } = this;
    if (trail.tip === this.soleTarget) trail.untouch();
    else trail.pop();
    this.firstArc = this.starts[trail.tip];
    if (this.forecastLength > trail.length) this.forecastLength = trail.length;
  }

  solution(): unknown[] {
    return this.plan.rules.edges ? this.trail.copySteps() : this.trail.copyVertices(this.trail.length + 1);
  }

  label(index: number): string {
    return this.trail.label(this.ends[this.firstArc + index]);
  }

  cost(): number {
    return this.trail.weights[this.trail.length];
  }

  bound(): number {
    const { goal, from } = this.plan.rules;
    const { trail } = this;
    const outlook = this.plan.outlook(scoreOf(1, goal));
    this.forecast ??= new Forecast(outlook, outlook.gains[from]);
    let score = -Infinity;
    // Only `best` asks, and only once it has a solution, so the forecast may have places to catch up on.
    for (
      let place = Math.min(this.forecastLength + 1, trail.length);
      place <= trail.length && place > 0;
      place++
    ) {
      const vertex = trail.vertices[place];
      score = this.forecast.bestScore(
        place,
        vertex,
        scoreOf(trail.weights[place], goal),
        this.edgesLeft(vertex),
      );
    }
    this.forecastLength = trail.length;
    return scoreOf(score, goal);
  }

  /** A path that enters a new strong component can never meet its earlier vertices, so they do not matter. */
  key(): Key | undefined {
    const { vertices, length, tip } = this.trail;
    const component = this.plan.components.of;
    if (length === 0 || tip === this.soleTarget || component[tip] === component[vertices[length - 1]])
      return undefined;
    return this.describeFuture();
  }

  protected isAnswer(): boolean {
    const { trail, plan } = this;
    return plan.exitRanks[trail.tip] > 0 && trail.length >= plan.rules.minLength;
  }

  protected edgesLeft(vertex: number): number {
    return Math.max(this.plan.hops[vertex], this.plan.rules.minLength - this.trail.length);
  }

  /** All that the rules need to know of the path so far. */
  protected describeFuture(): Key {
    const { trail, plan } = this;
    const length = plan.isBounded ? trail.length : Math.min(trail.length, plan.rules.minLength);
    return length * plan.network.size + trail.tip;
  }
}

/** Adds the rules that make the problem hard: vertices to pass through, and a weight to stay within. */
export class ConstrainedPathSpace<Vertex> extends PathSpace<Vertex> {
  private readonly isRequired: Uint8Array;
  private missing: number;
  private readonly maxWeight: number;
  private readonly visited: Int32Array;
  private readonly queue: Int32Array;
  private sweeps = 0;

  constructor(plan: PathPlan, names: readonly Vertex[]) {
    super(plan, names);
    const { through, from, maxWeight = Infinity } = plan.rules;
    this.isRequired = new Uint8Array(plan.network.size);
    for (const vertex of through) this.isRequired[vertex] = 1;
    this.missing = through.length - this.isRequired[from];
    this.maxWeight = maxWeight + ROUNDING * Math.abs(maxWeight);
    this.visited = new Int32Array(plan.network.size);
    this.queue = new Int32Array(plan.network.size);
  }

  override enter(index: number): boolean {
    const hadChoice = this.missing > 0 && this.hasChoice();
    if (!super.enter(index)) return false;
    const { tip, length } = this.trail;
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
    this.missing += this.isRequired[this.trail.tip];
    super.leave();
  }

  protected override isAnswer(): boolean {
    return this.missing === 0 && this.cost() <= this.maxWeight && super.isAnswer();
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
    const { distances, allGains } = this.plan.outlook(1);
    const ahead = distances ? distances[this.trail.tip] : allGains;
    return this.cost() + ahead - ROUNDING * Math.abs(ahead) <= this.maxWeight;
  }

  private hasChoice(): boolean {
    const { starts, ends } = this.plan.network;
    let open = 0;
    for (let arc = this.firstArc; arc < starts[this.trail.tip + 1] && open < 2; arc++) {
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
    queue[0] = this.trail.tip;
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
