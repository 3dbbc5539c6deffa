import { requireArity } from '../../core/arguments.js';
import { InputError, show } from '../../core/errors.js';
import type { Draft, Rule } from './draft.js';
import { asCondition, asInt, type Condition, type IntLike } from './numbers.js';

/** A constraint that has been added. */
export interface Nameable {
  /** For `explain`, `without` and `broken`. Constraints may share a name, and then count as one, though each pays its own price. */
  named(name: string): Nameable;
  /** The constraint binds only while the condition holds. Given several, it binds while they all do. */
  onlyIf(condition: Condition): Nameable;
  /** The constraint may be broken at this price, which counts against the first objective. `best` lists those that are. */
  orPay(price: IntLike): Nameable;
}

export function post(draft: Draft, stated: Pick<Rule, 'constraints' | 'operands' | 'excuses'>): Nameable {
  const rule: Rule = { ...stated, conditions: [] };
  if (rule.operands) draft.requirements.enclosed.push(rule.operands);
  draft.requireOpen();
  draft.rules.push(rule);
  const handle: Nameable = {
    named(name) {
      requireArity('named', 1, arguments);
      draft.requireOpen();
      if (typeof name !== 'string') throw new InputError(`a name must be a string, not ${show(name)}`);
      rule.name = name;
      return handle;
    },
    onlyIf(condition) {
      requireArity('onlyIf', 1, arguments);
      const flag = asCondition(draft, condition).variable();
      rule.conditions.push(flag);
      rule.constraints = rule.constraints.map((each) => ({
        kind: 'conditional',
        flag,
        constraint: each.kind === 'atMost' ? { kind: 'atMost', ...draft.sharedSums.writeOut(each) } : each,
      }));
      return handle;
    },
    orPay(price) {
      requireArity('orPay', 1, arguments);
      draft.requireOpen();
      if (rule.price) throw new InputError('this constraint has a price already');
      if (typeof price === 'number' && price < 0)
        throw new InputError(`a price must be 0 or more, not ${price}`);
      rule.price = asInt(draft, price);
      return handle;
    },
  };
  return handle;
}
