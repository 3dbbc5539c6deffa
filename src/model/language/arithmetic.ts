// Products, quotients and remainders, as variables of a draft.
import { quotientRange } from '../../solver/enumerate/propagators/quotient.js';
import { type Draft, equation } from './draft.js';

/** A dividend with no more values than this, and a fixed divisor, gets a table of remainders, which can remove any value. */
const MOST_TABULATED = 400;

export function quotientOf(draft: Draft, x: number, y: number): number {
  const [least, most] = draft.hull([y]);
  const variables = [x, y];
  // A divisor that can only be 0 has 1 for its stand-in, where a condition allows that.
  const range = quotientRange(...draft.hull([x]), least, least === 0 ? Math.max(1, most) : most);
  return draft.derive(...range, variables, (result) => ({
    kind: 'quotient',
    variables,
    result,
  }));
}

export function productOf(draft: Draft, variables: readonly number[]): number {
  const [xs, ys] = variables.map((variable) => draft.hull([variable]));
  const ends = xs.flatMap((x) => [x * ys[0], x * ys[1]]);
  return draft.derive(Math.min(...ends), Math.max(...ends), variables, (result) => ({
    kind: 'product',
    variables,
    result,
  }));
}

/** x less the greatest multiple of y that lies between 0 and x. */
export function remainderOf(draft: Draft, x: number, y: number): number {
  const [[min, max], [least, most]] = [x, y].map((variable) => draft.hull([variable]));
  const isFixed = least === most && least !== 0;
  if (isFixed && max - min < MOST_TABULATED)
    return draft.lookUp(
      [x],
      Array.from({ length: max - min + 1 }, (_, step) => [min + step, ((min + step) % least) + 0]),
    );
  const variables = [quotientOf(draft, x, y), y];
  // The multiple is no farther from 0 than x, which the ranges of its factors do not show.
  const [term, coefficient] = isFixed
    ? [variables[0], -least]
    : [
        draft.derive(Math.min(0, min), Math.max(0, max), variables, (result) => ({
          kind: 'product',
          variables,
          result,
        })),
        -1,
      ];
  const largest = Math.max(1, -least, most) - 1;
  return draft.derive(
    Math.max(Math.min(0, min), 0 - largest),
    Math.min(Math.max(0, max), largest),
    [x, y],
    (result) => equation({ variables: [x, term], coefficients: [1, coefficient], constant: 0 }, result),
  );
}
