// The built-in constraints that can be true or false, and so have reified forms.
import { remainderOf } from '../../model/language/arithmetic.js';
import { type Draft, equality, sumOf } from '../../model/language/draft.js';
import { negate, type Relation, type Sum, scale } from '../../solver/program/program.js';
import { type Arguments, linear } from './arguments.js';

/** How many arguments it has without a flag, and what they say. */
export type Builtin<Meaning> = readonly [arity: number, read: (args: Arguments) => Meaning];

/** A range with no more values than this is treated as a list of them. */
const MOST_LISTED = 40;

const COMPARISONS: Readonly<Record<string, (sum: Sum) => Relation>> = {
  eq: equality,
  ne: (sum) => negate(equality(sum)),
  le: (sum) => ({ kind: 'atMost', ...sum }),
  lt: (sum) => ({ kind: 'atMost', ...scale(sum, 1, 1) }),
  ge: (sum) => ({ kind: 'atMost', ...scale(sum, -1) }),
  gt: (sum) => ({ kind: 'atMost', ...scale(sum, -1, 1) }),
};

const difference = (args: Arguments): Sum =>
  linear(args.draft, [args.variable(0), args.variable(1)], [1, -1], 0);

function weighted(args: Arguments): Sum {
  const weights = args.numbers(0);
  return linear(args.draft, [...args.variables(1, weights.length), args.variable(2)], [...weights, -1], 0);
}

/** At least so many of some flags are 1, and of others 0, taken together. */
function atLeast(
  draft: Draft,
  count: number,
  ones: readonly number[],
  zeros: readonly number[] = [],
): Relation {
  const weights = [...ones.map(() => -1), ...zeros.map(() => 1)];
  return { kind: 'atMost', ...linear(draft, [...ones, ...zeros], weights, count - zeros.length) };
}

function isOdd(args: Arguments): Relation {
  const { draft } = args;
  const flags = args.flags(0);
  const total = draft.variableFor(
    linear(
      draft,
      flags,
      flags.map(() => 1),
      0,
    ),
  );
  return { kind: 'in', variable: remainderOf(draft, total, draft.constant(2)), values: [1] };
}

function membership(args: Arguments): Relation {
  const { draft } = args;
  const [variable, set] = [args.variable(0), args.set(1)];
  if (set.values) return { kind: 'in', variable, values: set.values };
  const [min, max] = [Math.max(set.min, draft.mins[variable]), Math.min(set.max, draft.maxs[variable])];
  if (max - min < MOST_LISTED)
    return {
      kind: 'in',
      variable,
      values: Array.from({ length: Math.max(0, max - min + 1) }, (_, step) => min + step),
    };
  const ends = [sumOf(variable, -1, min), sumOf(variable, 1, -max)];
  return atLeast(
    draft,
    2,
    ends.map((sum) => draft.reify({ kind: 'atMost', ...sum }).variables[0]),
  );
}

export const RELATIONS: ReadonlyMap<string, Builtin<Relation>> = new Map<string, Builtin<Relation>>([
  ...Object.entries(COMPARISONS).flatMap(([name, compare]) =>
    ['int', 'bool'].flatMap((type): [string, Builtin<Relation>][] => [
      [`${type}_${name}`, [2, (args) => compare(difference(args))]],
      [`${type}_lin_${name}`, [3, (args) => compare(weighted(args))]],
    ]),
  ),
  ['bool2int', [2, (args) => equality(difference(args))]],
  [
    'int_plus',
    [
      3,
      (args) =>
        equality(
          linear(
            args.draft,
            [0, 1, 2].map((place) => args.variable(place)),
            [1, 1, -1],
            0,
          ),
        ),
    ],
  ],
  ...['bool_not', 'bool_xor', 'bool_ne'].map((name): [string, Builtin<Relation>] => [
    name,
    [2, (args) => equality(linear(args.draft, [args.flag(0), args.flag(1)], [1, 1], -1))],
  ]),
  ['bool_and', [2, (args) => atLeast(args.draft, 2, [args.flag(0), args.flag(1)])]],
  ['bool_or', [2, (args) => atLeast(args.draft, 1, [args.flag(0), args.flag(1)])]],
  ['bool_clause', [2, (args) => atLeast(args.draft, 1, args.flags(0), args.flags(1))]],
  ['array_bool_and', [1, (args) => atLeast(args.draft, args.terms(0).length, args.flags(0))]],
  ['array_bool_or', [1, (args) => atLeast(args.draft, 1, args.flags(0))]],
  ['array_bool_xor', [1, isOdd]],
  ['set_in', [2, membership]],
]);
