// What is left of a constraint once some of its variables are fixed.
import type { Domains } from '../enumerate/domains.js';
import { type Comparison, type Constraint, type ConstraintOf, negate, scopeOf } from '../program/program.js';

export class Reading {
  /** The variables that the constraint still ties together. */
  readonly open: number[] = [];
  /** With the domains of those, these numbers say all that it still demands. */
  readonly numbers: number[] = [];

  add(domains: Domains, variable: number): void {
    if (domains.isFixed(variable)) this.numbers.push(domains.min(variable));
    else this.open.push(variable);
  }
}

/** Returns false if the constraint holds whatever happens. `isEnforced` says that propagation has been run on it. */
export type Remainder = (domains: Domains, reading: Reading, isEnforced: boolean) => boolean;

/** Whether propagation has removed every value that would break the constraint, given that only so many variables are open. */
const isSettled = (domains: Domains, { open }: Reading, first: number): boolean =>
  open.length === first + 1 && domains.allowsHoles(open[first]);

function ofSum({ kind, variables, coefficients, constant }: Comparison): Remainder {
  return (domains, { open, numbers }) => {
    const first = open.length;
    let fixed = constant;
    let least = 0;
    let most = 0;
    for (let term = 0; term < variables.length; term++) {
      const coefficient = coefficients[term];
      const low = coefficient * domains.min(variables[term]);
      const high = coefficient * domains.max(variables[term]);
      if (low === high) fixed += low;
      else {
        open.push(variables[term]);
        least += Math.min(low, high);
        most += Math.max(low, high);
      }
    }
    if (open.length - first < variables.length) numbers.push(fixed);
    return (
      kind === 'equal' || (kind === 'atMost' ? fixed + most > 0 : fixed + least <= 0 && fixed + most >= 0)
    );
  };
}

function ofValues(variables: readonly number[]): Remainder {
  return (domains, reading) => {
    for (const variable of variables) reading.add(domains, variable);
    return true;
  };
}

/** Its fixed prefix matters only by the states that it leads to. */
function ofAutomaton({ variables, transitions, states }: ConstraintOf<'automaton'>): Remainder {
  const exits = Array.from({ length: states }, (): (readonly number[])[] => []);
  for (const transition of transitions) exits[transition[0]].push(transition);
  return (domains, reading) => {
    let [reached, place] = [[0], 0];
    for (; place < variables.length && domains.isFixed(variables[place]); place++) {
      const value = domains.min(variables[place]);
      const next: number[] = [];
      for (const state of reached)
        for (const [, letter, target] of exits[state])
          if (letter === value && !next.includes(target)) next.push(target);
      reached = next;
    }
    reading.numbers.push(...reached.sort((a, b) => a - b));
    for (; place < variables.length; place++) reading.add(domains, variables[place]);
    return true;
  };
}

function ofExtreme({ kind, variables, result }: ConstraintOf<'maximum' | 'minimum'>): Remainder {
  const sign = kind === 'maximum' ? 1 : -1;
  return (domains, reading) => {
    let extreme = -Infinity;
    for (const variable of variables) {
      if (domains.isFixed(variable)) extreme = Math.max(extreme, sign * domains.min(variable));
      else reading.open.push(variable);
    }
    reading.numbers.push(extreme);
    reading.add(domains, result);
    return true;
  };
}

export function remainderOf(constraint: Constraint): Remainder {
  if ('coefficients' in constraint) return ofSum(constraint);
  const plain = ofValues(scopeOf(constraint));
  switch (constraint.kind) {
    case 'reified': {
      const { flag, relation } = constraint;
      const byFlag = [remainderOf(negate(relation)), remainderOf(relation)];
      return (domains, reading) => {
        const isFixed = domains.isFixed(flag);
        reading.add(domains, flag);
        return byFlag[domains.max(flag)](domains, reading, isFixed) || !isFixed;
      };
    }
    case 'conditional': {
      const { flag } = constraint;
      const inner = remainderOf(constraint.constraint);
      return (domains, reading, isEnforced) => {
        reading.add(domains, flag);
        return domains.max(flag) === 1 && inner(domains, reading, isEnforced && domains.min(flag) === 1);
      };
    }
    case 'in':
    case 'notIn':
    case 'allowed':
    case 'forbidden':
      return (domains, reading, isEnforced) => {
        const first = reading.open.length;
        return plain(domains, reading, isEnforced) && !(isEnforced && isSettled(domains, reading, first));
      };
    case 'allDifferent':
      // The values of the fixed items are gone from the others' domains.
      return (domains, reading, isEnforced) => {
        const open = constraint.variables.filter((variable) => !domains.isFixed(variable));
        if (!isEnforced || !open.every((variable) => domains.allowsHoles(variable)))
          return plain(domains, reading, isEnforced);
        for (const variable of open) reading.open.push(variable);
        return open.length > 1;
      };
    case 'element': {
      const { variables, index, result } = constraint;
      return (domains, reading) => {
        reading.add(domains, index);
        reading.add(domains, result);
        for (const [place, item] of variables.entries())
          if (domains.has(index, place)) reading.add(domains, item);
        return true;
      };
    }
    case 'maximum':
    case 'minimum':
      return ofExtreme(constraint);
    case 'automaton':
      return ofAutomaton(constraint);
    default:
      return plain;
  }
}
