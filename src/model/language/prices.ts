// A rule with a price binds nothing. Whether it is broken is a function of the decisions, so it adds no solutions of its own.
import { Formulas, type VariableDecoder } from '../../solver/program/formulas.js';
import type { Price } from '../../solver/program/prices.js';
import { type Constraint, isRelation, type Relation, scale, scopeOf } from '../../solver/program/program.js';
import { falseUnless } from './definedness.js';
import { type Draft, type Rule, requireMagnitude, sumOf } from './draft.js';
import { Condition, type Int, intOf, weightedSum } from './numbers.js';
import { total } from './shared-sums.js';

export interface NamedPrice extends Price {
  readonly name: string | undefined;
}

/** A relation that holds just where the constraint does. */
function asRelation(draft: Draft, constraint: Constraint): Relation {
  if (isRelation(constraint)) return constraint;
  const variables = [...new Set(scopeOf(constraint))];
  const result = draft.variable(0, 1, variables);
  draft.definitions.push({ kind: 'truth', variables, constraint, result });
  return { kind: 'in', variable: result, values: [1] };
}

/** Without the flags that `onlyIf` has put around them. */
const statedIn = ({ constraints, conditions }: Rule): Constraint[] =>
  constraints.map((wrapped) =>
    conditions.reduce((each) => ('constraint' in each ? each.constraint : each), wrapped),
  );

function breachOf(draft: Draft, rule: Rule): Condition {
  const { operands, excuses, conditions } = rule;
  const relations = statedIn(rule).map((constraint) => asRelation(draft, constraint));
  const isPlain = relations.length === 1 && !excuses?.[0];
  const parts = isPlain
    ? []
    : relations.map(
        (relation, place) =>
          new Condition(draft, relation, excuses?.[place] && { operands: excuses[place], value: true }),
      );
  const whole = isPlain ? relations[0] : weightedSum(draft, parts).ge(parts.length).use();
  const fails = new Condition(draft, whole, falseUnless(operands)).not();
  if (conditions.length === 0) return fails;
  return weightedSum(draft, [fails, ...conditions.map((flag) => intOf(draft, flag))]).gt(conditions.length);
}

function priceOf(draft: Draft, rule: Rule, decoder: VariableDecoder<unknown>): NamedPrice {
  const { name } = rule;
  const price = rule.price as Int;
  const breach = breachOf(draft, rule);
  const isBroken = breach.flatten();
  const amount = price.inUnits().flatten();
  // The price must have a value where it is paid.
  if (price.definedness) {
    const operands = draft.requirements.branches(isBroken, price.definedness, undefined);
    draft.rules.push({ constraints: [], conditions: [], operands, name });
  }
  const formula = (): string => {
    const [first, ...others] = statedIn(rule);
    const written = first ? new Formulas(draft, decoder).constraint(first) : 'a constraint';
    return others.length > 0 ? `${written}, ...` : written;
  };
  return {
    name,
    label: () => name ?? formula(),
    isBroken,
    paid:
      amount.variables.length === 0
        ? scale(isBroken, amount.constant)
        : breach.times(price.inUnits()).flatten(),
    scale: price.scale,
  };
}

/** Takes the rules that have a price out of a draft. */
export function takePrices(draft: Draft, decoder: VariableDecoder<unknown>): NamedPrice[] {
  const priced: Rule[] = [];
  for (const rule of draft.rules.splice(0)) (rule.price ? priced : draft.rules).push(rule);
  return priced.map((rule) => priceOf(draft, rule, decoder));
}

/** A copy of a draft in which the prices count against the first objective. */
export function withPrices(given: Draft, prices: readonly Price[]): Draft {
  const draft = given.copy();
  const [stated] = draft.objectives;
  const { goal = 'minimize', scale: own = 1, rising = [] } = stated ?? {};
  const common = prices.reduce((most, price) => Math.max(most, price.scale), own);
  const sign = goal === 'maximize' ? -1 : 1;
  const parts = prices.map((price) => scale(price.paid, (sign * common) / price.scale));
  const sum = total(stated ? [sumOf(stated.variable, common / own), ...parts] : parts);
  requireMagnitude(
    sum.variables.reduce(
      (most, variable, term) =>
        most + Math.abs(sum.coefficients[term]) * Math.max(-draft.mins[variable], draft.maxs[variable]),
      Math.abs(sum.constant),
    ),
  );
  const objective = draft.objectiveFor(goal, sum, common);
  draft.objectives[0] = { ...objective, rising: [...rising, ...objective.rising] };
  draft.finish();
  return draft;
}
