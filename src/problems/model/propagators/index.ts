import { type Constraint, negate, type Relation } from '../program.js';
import { BOUNDS, HOLES } from '../state/propagation-queue.js';
import { Absolute } from './absolute.js';
import { AllDifferentValue } from './all-different-value.js';
import { Count } from './count.js';
import { Custom } from './custom.js';
import { Element } from './element.js';
import { Extreme } from './extreme.js';
import { HallIntervals } from './hall-intervals.js';
import { Lexicographic } from './lexicographic.js';
import { Member } from './member.js';
import { NoOverlap } from './no-overlap.js';
import { Nonmember } from './nonmember.js';
import { Plus } from './plus.js';
import { Predicate } from './predicate.js';
import { Product } from './product.js';
import type { Propagator, Testable } from './propagator.js';
import { Reified } from './reified.js';
import { Same } from './same.js';
import { SumAtMost } from './sum-at-most.js';
import { SumEqual } from './sum-equal.js';
import { SumUnequal } from './sum-unequal.js';
import { Table } from './table.js';

/** More items than this get Hall intervals only on request. */
export const MOST_CHECKED_AT_ROOT = 10_000;

function testableFor(relation: Relation): Testable {
  if ('values' in relation)
    return new (relation.kind === 'in' ? Member : Nonmember)(relation.variable, relation.values);
  if (relation.kind !== 'equal') return new (relation.kind === 'atMost' ? SumAtMost : SumUnequal)(relation);
  if (Plus.suits(relation)) return new Plus(relation);
  const { variables, coefficients, constant } = relation;
  const isShift = variables.length === 2 && coefficients[0] * coefficients[1] === -1;
  return isShift ? new Same(variables[0], constant * coefficients[0], variables[1]) : new SumEqual(relation);
}

function allDifferent(variables: readonly number[], given: readonly number[], bounds: boolean): Propagator[] {
  const [items, offsets] = [Int32Array.from(variables), Float64Array.from(given)];
  const parts = variables.map((_, own) => new AllDifferentValue(items, offsets, own));
  return bounds || items.length <= MOST_CHECKED_AT_ROOT
    ? [...parts, new HallIntervals(variables, offsets, bounds)]
    : parts;
}

export function propagatorsFor(constraint: Constraint): Propagator | Propagator[] {
  switch (constraint.kind) {
    case 'reified': {
      const { flag, relation } = constraint;
      const ifTrue = testableFor(relation);
      const seesHoles = ifTrue instanceof Same || 'values' in relation;
      return new Reified(flag, ifTrue, testableFor(negate(relation)), seesHoles ? HOLES : BOUNDS);
    }
    case 'absolute':
      return new Absolute(constraint.variables[0], constraint.result);
    case 'maximum':
    case 'minimum':
      return new Extreme(constraint.variables, constraint.result, constraint.kind === 'maximum' ? 1 : -1);
    case 'product':
      return new Product(constraint.variables[0], constraint.variables[1], constraint.result);
    case 'count':
      return new Count(constraint.variables, constraint.value, constraint.result);
    case 'element':
      return new Element(constraint.variables, constraint.index, constraint.result);
    case 'allDifferent':
      return allDifferent(constraint.variables, constraint.offsets, constraint.bounds);
    case 'allowed': {
      const { variables, rows, counter } = constraint;
      const table = new Table(variables, rows, counter, true);
      return [table, ...variables.map((each, column) => new Member(each, table.columns[column]))];
    }
    case 'forbidden':
      return new Table(constraint.variables, constraint.rows, constraint.counter, false);
    case 'noOverlap':
      return new NoOverlap(constraint.variables, constraint.durations);
    case 'lexicographic':
      return new Lexicographic(constraint.variables, constraint.others, constraint.strict);
    case 'predicate':
      return new Predicate(constraint.variables, constraint.test);
    case 'custom':
      return new Custom(constraint.variables, constraint.narrow);
    default:
      return testableFor(constraint);
  }
}
