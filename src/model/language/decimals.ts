// Reads the plain numbers of a model. One with decimal places is worked with as a whole number of its smallest units.
import { InputError, show } from '../../core/errors.js';
import { isNearlyWhole, MOST_DECIMALS, scaleFor } from '../../support/decimals.js';
import { requireMagnitude } from './draft.js';

/** The number is `units / scale`, and the scale is the least power of ten that makes the units whole. */
export function decimalOf(name: string, value: unknown): [units: number, scale: number] {
  if (typeof value !== 'number' || !Number.isFinite(value))
    throw new InputError(`${name} must be a finite number, not ${show(value)}`);
  const scale = Number.isInteger(value) ? 1 : scaleFor([value]);
  if (scale === undefined)
    throw new InputError(
      `${name} may have ${MOST_DECIMALS} decimal places at most, and ${value} has more: round it, as Math.round(number * 100) / 100 does to two`,
    );
  requireMagnitude(Math.abs(value * scale));
  return [Math.round(value * scale) + 0, scale];
}

/** With a scale, it returns the value times that. */
export function requireWhole(name: string, value: unknown, scale = 1): number {
  if (typeof value !== 'number' || !isNearlyWhole(value * scale)) {
    const wanted = scale === 1 ? 'be a whole number' : `be a multiple of ${1 / scale}`;
    throw new InputError(`${name} must ${wanted}, not ${show(value)}`);
  }
  requireMagnitude(Math.abs(value * scale));
  return Math.round(value * scale) + 0;
}

/** The same for several numbers, with one scale for all. */
export function decimalsOf(
  values: readonly unknown[],
  nameAt: (place: number) => string,
): [units: number[], scale: number] {
  const decimals = values.map((value, place) =>
    decimalOf(Number.isSafeInteger(value) ? 'a number' : nameAt(place), value),
  );
  const common = decimals.reduce((most, [, scale]) => Math.max(most, scale), 1);
  return [decimals.map(([units, scale]) => units * (common / scale)), common];
}
