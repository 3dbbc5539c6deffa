import type { Random } from '../../../core/random.js';
import type { Parameters } from '../../parameters.js';

/** Simulated annealing that does not know its budget. It cools in rounds, each longer than the last. */
export class Annealing {
  private readonly parameters: Parameters;
  private readonly random: Random;
  private readonly stops: number;
  private steps = 0;
  private stepsLeft = 0;
  private temperature = 0;
  private cooling = 1;

  constructor(stops: number, parameters: Parameters, random: Random) {
    this.stops = stops;
    this.parameters = parameters;
    this.random = random;
  }

  get isCold(): boolean {
    return this.stepsLeft <= 0;
  }

  /** Starts a round. One that is too short to put a melted plan together again starts cooler. */
  reheat(meanArc: number, heat: number): void {
    const { firstRoundSteps, roundGrowth, stepsPerStopToMelt, finalHeat } = this.parameters;
    this.steps = this.stepsLeft = this.steps === 0 ? firstRoundSteps : Math.ceil(roundGrowth * this.steps);
    const share = Math.max(
      4 * finalHeat,
      Math.min(1, Math.sqrt(this.steps / this.stops / stepsPerStopToMelt)),
    );
    this.temperature = meanArc * heat * share;
    this.cooling = (finalHeat / share) ** (1 / this.steps);
  }

  /** By how much this step may make things worse. */
  nextTolerance(): number {
    this.stepsLeft--;
    this.temperature *= this.cooling;
    return -this.temperature * Math.log((1 + this.random(1e6)) / 1e6);
  }
}
