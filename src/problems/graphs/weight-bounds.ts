// Bounds on the weight that the rest of a path can add. A score is a weight times the goal's sign.

import { isTimeToYield, type Steps } from '../../core/steps.js';
import { leastScores, type Region } from './least-scores.js';

export interface WeightBounds {
  /** For each vertex, a score that no way on from it to a target is below. Absent if cycles can lower a score. */
  readonly distances?: Float64Array;
  /** With distances: following ever lower ranks along the best arcs leads to a target without a detour. */
  readonly ranks?: Int32Array;
  /** For each vertex, the most that arriving there can lower a score: 0 or less. */
  readonly gains: Float64Array;
  readonly allGains: number;
  /** The least score of an arc, or 0 if that is more. */
  readonly leastStep: number;
  /** More than the order of adding can change any path's weight. It is 0 where all sums are exact. */
  readonly roundingError: number;
  /** The score of every arc, if they all have the same. */
  readonly soleStep: number | undefined;
}

export function* boundWeights(region: Region, sign: number): Steps<WeightBounds> {
  const { network, order, targets, follows } = region;
  const { size, starts, ends, weights } = network;
  const gains = new Float64Array(size);
  let [least, most, heaviestPath, turn] = [Infinity, -Infinity, 0, 0];
  /** The greatest power of 2, up to 1, that every weight is a multiple of. */
  let grain = 1;
  for (const vertex of order) {
    let heaviest = 0;
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      if (isTimeToYield(turn++)) yield;
      if (!follows(vertex, ends[arc])) continue;
      const score = sign * weights[arc];
      least = Math.min(least, score);
      most = Math.max(most, score);
      heaviest = Math.max(heaviest, Math.abs(score));
      gains[ends[arc]] = Math.min(gains[ends[arc]], score);
      while (grain > 2 ** -64 && !Number.isInteger(score / grain)) grain /= 2;
    }
    heaviestPath += heaviest;
  }
  const allGains = gains.reduce((sum, gain) => sum + gain, 0);
  const magnitude = Math.max(heaviestPath, -allGains);
  const isExact = grain > 2 ** -64 && magnitude / grain <= Number.MAX_SAFE_INTEGER;
  const crude = {
    gains,
    allGains,
    leastStep: least === Infinity ? 0 : Math.max(0, least),
    roundingError: isExact ? 0 : 2 * (order.length + 1) * Number.EPSILON * magnitude,
    soleStep: least === most ? least : undefined,
  };
  if (targets.length === 0) return crude;
  const toTargets = yield* leastScores(region, {
    sign,
    sources: targets,
    isBackward: true,
    hasNegative: least < 0,
  });
  return { ...crude, distances: toTargets?.scores, ranks: toTargets?.ranks };
}

/** A score that no whole path is below, if it has at least so many edges. */
export function leastScore(
  { allGains, leastStep, distances, roundingError }: WeightBounds,
  edges: number,
  from?: number,
): number {
  return (
    Math.max(allGains + edges * leastStep, distances && from !== undefined ? distances[from] : -Infinity) -
    roundingError
  );
}

/** Follows a path as it grows, to say what score it could still end with. */
export class PathBound {
  private readonly bounds: WeightBounds;
  /** For each place, the gains of the vertices that the path has not yet reached. */
  private readonly gainsLeft: Float64Array;
  /** Where all arcs score alike: the score of a path of each length, rounded as the path's own is. */
  private readonly scoreByLength: number[] = [0];

  constructor(bounds: WeightBounds, spent: number) {
    this.bounds = bounds;
    this.gainsLeft = new Float64Array(bounds.gains.length + 1);
    this.gainsLeft[0] = bounds.allGains - spent;
  }

  /** Call it for each place in turn. It allows for rounding, so that it never cuts a path that the listing shows to be better. */
  bestScore(place: number, vertex: number, score: number, edgesLeft: number): number {
    const { distances, gains, allGains, leastStep, roundingError, soleStep } = this.bounds;
    this.gainsLeft[place] = this.gainsLeft[place - 1] - gains[vertex];
    const ahead = Math.max(
      this.gainsLeft[place] + edgesLeft * leastStep,
      distances ? distances[vertex] : -Infinity,
    );
    if (roundingError === 0 || ahead === Infinity) return score + ahead;
    // Countless paths tie in such a graph, and only an exact bound cuts them.
    if (soleStep) return this.scoreOfLength(place + Math.max(0, Math.round(ahead / soleStep)), soleStep);
    return Math.max(score + ahead - roundingError, allGains === 0 ? score : -Infinity);
  }

  private scoreOfLength(length: number, step: number): number {
    const { scoreByLength } = this;
    while (scoreByLength.length <= length) scoreByLength.push(scoreByLength[scoreByLength.length - 1] + step);
    return scoreByLength[length];
  }
}
