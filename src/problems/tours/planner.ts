import type { Question } from '../../core/question.js';
import type { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { addTallies, type Tallies } from '../../core/tallies.js';
import { Turns } from '../../jobs/turns.js';
import { improverFor, READS_PER_WORK } from '../../solver/improve/routes/improver.js';
import { type Improver, type Plan, routingOf } from '../../solver/improve/routes/routing.js';
import { parametersWith } from '../../solver/parameters.js';
import type { Fleet } from '../../solver/program/fleet.js';
import { type Bounding, bounding } from './lower-bound.js';
import { Prover } from './prover.js';
import { canonical } from './tour-space.js';

/** In the units of a trail's work. */
const TURN_WORK = 40_000;
const BOUND_SHARE = 0.1;
/** The prover takes no more nodes than this. It has a fair chance with few, or with one vehicle and no rule but the distances. */
const [MOST_PROVED_NODES, FEW_NODES] = [320, 30];
/** What its set-up takes for each arc. */
const WORK_PER_ARC = 400;

type Method = 'route moves' | 'bound' | 'proof';

/** Moves that improve a plan, in turns with a bound and with the search for a proof. */
export class Planner {
  /** No plan costs less. It is infinite if there is none. */
  bound = 0;
  nodes = 0;
  private readonly fleet: Fleet;
  private readonly isOptimizing: boolean;
  private readonly random: Random;
  private readonly improver: Improver;
  private readonly turns = new Turns<Method>();
  private readonly isProvable: boolean;
  private bounding: Bounding | undefined;
  private proving: Steps<Prover> | undefined;
  private prover: Prover | undefined;
  /** The cost of the last plan that the prover was given or has found. */
  private suggested = Infinity;
  private improvedAt = 0;
  private tallies: Tallies = {};

  static *of(fleet: Fleet, question: Question, random: Random, seat: number): Steps<Planner> {
    const improver = improverFor(yield* routingOf(fleet), parametersWith(), random);
    const hinted = fleet.vehicles.map((): number[] => []);
    for (const [stop, vehicle] of question.hint ?? []) hinted[vehicle].push(stop);
    if (question.hint) improver.adopt(hinted);
    return new Planner(fleet, question.verb === 'best', improver, random, seat);
  }

  private constructor(fleet: Fleet, isOptimizing: boolean, improver: Improver, random: Random, seat: number) {
    const { stops, vehicles, skipCosts, isTimed, demands } = fleet;
    const size = stops.length + vehicles.length;
    this.fleet = fleet;
    this.isOptimizing = isOptimizing;
    this.improver = improver;
    this.random = random;
    this.isProvable =
      size <= FEW_NODES ||
      (vehicles.length === 1 && size <= 130 && (!isTimed || size <= 2 * FEW_NODES) && !demands.some(Boolean));
    this.turns.add('route moves');
    if (seat > 0) return;
    if (isOptimizing && stops.every((stop) => skipCosts[stop] === Infinity)) {
      this.bounding = bounding(fleet, () => this.cost);
      this.turns.add('bound', TURN_WORK);
    }
    if (size <= MOST_PROVED_NODES)
      this.turns.add('proof', 10 * TURN_WORK + WORK_PER_ARC * size ** 2 * (this.isProvable ? 0.5 : 40));
  }

  /** That of the best plan, or Infinity. */
  get cost(): number {
    return this.improver.bestCost;
  }

  plan(): number[][] {
    return canonical(this.fleet, this.improver.bestPlan());
  }

  adopt(plan: Plan): void {
    this.improver.adopt(plan, true);
  }

  takeTallies(): Tallies {
    const { tallies } = this;
    this.tallies = {};
    return tallies;
  }

  /** One short turn, up to this many nodes in all. */
  turn(nodeLimit: number): void {
    const { cost, bound, improver } = this;
    const method = this.turns.next(
      (each) => each !== 'bound' || (this.bounding !== undefined && cost < Infinity),
    );
    const work =
      method === 'route moves'
        ? this.improve(nodeLimit)
        : method === 'bound'
          ? this.raiseBound()
          : this.prove(nodeLimit);
    if (this.cost < cost) this.improvedAt = improver.work;
    // The longer the moves have gone without a better plan, the likelier that it is the best.
    const isSettled = improver.work > 8 * this.improvedAt;
    const proofShare = this.isProvable ? (isSettled ? 8 : 1) : isSettled ? 0.5 : 0.05;
    this.turns.charge(
      method,
      work,
      method === 'route moves' ? 1 : method === 'bound' ? BOUND_SHARE : proofShare,
    );
    addTallies(this.tallies, {
      [method]: {
        work: Math.round(work),
        solutions: Number(this.cost < cost),
        bounds: Number(this.bound > bound),
      },
    });
  }

  private improve(nodeLimit: number): number {
    const { improver } = this;
    const [start, hadPlan] = [improver.work, this.cost < Infinity];
    let work = 0;
    for (
      let steps = 1;
      work < TURN_WORK && this.nodes < nodeLimit && hadPlan === this.cost < Infinity;
      steps++
    ) {
      improver.step();
      this.nodes++;
      work = steps + (improver.work - start) / READS_PER_WORK;
    }
    return work;
  }

  private raiseBound(): number {
    const { done, value } = (this.bounding as Bounding).next();
    if (done) this.bounding = undefined;
    else this.bound = Math.max(this.bound, value.bound);
    return 100 + (value?.work ?? 0) / READS_PER_WORK;
  }

  private prove(nodeLimit: number): number {
    this.proving ??= Prover.of(this.fleet, this.isOptimizing, this.random);
    this.prover ??= this.proving.next().value || undefined;
    const { prover } = this;
    if (!prover) return 100;
    const { trail, learner } = prover.state;
    const [work, nodes] = [trail.work, learner.nodes];
    if (this.cost < this.suggested) prover.suggest(this.plan());
    learner.nodeLimit = nodes + nodeLimit - this.nodes;
    prover.step();
    this.nodes += learner.nodes - nodes;
    if ((prover.state.best?.score ?? Infinity) < this.cost || (prover.state.best && this.cost === Infinity))
      this.adopt(prover.plan as Plan);
    this.suggested = this.cost;
    if (this.isOptimizing || prover.bound === Infinity) this.bound = Math.max(this.bound, prover.bound);
    return 100 + trail.work - work;
  }
}
