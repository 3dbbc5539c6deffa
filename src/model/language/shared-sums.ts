// A running total that is bounded at every step would take quadratic time and memory to write out as flat sums. Past a
// threshold, such rules refer to the sums that they share, and only enumeration has them written out.
import type { Constraint, Program, Sum } from '../../solver/program/program.js';

/** Sharing starts once flattening has gone over this many parts again. */
const FREE_REVISITS = 50_000;
/** A sum is shared if flattening it meets this many parts that it has met before. */
const LEAST_REVISITS = 8;

/** A sum's terms in ascending order of variable, without those that have come to 0. */
export function sumFrom(terms: ReadonlyMap<number, number>, constant: number): Sum {
  const variables = [...terms.keys()].filter((variable) => terms.get(variable) !== 0).sort((a, b) => a - b);
  return { variables, coefficients: variables.map((variable) => terms.get(variable) as number), constant };
}

/** The sum of some sums. */
export function total(sums: readonly Sum[], start = 0): Sum {
  const terms = new Map<number, number>();
  for (const { variables, coefficients } of sums)
    for (const [term, variable] of variables.entries())
      terms.set(variable, (terms.get(variable) ?? 0) + coefficients[term]);
  return sumFrom(
    terms,
    sums.reduce((sum, { constant }) => sum + constant, start),
  );
}

/** In a sum, the variable ~k stands for the shared sum k, which may itself hold earlier ones. */
export class SharedSums {
  readonly sums: Sum[] = [];
  private revisits = 0;

  /** Counts the parts that one flattening has met again, and says whether to share the youngest of them. */
  shouldShare(revisits: number): boolean {
    this.revisits += revisits;
    return revisits >= LEAST_REVISITS && this.revisits > FREE_REVISITS;
  }

  add(sum: Sum): number {
    return ~(this.sums.push(sum) - 1);
  }

  writeOut({ variables, coefficients, constant }: Sum): Sum {
    if (!(variables[0] < 0)) return { variables, coefficients, constant };
    const terms = new Map(variables.map((variable, term) => [variable, coefficients[term]]));
    let total = constant;
    for (let shared = variables[0]; shared < 0; shared++) {
      const factor = terms.get(shared);
      if (!factor) continue;
      const sum = this.sums[~shared];
      terms.delete(shared);
      total += factor * sum.constant;
      for (const [term, variable] of sum.variables.entries())
        terms.set(variable, (terms.get(variable) ?? 0) + factor * sum.coefficients[term]);
    }
    return sumFrom(terms, total);
  }

  /** A copy of a program with a variable for each shared sum. */
  withVariables(program: Program): Program {
    const first = program.mins.length;
    const [mins, maxs, origins, definitions] = [
      [...program.mins],
      [...program.maxs],
      [...program.origins],
      [...program.definitions],
    ];
    const renumbered = (sum: Sum): number[] =>
      sum.variables.map((variable) => (variable < 0 ? first + ~variable : variable));
    for (const sum of this.sums) {
      const variables = renumbered(sum);
      const end = (highs: number[], lows: number[]): number =>
        sum.coefficients.reduce(
          (total, coefficient, term) =>
            total + coefficient * (coefficient > 0 ? highs : lows)[variables[term]],
          sum.constant,
        );
      const [min, max] = [end(mins, maxs), end(maxs, mins)];
      definitions.push({
        kind: 'equal',
        variables: [...variables, mins.length],
        coefficients: [...sum.coefficients, -1],
        constant: sum.constant,
      });
      mins.push(min);
      maxs.push(max);
      origins.push([]);
    }
    const rules = program.rules.map(
      (rule): Constraint => (rule.kind === 'atMost' ? { ...rule, variables: renumbered(rule) } : rule),
    );
    return { ...program, mins, maxs, origins, definitions, rules, firstSharedSum: first };
  }
}
