// Random models, each with its meaning in plain JavaScript. A term is [make(m, variables), evaluate(values)].
import { Model } from 'tremaux';

const range = (length) => [...Array(length).keys()];
const total = (list) => list.reduce((sum, value) => sum + value, 0);
const COMPARISONS = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

function language(random, count) {
  const small = () => random(7) - 2;
  const any = (choices) => Object.values(choices)[random(Object.keys(choices).length)];
  const some = (make, most = 4) => range(1 + random(most)).map(() => make());
  const over = (terms, make, evaluate) => [
    (m, xs) =>
      make(
        m,
        terms.map(([build]) => build(m, xs)),
      ),
    (values) => evaluate(terms.map(([, valueIn]) => valueIn(values))),
  ];
  const variable = (index = random(count)) => [(_, xs) => xs[index], (values) => values[index]];
  const int = () => (random(4) ? variable() : any(ints)());
  const condition = () => (random(4) ? conditions.comparison() : any(conditions)());
  const table = (kind) => {
    const terms = some(int, 3);
    const rows = range(random(30)).map(() => terms.map(small));
    const isListed = (values) => rows.some((row) => String(row) === String(values));
    return over(
      terms,
      (m, items) => m[kind](items, rows),
      (values) => isListed(values) === (kind === 'allowed'),
    );
  };

  const ints = {
    offset: (k = small()) =>
      over(
        [int()],
        (_, [x]) => x.plus(k),
        ([x]) => x + k,
      ),
    sum(terms = some(int), weights = terms.map(small)) {
      return over(
        terms,
        (m, items) => m.sum(items, weights),
        (values) => total(values.map((value, i) => value * weights[i])),
      );
    },
    distance: () =>
      over(
        [int(), int()],
        (_, [x, y]) => x.minus(y).abs(),
        ([x, y]) => Math.abs(x - y),
      ),
    product: () =>
      over(
        [variable(), variable()],
        (_, [x, y]) => x.times(y),
        ([x, y]) => x * y,
      ),
    min: () =>
      over(
        some(int),
        (m, items) => m.min(items),
        (values) => Math.min(...values),
      ),
    max: () =>
      over(
        some(int),
        (m, items) => m.max(items),
        (values) => Math.max(...values),
      ),
    count: (k = small()) =>
      over(
        some(int),
        (m, items) => m.count(items, k),
        (values) => values.filter((value) => value === k).length,
      ),
    flag: () =>
      over(
        [condition()],
        (_, [holds]) => holds.times(2),
        ([holds]) => 2 * holds,
      ),
  };
  const conditions = {
    comparison(name = any(Object.keys(COMPARISONS)), k = small()) {
      const terms = random(3) ? [int(), int()] : [int()];
      return over(
        terms,
        (_, [x, y = k]) => x[name](y),
        ([x, y = k]) => COMPARISONS[name](x, y),
      );
    },
    in: (listed = some(small)) =>
      over(
        [int()],
        (_, [x]) => x.in(listed),
        ([x]) => listed.includes(x),
      ),
    between: () =>
      over(
        [int(), int()],
        (_, [x, y]) => x.between(0, y),
        ([x, y]) => x >= 0 && x <= y,
      ),
    not: () =>
      over(
        [condition()],
        (_, [a]) => a.not(),
        ([a]) => !a,
      ),
    and: () =>
      over(
        [condition(), condition()],
        (_, [a, b]) => a.and(b),
        ([a, b]) => a && b,
      ),
    or: () =>
      over(
        [condition(), condition()],
        (_, [a, b]) => a.or(b),
        ([a, b]) => a || b,
      ),
    implies: () =>
      over(
        [condition(), condition()],
        (_, [a, b]) => a.implies(b),
        ([a, b]) => !a || b,
      ),
    any: () =>
      over(
        some(condition, 3),
        (m, list) => m.any(list),
        (list) => list.some(Boolean),
      ),
    all: () =>
      over(
        some(condition, 2),
        (m, list) => m.all(list),
        (list) => list.every(Boolean),
      ),
  };
  const required = (term) =>
    over(
      [term],
      (m, [holds]) => m.require(holds),
      ([holds]) => holds,
    );
  const compared = (make) => () => {
    const name = any(Object.keys(COMPARISONS));
    return required(
      over(
        [make(), int()],
        (_, [x, y]) => x[name](y),
        ([x, y]) => COMPARISONS[name](x, y),
      ),
    );
  };
  const rules = {
    ...Object.fromEntries(Object.entries(ints).map(([name, make]) => [name, compared(make)])),
    ...Object.fromEntries(Object.entries(conditions).map(([name, make]) => [name, () => required(make())])),
    allDifferent(bounds = random(2) === 0) {
      return over(
        some(() => (random(2) ? int() : ints.offset())),
        (m, items) => m.allDifferent(items, { bounds }),
        (values) => new Set(values).size === values.length,
      );
    },
    cardinalities(
      counts = [
        [0, random(2)],
        [1, [random(2), 2]],
      ],
    ) {
      const times = (values, k) => values.filter((value) => value === k).length;
      return over(
        some(int, 5),
        (m, items) => m.cardinalities(items, counts),
        (values) =>
          times(values, 0) === counts[0][1] && times(values, 1) >= counts[1][1][0] && times(values, 1) <= 2,
      );
    },
    element: () =>
      over(
        [int(), int(), ...some(int)],
        (m, [index, x, ...items]) => m.require(m.element(items, index).eq(x)),
        ([index, x, ...items]) => items[index] === x,
      ),
    lookUp: (items = some(small)) =>
      over(
        [int(), int()],
        (m, [index, x]) => m.require(m.element(items, index).le(x)),
        ([index, x]) => items[index] <= x,
      ),
    allowed: () => table('allowed'),
    forbidden: () => table('forbidden'),
    noOverlap(size = 2 + random(3)) {
      const lengths = range(size).map(() =>
        random(4) ? [() => 1 + (size % 2), () => 1 + (size % 2)] : ints.distance(),
      );
      const intervals = (list) => range(size).map((i) => ({ start: list[i], duration: list[size + i] }));
      const ends = ({ start, duration }, other) => duration === 0 || start + duration <= other.start;
      return over(
        [...range(size).map((i) => (random(4) ? variable(i % count) : int())), ...lengths],
        (m, items) => m.noOverlap(intervals(items)),
        (values) =>
          intervals(values).every((a, i, all) => all.slice(i + 1).every((b) => ends(a, b) || ends(b, a))),
      );
    },
    lexicographic(size = random(4), strict = random(2) === 0) {
      const order = (values) =>
        range(size)
          .map((i) => values[i] - values[size + i])
          .find((lead) => lead !== 0) ?? Number(strict);
      return over(
        range(2 * size).map(() => int()),
        (m, items) => m.lexicographic(items.slice(0, size), items.slice(size), { strict }),
        (values) => order(values) <= 0,
      );
    },
  };
  const withFunctions = {
    predicate: () =>
      over(
        some(int, 3),
        (m, items) => m.predicate(items, (...values) => total(values) % 3 !== 0),
        (values) => total(values) % 3 !== 0,
      ),
    propagator: () =>
      over(
        [int(), int()],
        (m, items) => m.propagator(items, ([x, y]) => x.setMax(y.max / 2) && y.setMin(2 * x.min)),
        ([x, y]) => 2 * x <= y,
      ),
  };
  return { rules, withFunctions, ints, any };
}

const { rules: RULES, withFunctions: WITH_FUNCTIONS } = language(() => 0, 0);
export const KINDS = Object.keys({ ...RULES, ...WITH_FUNCTIONS });

/** `expected` is in lexicographic order. A wide variable is declared over too many values to have holes, and then confined. */
export function randomModel(
  random,
  { kind = undefined, branching = undefined, ruleCount = 1 + random(3) } = {},
) {
  const ranges = range(2 + random(3)).map(() => {
    const min = random(4) - 2;
    return { values: range(2 + random(4)).map((step) => min + step), isWide: random(4) === 0 };
  });
  const { rules, withFunctions, ints, any } = language(random, ranges.length);
  const constraints = range(ruleCount).map(() =>
    (kind ? { ...rules, ...withFunctions }[kind] : any(rules))(),
  );
  const [cost, costOf] = any(ints)();
  const goal = random(2) ? 'minimize' : 'maximize';

  const problem = new Model((m) => {
    const xs = ranges.map(({ values, isWide }) =>
      isWide ? m.int(-3000, 3000) : m.int(values[0], values.at(-1)),
    );
    m.require(xs.map((x, index) => x.in(ranges[index].values)));
    for (const [index, [post]] of constraints.entries()) post(m, xs).named(String(index));
    m[goal](cost(m, xs));
    if (branching) m.branch(xs, branching);
    return xs;
  });
  const everything = ranges.reduce(
    (lists, { values }) => lists.flatMap((list) => values.map((value) => [...list, value])),
    [[]],
  );
  const meeting = (names) =>
    everything.filter((values) => names.every((name) => constraints[name][1](values)));
  return { problem, expected: meeting(range(ruleCount)), costOf: (values) => costOf(values) + 0, meeting };
}
