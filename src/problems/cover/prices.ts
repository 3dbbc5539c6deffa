// Spreads each option's score over its primary items, so that the items' cheapest shares add up to a bound.
// Any spread gives a true bound. A good one first charges each item a tax, as Knuth's DLX5 does, and splits
// only what is left. The taxes here are Lagrange multipliers, tuned by subgradient steps.

import { isTimeToYield, type Steps } from '../../core/steps.js';
import { ascendingOrder } from '../../support/ascending-order.js';
import { commonDivisor } from '../../support/common-divisor.js';
import { itemSizes, type Matrix } from './matrix.js';

const MOST_ROUNDS = 400;
/** A large matrix gets fewer rounds. The order of the options, and so stored positions, depend on this. */
const MOST_ENTRY_VISITS = 20_000_000;
const ROUNDS_OF_PATIENCE = 8;

export interface Prices {
  /** For each entry. An option's shares add up to its score. */
  readonly shares: Float64Array;
  /** The options, from the cheapest after tax. */
  readonly cheapestFirst: Int32Array;

  /** More than rounding can have added to any sum of shares. */
  readonly slack: number;
  /** A whole number that divides every score, or 0. */
  readonly grain: number;
}

function afterTax({ starts, itemAt }: Matrix, option: number, score: number, taxes: Float64Array): number {
  let net = score;
  for (let entry = starts[option]; entry < starts[option + 1]; entry++) net -= taxes[itemAt[entry]];
  return net;
}

/** The bound from taking every option that its taxes pay for. Fills in by how much each item is then undercovered. */
function relax(matrix: Matrix, scores: Float64Array, taxes: Float64Array, shortfalls: Float64Array): number {
  const { primaries, options, starts, itemAt, times } = matrix;
  let bound = 0;
  shortfalls.fill(0);
  for (let option = 0; option < options; option++) {
    const net = afterTax(matrix, option, scores[option], taxes);
    if (net >= 0) continue;
    bound += net;
    for (let entry = starts[option]; entry < starts[option + 1]; entry++) shortfalls[itemAt[entry]]--;
  }
  for (let item = 0; item < primaries; item++) {
    const [least, most] = times ? [times.least[item], times.most[item]] : [1, 1];
    const nearest = Math.max(least, Math.min(most, -shortfalls[item]));
    const wanted = taxes[item] === 0 ? nearest : taxes[item] > 0 ? least : most;
    bound += taxes[item] * wanted;
    shortfalls[item] += wanted;
  }
  shortfalls.fill(0, primaries);
  return bound;
}

function* tuneTaxes(matrix: Matrix, scores: Float64Array): Steps<Float64Array> {
  const taxes = new Float64Array(matrix.items);
  const shortfalls = new Float64Array(matrix.items);
  const rounds = Math.min(MOST_ROUNDS, MOST_ENTRY_VISITS / matrix.itemAt.length);
  let [bestTaxes, bestBound, idleRounds] = [taxes.slice(), -Infinity, 0];
  // Each step aims this far above the best bound so far.
  let ambition = scores.reduce((sum, score) => sum + Math.abs(score), 0) / matrix.options;
  for (let round = 0; round < rounds; round++) {
    yield;
    const bound = relax(matrix, scores, taxes, shortfalls);
    if (bound > bestBound) {
      if (bound - bestBound > ambition / 2) ambition *= 2;
      [bestTaxes, bestBound, idleRounds] = [taxes.slice(), bound, 0];
    } else if (++idleRounds % ROUNDS_OF_PATIENCE === 0) ambition /= 2;
    const steepness = shortfalls.reduce((sum, shortfall) => sum + shortfall * shortfall, 0);
    const step = (bestBound + ambition - bound) / steepness;
    if (!Number.isFinite(step)) break;
    for (let item = 0; item < matrix.primaries; item++) taxes[item] += step * shortfalls[item];
  }
  return bestTaxes;
}

export function* pricesFor(matrix: Matrix, scores: Float64Array): Steps<Prices> {
  const { primaries, options, starts, itemAt, times } = matrix;
  // With an item that cannot be covered, the taxes would rise without end.
  const sizes = itemSizes(matrix).subarray(0, primaries);
  const isHopeless = sizes.some((size, item) => size < (times?.least[item] ?? 1));
  const taxes = isHopeless ? new Float64Array(matrix.items) : yield* tuneTaxes(matrix, scores);
  const nets = new Float64Array(options);
  const shares = new Float64Array(itemAt.length);
  const largest = new Float64Array(primaries);
  for (let option = 0; option < options; option++) {
    if (isTimeToYield(option)) yield;
    nets[option] = afterTax(matrix, option, scores[option], taxes);
    let sharers = 0;
    for (let entry = starts[option]; entry < starts[option + 1]; entry++)
      sharers += Number(itemAt[entry] < primaries);
    for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
      const item = itemAt[entry];
      if (item >= primaries) continue;
      shares[entry] = taxes[item] + nets[option] / sharers;
      largest[item] = Math.max(largest[item], Math.abs(taxes[item]) + Math.abs(nets[option]));
    }
  }
  const scale = largest.reduce((sum, share, item) => sum + share * (times?.most[item] ?? 1), 0);
  const cheapestFirst = yield* ascendingOrder(nets);
  const grain =
    scores.every(Number.isInteger) && scale <= Number.MAX_SAFE_INTEGER ? scores.reduce(commonDivisor, 0) : 0;
  return { shares, cheapestFirst, grain, slack: scale * Number.EPSILON * (itemAt.length + 64) };
}
