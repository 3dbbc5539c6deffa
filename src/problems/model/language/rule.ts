import { InputError, show } from '../../../core/errors.js';
import type { Constraint } from '../program.js';
import type { Draft, Rule } from './draft.js';
import { asCondition, type Condition } from './numbers.js';

/** A constraint that has been added. */
export interface Nameable {
  /** For `explain`. Constraints may share a name, and then count as one. */
  named(name: string): Nameable;
  /** The constraint binds only while the condition holds. Given several, it binds while they all do. */
  onlyIf(condition: Condition): Nameable;
}

export function post(draft: Draft, constraints: Constraint[]): Nameable {
  const rule: Rule = { constraints, name: undefined };
  draft.requireOpen();
  draft.rules.push(rule);
  const handle: Nameable = {
    named(name) {
      draft.requireOpen();
      if (typeof name !== 'string') throw new InputError(`a name must be a string, not ${show(name)}`);
      rule.name = name;
      return handle;
    },
    onlyIf(condition) {
      const flag = asCondition(draft, condition).variable();
      rule.constraints = rule.constraints.map((each) => ({
        kind: 'conditional',
        flag,
        constraint: each.kind === 'atMost' ? { kind: 'atMost', ...draft.sharedSums.writeOut(each) } : each,
      }));
      return handle;
    },
  };
  return handle;
}
