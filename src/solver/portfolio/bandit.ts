import { Turns } from '../../jobs/turns.js';
import type { Parameters } from '../parameters.js';

/** What is known of a strategy beforehand. */
export interface Prior {
  /** Its share while nothing gains. The search by activity has 1. */
  readonly share: number;
  /** Whether it keeps that share, since it works toward a proof that shows no gain until it ends. */
  readonly isSteady?: boolean;
  /** The work that the others get before its first turn. */
  readonly delay?: number;
}

interface History {
  readonly prior: Prior;
  /** Recent gain and work. Older ones count for less. */
  gain: number;
  work: number;
  /** Its turns since it last gained. */
  barrenTurns: number;
  /** The share that it last asked for, by its own measure of its progress. */
  promise: number;
}

/** Shares out turns by recent gain for work. A gain is the part of the gap that a turn closed. */
export class Bandit<Arm> {
  private readonly turns = new Turns<Arm>();
  private readonly histories = new Map<Arm, History>();
  private readonly parameters: Parameters;
  private work = 0;

  constructor(parameters: Parameters) {
    this.parameters = parameters;
  }

  add(arm: Arm, prior: Prior): void {
    this.histories.set(arm, { prior, gain: 0, work: 0, barrenTurns: 0, promise: 0 });
    this.turns.add(arm, prior.delay);
  }

  next(isReady: (arm: Arm) => boolean): Arm {
    return this.turns.next(isReady);
  }

  note(arm: Arm, work: number, gain: number, promise: number): void {
    const { gainMemory, leastTurnWork } = this.parameters;
    const own = this.histories.get(arm) as History;
    this.work += work;
    const fading = Math.exp(-work / (gainMemory * this.work + 4 * leastTurnWork));
    for (const history of this.histories.values()) {
      history.gain *= fading;
      history.work *= fading;
    }
    own.gain += gain;
    own.work += work;
    own.barrenTurns = gain > 0 ? 0 : own.barrenTurns + 1;
    own.promise = promise;
    this.turns.charge(arm, work, this.shareOf(own));
  }

  private shareOf(own: History): number {
    const { gainShare, leastShare, barrenDecay, gainDecay, solutionGain, leastTurnWork } = this.parameters;
    const rateOf = ({ gain, work }: History): number => gain / (work + leastTurnWork);
    // Gains matter only while they come faster than a few small improvements in the whole run.
    let rates = (10 * solutionGain) / this.work;
    for (const history of this.histories.values()) rates += rateOf(history);
    const { share, isSteady } = own.prior;
    const base = isSteady ? share : share * Math.max(leastShare, barrenDecay ** own.barrenTurns);
    const trust = isSteady ? 1 : gainDecay ** own.barrenTurns;
    return Math.max(base, own.promise) + (trust * gainShare * rateOf(own)) / rates;
  }
}
