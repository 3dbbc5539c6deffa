import type { Steps } from '../../../core/steps.js';
import { type Constraint, type ConstraintOf, negate, type Relation } from '../../program/program.js';
import { BOUNDS, HOLES } from '../propagation-queue.js';
import { Absolute } from './absolute.js';
import { Acyclic } from './acyclic.js';
import { AllDifferentValue } from './all-different-value.js';
import { Apart, rectanglesOf } from './apart.js';
import { Conditional } from './conditional.js';
import { Connected } from './connected.js';
import { Count } from './count.js';
import { Cumulative } from './cumulative.js';
import { Custom } from './custom.js';
import { Element } from './element.js';
import { Extreme } from './extreme.js';
import { gapsBetween } from './gap.js';
import { HallIntervals } from './hall-intervals.js';
import { Inverse } from './inverse.js';
import { Lexicographic } from './lexicographic.js';
import { Member } from './member.js';
import { NoOverlap } from './no-overlap.js';
import { NoSubtour } from './no-subtour.js';
import { Nonmember } from './nonmember.js';
import { Plus } from './plus.js';
import { Predicate } from './predicate.js';
import { Product } from './product.js';
import type { Propagator, Testable } from './propagator.js';
import { Quotient } from './quotient.js';
import { Reachable } from './reachable.js';
import { Regular } from './regular.js';
import { Reified } from './reified.js';
import { Same } from './same.js';
import { SumAtMost } from './sum-at-most.js';
import { SumEqual } from './sum-equal.js';
import { SumUnequal } from './sum-unequal.js';
import { Table } from './table.js';
import { indexTable } from './table-index.js';
import { Truth } from './truth.js';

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

/** A larger circuit is not checked for nodes that cannot be reached, which takes quadratic time. */
export const MOST_REACHED_NODES = 300;

/** What every circuit implies. */
export const successorsDiffer = (variables: readonly number[]): ConstraintOf<'allDifferent'> => ({
  kind: 'allDifferent',
  variables,
  offsets: variables.map(() => 0),
  bounds: false,
});

function allDifferent({
  variables,
  offsets: given,
  bounds,
  except,
}: ConstraintOf<'allDifferent'>): Propagator[] {
  const [items, offsets] = [Int32Array.from(variables), Float64Array.from(given)];
  const parts = variables.map((_, own) => new AllDifferentValue(items, offsets, own, except ?? Number.NaN));
  return except === undefined && (bounds || items.length <= MOST_CHECKED_AT_ROOT)
    ? [...parts, new HallIntervals(variables, offsets, bounds)]
    : parts;
}

export function* propagatorsFor(constraint: Constraint): Steps<Propagator[]> {
  if (constraint.kind === 'conditional')
    return (yield* propagatorsFor(constraint.constraint)).map(
      (inner) => new Conditional(constraint.flag, inner),
    );
  if (constraint.kind === 'truth') {
    const enforced = {
      kind: 'conditional',
      flag: constraint.result,
      constraint: constraint.constraint,
    } as const;
    return [...(yield* propagatorsFor(enforced)), new Truth(constraint)];
  }
  if (!('rows' in constraint)) return [quickPropagatorsFor(constraint)].flat();
  const { kind, variables, rows, counter } = constraint;
  const index = yield* indexTable(rows, variables.length);
  const members =
    kind === 'allowed' ? variables.map((each, column) => new Member(each, index.columns[column])) : [];
  return [new Table(variables, index, counter, kind === 'allowed'), ...members];
}

function quickPropagatorsFor(
  constraint: Exclude<Constraint, { kind: 'conditional' | 'truth' | 'allowed' | 'forbidden' }>,
): Propagator | Propagator[] {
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
    case 'quotient':
      return new Quotient(constraint.variables[0], constraint.variables[1], constraint.result);
    case 'count':
      return new Count(constraint.variables, constraint.value, constraint.result);
    case 'element':
      return new Element(constraint.variables, constraint.index, constraint.result);
    case 'allDifferent':
      return allDifferent(constraint);
    case 'noOverlap2d': {
      const rectangles = rectanglesOf(constraint);
      return constraint.variables.map((_, own) => new Apart(rectangles, own));
    }
    case 'noOverlap': {
      const { variables, durations, gaps = [] } = constraint;
      return [new NoOverlap(variables, durations), ...gapsBetween(variables, durations, gaps)];
    }
    case 'cumulative':
      return new Cumulative(
        constraint.variables,
        constraint.durations,
        constraint.demands,
        constraint.capacity,
      );
    case 'circuit': {
      const { variables } = constraint;
      const parts = [...allDifferent(successorsDiffer(variables)), new NoSubtour(variables)];
      return variables.length <= MOST_REACHED_NODES ? [...parts, new Reachable(variables)] : parts;
    }
    case 'connected':
      return constraint.isAcyclic
        ? [new Connected(constraint), new Acyclic(constraint)]
        : new Connected(constraint);
    case 'automaton':
      return new Regular(constraint.variables, constraint);
    case 'inverse': {
      const { variables, others } = constraint;
      return variables.flatMap((item, place) => [
        new Inverse(item, place, others),
        new Inverse(others[place], place, variables),
      ]);
    }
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
