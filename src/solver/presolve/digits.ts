// An equation such as `index = 10 * row + column` has one solution for each value of its index. Bounds say little about it.
import type { Comparison, Program } from '../program/program.js';
import type { Guarded } from './guarded.js';
import { tableOf } from './simplify-globals.js';
import type { Workspace } from './workspace.js';

function tablesFor({ variables, coefficients, constant }: Comparison, space: Workspace): Guarded[] {
  const { domains, parameters } = space;
  const [x, y, index] = [0, 1, 2].sort((a, b) => domains.span(variables[a]) - domains.span(variables[b]));
  const pairs = domains.size(variables[x]) * domains.size(variables[y]);
  if (pairs > parameters.mostDigitPairs || Math.abs(coefficients[index]) !== 1) return [];
  const [xStep, yStep] = [Math.abs(coefficients[x]), Math.abs(coefficients[y])];
  if (xStep <= yStep * domains.span(variables[y]) && yStep <= xStep * domains.span(variables[x])) return [];
  const rows = domains
    .valuesOf(variables[x])
    .flatMap((first) =>
      domains
        .valuesOf(variables[y])
        .map((second) => [
          first,
          second,
          0 - (coefficients[x] * first + coefficients[y] * second + constant) * coefficients[index],
        ]),
    );
  space.tally('indices tied to their digits');
  return [x, y].map((digit, column) => ({
    conditions: [],
    constraint: tableOf(
      [variables[digit], variables[index]],
      rows.map((row) => [row[column], row[2]]),
    ),
  }));
}

/** Tables that tie each such index to its two digits. */
export const digitTables = ({ definitions, rules }: Program, space: Workspace): Guarded[] =>
  [definitions, rules].flatMap((constraints) =>
    constraints.flatMap((each) =>
      each.kind === 'equal' && each.variables.length === 3 ? tablesFor(each, space) : [],
    ),
  );
