// The rules of a model that may be broken. A program has only their sum, in its objective, so these are for the report.
import type { Broken } from '../../core/costs.js';
import { totalOf } from './evaluate.js';
import type { Sum } from './program.js';

export interface Price {
  /** The rule's name, or else its formula. */
  label(): string;
  /** 1 where the rule is broken, and else 0. */
  readonly isBroken: Sum;
  /** What is paid, times the scale. It is 0 where the rule is kept. */
  readonly paid: Sum;
  readonly scale: number;
}

export const brokenIn = (prices: readonly Price[], values: Float64Array): Broken[] =>
  prices
    .filter(({ isBroken }) => totalOf(isBroken, values) === 1)
    .map(({ label, paid, scale }) => ({ name: label(), price: totalOf(paid, values) / scale + 0 }));
