import { goalOf, type ScoreTerms } from '../program/objective.js';
import { type Comparison, type Objective, type Program, type Sum, scale } from '../program/program.js';
import { isExact, literalsOf } from './relations.js';
import type { RootDomains } from './root-domains.js';

/** If only one rule holds the view up, the sum that it must be at least. So a cost may be stated as `total >= a + b`. */
function floorOf(view: number, { rules }: Program): Sum | undefined {
  const floors = rules.filter(
    (rule) =>
      rule.kind === 'atMost' && rule.variables.includes(view >> 1) && literalsOf(rule).includes(view ^ 1),
  ) as Comparison[];
  const own = floors[0]?.variables.indexOf(view >> 1);
  if (floors.length !== 1 || floors[0].variables.length < 3 || Math.abs(floors[0].coefficients[own]) !== 1)
    return undefined;
  const { variables, coefficients, constant } = floors[0];
  return { variables: variables.toSpliced(own, 1), coefficients: coefficients.toSpliced(own, 1), constant };
}

/** Looks through the sums that define these variables, latest first, down to what is no sum. */
function expanded(sum: Sum, { definitions }: Program): Sum {
  const factors = new Map(sum.variables.map((variable, term) => [variable, sum.coefficients[term]]));
  let { constant } = sum;
  for (const definition of definitions.toReversed()) {
    if (definition.kind !== 'equal') continue;
    const factor = factors.get(definition.variables[definition.variables.length - 1]);
    if (!factor) continue;
    constant += factor * definition.constant;
    for (const [term, variable] of definition.variables.entries())
      factors.set(variable, (factors.get(variable) ?? 0) + factor * definition.coefficients[term]);
  }
  const variables = [...factors.keys()].filter((variable) => factors.get(variable) !== 0);
  return { variables, coefficients: variables.map((variable) => factors.get(variable) as number), constant };
}

export function scoreTermsOf(program: Program, domains: RootDomains): ScoreTerms {
  const goal = goalOf(program.objective as Objective);
  const whole = { variables: [goal >> 1], coefficients: [1 - 2 * (goal & 1)], constant: 0 };
  let sum = expanded(whole, program);
  const floor = sum.variables.length === 1 ? floorOf(literalsOf(sum)[0], program) : undefined;
  if (floor) sum = expanded(scale(floor, Math.abs(sum.coefficients[0]), sum.constant), program);
  if (!isExact(sum, domains)) sum = whole;
  const { coefficients, constant } = sum;
  return {
    weights: new Map(literalsOf(sum).map((view, term) => [view, Math.abs(coefficients[term])])),
    constant,
  };
}
