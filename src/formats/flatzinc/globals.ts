// The built-in functions, and the global constraints that minizinc/lib declares. FlatZinc counts places from 1.
import { InputError } from '../../core/errors.js';
import { remainderOf } from '../../model/language/arithmetic.js';
import { equality, sumOf } from '../../model/language/draft.js';
import type { Constraint } from '../../solver/program/program.js';
import { type Arguments, linear } from './arguments.js';
import type { Builtin } from './relations.js';

const MAX_POWER_ROWS = 1_000_000;
const MAX_EXPONENT = 50;

const same = (args: Arguments, x: number, y: number): Constraint =>
  equality(linear(args.draft, [x, y], [1, -1], 0));

const binary = (kind: 'product' | 'quotient' | 'maximum' | 'minimum'): Builtin<Constraint[]> => [
  3,
  (args) => [{ kind, variables: [args.variable(0), args.variable(1)], result: args.variable(2) }],
];

const extreme = (kind: 'maximum' | 'minimum'): Builtin<Constraint[]> => [
  2,
  (args) => {
    if (args.terms(1).length === 0) throw new InputError(`there is no ${kind} of no items`);
    return [{ kind, variables: [...new Set(args.variables(1))], result: args.variable(0) }];
  },
];

function element(args: Arguments): Constraint[] {
  const { draft } = args;
  const [index, terms, result] = [args.variable(0), args.terms(1), args.variable(2)];
  const [first, last] = [Math.max(1, draft.mins[index]), Math.min(terms.length, draft.maxs[index])];
  if (terms.every((term) => typeof term === 'number')) {
    const rows = terms.slice(first - 1, Math.max(0, last)).map((term, step) => [first + step, term]);
    return [draft.table('allowed', [index, result], rows)];
  }
  // Place 0 gets a copy of an item, and is ruled out.
  const items = args.variables(1);
  const picking: Constraint = { kind: 'element', variables: [items[0], ...items], index, result };
  return draft.mins[index] < 1 ? [picking, { kind: 'atMost', ...sumOf(index, -1, 1) }] : [picking];
}

/** With a negative exponent, it is 1 divided by the power, rounded toward zero. */
function power(args: Arguments): Constraint[] {
  const { draft } = args;
  const variables = [0, 1, 2].map((place) => args.variable(place));
  const [[least, most], [lowest, highest], [min, max]] = variables.map((variable) => draft.hull([variable]));
  if (lowest === highest && lowest >= 1 && lowest <= MAX_EXPONENT) {
    // No lower power is farther from 0 than the last.
    const reach = Math.max(1, -min, max);
    const constraints: Constraint[] = [];
    let product = variables[0];
    for (let exponent = 2; exponent <= lowest; exponent++) {
      const result = exponent === lowest ? variables[2] : draft.decide(-reach, reach);
      constraints.push({ kind: 'product', variables: [product, variables[0]], result });
      product = result;
    }
    return lowest === 1 ? [same(args, product, variables[2])] : constraints;
  }
  if ((most - least + 1) * (highest - lowest + 1) > MAX_POWER_ROWS)
    throw new InputError(
      `the base and the exponent may have ${MAX_POWER_ROWS.toLocaleString('en-US')} pairs of values at most`,
    );
  const rows: number[][] = [];
  for (let base = least; base <= most; base++) {
    for (let exponent = lowest; exponent <= highest; exponent++) {
      const isExact = exponent >= 0 && exponent <= MAX_EXPONENT;
      const value = isExact ? Number(BigInt(base) ** BigInt(exponent)) : Math.trunc(base ** exponent) + 0;
      if (value >= min && value <= max) rows.push([base, exponent, value]);
    }
  }
  return [draft.table('allowed', variables, rows)];
}

function allDifferent(variables: number[], except?: number): Constraint[] {
  return [
    {
      kind: 'allDifferent',
      variables,
      offsets: variables.map(() => 0),
      bounds: false,
      ...(except !== undefined && { except }),
    },
  ];
}

function automaton(args: Arguments): Constraint[] {
  const numbers = new Map([[args.number(1), 0]]);
  const numberOf = (state: number): number => numbers.get(state) ?? numbers.set(state, numbers.size).size - 1;
  const transitions = args.rows(3, 3).map(([from, value, to]) => [numberOf(from), value, numberOf(to)]);
  const accepting = args.numbers(2).flatMap((state) => numbers.get(state) ?? []);
  transitions.sort((a, b) => a[1] - b[1]);
  return [{ kind: 'automaton', variables: args.variables(0), states: numbers.size, accepting, transitions }];
}

function connected(args: Arguments): Constraint[] {
  const [vertices, pairs] = [args.variables(0), args.rows(2, 2)];
  const variables = vertices.concat(args.variables(1, pairs.length));
  const ends = pairs.flat().map((end) => end - 1);
  const [min, max] = args.draft.hull(variables);
  if (ends.some((end) => end < 0 || end >= vertices.length) || min < 0 || max > 1)
    throw new InputError(
      'tremaux_connected takes booleans, and edges whose ends are places among its vertices',
    );
  return [{ kind: 'connected', variables, ends, isAcyclic: args.number(3) === 1 }];
}

/** A list of places from 1, with a place 0 that points to itself. */
const padded = (args: Arguments, place: number): number[] => [
  args.draft.constant(0),
  ...args.variables(place, args.terms(0).length),
];

export const GLOBALS: ReadonlyMap<string, Builtin<Constraint[]>> = new Map<string, Builtin<Constraint[]>>([
  ['int_abs', [2, (args) => [{ kind: 'absolute', variables: [args.variable(0)], result: args.variable(1) }]]],
  ['int_times', binary('product')],
  ['int_div', binary('quotient')],
  ['int_max', binary('maximum')],
  ['int_min', binary('minimum')],
  [
    'int_mod',
    [
      3,
      (args) => [same(args, remainderOf(args.draft, args.variable(0), args.variable(1)), args.variable(2))],
    ],
  ],
  ['int_pow', [3, power]],
  ['int_pow_fixed', [3, power]],
  ['array_int_maximum', extreme('maximum')],
  ['array_int_minimum', extreme('minimum')],
  ...['int', 'bool', 'var_int', 'var_bool'].map((type): [string, Builtin<Constraint[]>] => [
    `array_${type}_element`,
    [3, element],
  ]),
  ['fzn_all_different_int', [1, (args) => allDifferent(args.variables(0))]],
  ['tremaux_all_different_except', [2, (args) => allDifferent(args.variables(0), args.number(1))]],
  [
    'tremaux_disjunctive',
    [
      2,
      (args) => [
        { kind: 'noOverlap', variables: args.variables(0), durations: args.sizes(1, args.terms(0).length) },
      ],
    ],
  ],
  [
    'tremaux_cumulative',
    [
      4,
      (args) => {
        const [durations, demands] = [1, 2].map((place) => args.sizes(place, args.terms(0).length));
        return [
          {
            kind: 'cumulative',
            variables: args.variables(0),
            durations,
            demands,
            capacity: args.variable(3),
          },
        ];
      },
    ],
  ],
  ['tremaux_subcircuit', [1, (args) => [{ kind: 'circuit', variables: padded(args, 0) }]]],
  [
    'tremaux_inverse',
    [2, (args) => [{ kind: 'inverse', variables: padded(args, 0), others: padded(args, 1) }]],
  ],
  [
    'tremaux_table',
    [2, (args) => [args.draft.table('allowed', args.variables(0), args.rows(1, args.terms(0).length))]],
  ],
  ['tremaux_automaton', [4, automaton]],
  ['tremaux_connected', [4, connected]],
  [
    'tremaux_lexicographic',
    [
      3,
      (args) => [
        {
          kind: 'lexicographic',
          variables: args.variables(0),
          others: args.variables(1, args.terms(0).length),
          strict: args.number(2) === 1,
        },
      ],
    ],
  ],
]);
