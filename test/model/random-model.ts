// Random models, each with its meaning in plain JavaScript. A term is [make(m, variables), evaluate(values)].
// An undefined number is NaN. It spreads through arithmetic, and makes a condition or a constraint false.
import { Model } from 'tremaux';

const range = (length) => [...Array(length).keys()];
const total = (list) => list.reduce((sum, value) => sum + value, 0);
const areDisjoint = (sets) => new Set(sets.flat()).size === sets.flat().length;
const groups = (list, keys) =>
  range(list.length / keys.length).map((i) =>
    Object.fromEntries(keys.map((key, j) => [key, list[i * keys.length + j]])),
  );

/** What `connected` means. `vertices` is a list of truths, if it is given. */
export function isPiece({ edges, vertices }, as) {
  const there = edges.filter(
    ({ from, to, present }) => present ?? (!vertices || (vertices[from] && vertices[to])),
  );
  const ends = there.flatMap(({ from, to }) => [from, to]);
  const present = vertices ? range(vertices.length).filter((vertex) => vertices[vertex]) : [...new Set(ends)];
  const reached = new Set(present.slice(0, 1));
  for (const vertex of reached)
    for (const { from, to } of there) if (from === vertex || to === vertex) reached.add(from).add(to);
  const degrees = present.map((vertex) => ends.filter((end) => end === vertex).length);
  const isTree = there.length === present.length - 1;
  const shapes = {
    tree: isTree,
    path: isTree && degrees.every((degree) => degree <= 2),
    loop: degrees.every((degree) => degree === 2),
  };
  return (
    present.length > 0 &&
    ends.every((end) => present.includes(end)) &&
    reached.size === present.length &&
    (shapes[as] ?? true)
  );
}

const COMPARISONS = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

/** Indices that happen to run from 1 are refused as a slip. They leave no solution, so a false rule stands in. */
const evenFromOne = (post) => (m, items) => {
  try {
    return post(m, items);
  } catch (error) {
    if (!/start at 0/.test(error.message)) throw error;
    return m.require(m.sum(items).times(0).eq(1));
  }
};

export function language(random, count) {
  const small = () => random(7) - 2;
  const any = (choices) => Object.values(choices)[random(Object.keys(choices).length)];
  const some = (make, most = 4) => range(1 + random(most)).map(() => make());
  const lazilyOver = (terms, make, evaluate) => [
    (m, xs) =>
      make(
        m,
        terms.map(([build]) => build(m, xs)),
      ),
    (values) => evaluate(terms.map(([, valueIn]) => valueIn(values))),
  ];
  const over = (terms, make, evaluate) =>
    lazilyOver(terms, make, (values) => (values.some(Number.isNaN) ? Number.NaN : evaluate(values)));
  const orFalse =
    (makeTerm) =>
    (...args) => {
      const [build, valueIn] = makeTerm(...args);
      return [build, (values) => Boolean(valueIn(values))];
    };
  const allOrFalse = (makers) =>
    Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, orFalse(make)]));
  /** The fields of an absent item may be undefined. */
  const overPresent = (terms, itemsOf, make, evaluate) =>
    lazilyOver(terms, make, (values) => {
      const present = itemsOf(values).filter(({ present = true }) => present);
      return !present.flatMap(Object.values).some(Number.isNaN) && evaluate(present, values);
    });
  const variable = (index = random(count)) => [(_, xs) => xs[index], (values) => values[index]];
  const int = () => (random(4) ? variable() : any(ints)());
  const condition = () => (random(4) ? conditions.comparison() : any(conditions)());
  const constant = (value) => [() => value, () => value];
  const amount = () =>
    random(3)
      ? constant(random(8) && 1 + random(2))
      : over(
          [variable()],
          (_, [x]) => x.abs(),
          ([x]) => Math.abs(x),
        );
  const maybe = () => (random(2) ? constant(undefined) : condition());
  const spread = (index) =>
    over(
      [variable(index)],
      (_, [x]) => x.times(2),
      ([x]) => 2 * x,
    );
  /** Likely to be an index of a list of this size. */
  const place = (index, size) =>
    over(
      [variable(index % count)],
      (_, [x]) => (index % 2 ? x.abs().mod(size + 1) : x.plus(4).mod(size)),
      ([x]) => (index % 2 ? Math.abs(x) % (size + 1) : (x + 4) % size),
    );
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
    quotient: (k = [-2, 1, 2, 3][random(4)]) =>
      over(
        [int()],
        (_, [x]) => x.div(k),
        ([x]) => Math.trunc(x / k),
      ),
    remainder: (k = [-2, 2, 3][random(3)]) =>
      over(
        [int()],
        (_, [x]) => x.mod(k),
        ([x]) => x % k,
      ),
    ifElse: (numbers = random(3) === 0 && [small(), small()]) =>
      lazilyOver(
        numbers ? [condition()] : [condition(), int(), int()],
        (m, [holds, ...items]) => m.ifElse(holds, ...(numbers || items)),
        ([holds, ...items]) => (numbers || items)[holds ? 0 : 1],
      ),
    byVariable: (name = ['div', 'mod'][random(2)]) =>
      over(
        [int(), int()],
        (_, [x, y]) => x[name](y),
        ([x, y]) => (y === 0 ? Number.NaN : name === 'div' ? Math.trunc(x / y) : x % y),
      ),
    element: (cell = random(2) ? int : () => constant(small())) =>
      over(
        [int(), ...some(cell)],
        (m, [index, ...items]) => m.element(items, index),
        ([index, ...items]) => items[index] ?? Number.NaN,
      ),
    gridElement(cell = random(2) ? variable : () => constant(small()), width = 2 + random(2)) {
      const grid = (list) => [list.slice(0, width), list.slice(width)];
      return over(
        [int(), int(), ...range(4 + random(2)).map(() => cell())],
        (m, [row, column, ...items]) => m.element(grid(items), row, column),
        ([row, column, ...items]) => grid(items)[row]?.[column] ?? Number.NaN,
      );
    },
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
  const conditions = allOrFalse({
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
    picked: () =>
      over(
        [int(), ...some(condition, 3)],
        (m, [index, ...items]) => m.element(items, index),
        ([index, ...items]) => items[index],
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
  });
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
  const rules = allOrFalse({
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
    except: (except = small()) =>
      over(
        some(() => (random(2) ? int() : ints.offset())),
        (m, items) => m.allDifferent(items, { except }),
        (values) => values.every((value, i) => value === except || values.indexOf(value) === i),
      ),
    cumulative(size = 2 + random(3)) {
      const parts = range(size).flatMap((i) => [
        random(4) ? variable(i % count) : int(),
        amount(),
        amount(),
        maybe(),
      ]);
      const tasks = (list) => groups(list, ['start', 'duration', 'demand', 'present']);
      const loadAt = (all, time) =>
        total(
          all
            .filter(({ start, duration }) => start <= time && time < start + duration)
            .map(({ demand }) => demand),
        );
      return overPresent(
        [random(3) ? constant(1 + random(3)) : int(), ...parts],
        (values) => tasks(values.slice(1)),
        (m, [capacity, ...items]) => m.cumulative(tasks(items), capacity),
        (all, [capacity]) => capacity >= 0 && all.every(({ start }) => loadAt(all, start) <= capacity),
      );
    },
    optionalTasks(size = 2 + random(3)) {
      const tasks = (list) => groups(list, ['start', 'duration', 'present']);
      return overPresent(
        range(size).flatMap((i) => [random(4) ? variable(i % count) : ints.element(), amount(), maybe()]),
        tasks,
        (m, items) => m.noOverlap(tasks(items)),
        (all) => areDisjoint(all.map(({ start, duration }) => range(duration).map((step) => start + step))),
      );
    },
    setups(
      size = 2 + random(3),
      times = range(size).map(() => range(size).map(() => random(2) * random(5))),
    ) {
      const tasks = (list) =>
        groups(list, ['start', 'duration', 'present']).map((task, id) => ({ ...task, id }));
      return overPresent(
        range(size).flatMap((i) => [random(4) ? spread(i % count) : ints.element(), amount(), maybe()]),
        tasks,
        (m, items) => m.noOverlap(tasks(items), { setup: (a, b) => times[a.id][b.id] }),
        (all) =>
          all
            .filter(({ duration }) => duration > 0)
            .sort((a, b) => a.start - b.start)
            .every((b, i, { [i - 1]: a }) => !a || a.start + a.duration + times[a.id][b.id] <= b.start),
      );
    },
    connected(as = [undefined, 'tree', 'path', 'loop'][random(4)], size = 1 + random(4)) {
      const ends = range(random(6)).map(() => [random(size), random(size)]);
      const graph = (list) => ({
        edges: ends.map(([from, to], edge) => ({ from, to, present: list[edge] })),
        vertices: hasVertices ? list.slice(ends.length) : undefined,
      });
      const hasVertices = random(2) === 0;
      return over(
        [...ends.map(maybe), ...range(size).map(condition)],
        (m, items) => m.connected(graph(items).edges, { vertices: graph(items).vertices, as }),
        (values) => isPiece(graph(values), as),
      );
    },
    noOverlap2d(size = 2 + random(3)) {
      const boxes = (list) => groups(list, ['x', 'y', 'width', 'height', 'present']);
      const cellsOf = ({ x, y, width, height }) =>
        range(width).flatMap((i) => range(height).map((j) => `${x + i} ${y + j}`));
      return overPresent(
        range(size).flatMap(() => [variable(), int(), amount(), amount(), maybe()]),
        boxes,
        (m, items) => m.noOverlap2d(boxes(items)),
        (all) => areDisjoint(all.map(cellsOf)),
      );
    },
    circuit(optional = random(2) === 0, size = 1 + random(count + 1)) {
      const isTour = (next, nodes) =>
        nodes.every((from) => {
          const seen = new Set();
          for (let node = next[from]; !seen.has(node); node = next[node]) seen.add(node);
          return nodes.every((node) => seen.has(node));
        });
      return over(
        range(size).map((i) => place(i, size)),
        evenFromOne((m, items) => m.circuit(items, { optional })),
        (next) =>
          isTour(
            next,
            range(size).filter((node) => !optional || next[node] !== node),
          ),
      );
    },
    inverse: (size = 1 + random(3)) =>
      over(
        range(2 * size).map((i) => place(i, size)),
        evenFromOne((m, items) => m.inverse(items.slice(0, size), items.slice(size))),
        (values) =>
          range(size).every((i) => values[i] >= 0 && values[i] < size && values[size + values[i]] === i),
      ),
    automaton(
      transitions = range(4 + random(20)).map((i) => [i && random(3), small(), random(3)]),
      accepting = some(() => random(3), 2),
    ) {
      const accepts = (state, [first, ...rest]) =>
        first === undefined
          ? accepting.includes(state)
          : transitions.some(([from, value, to]) => from === state && value === first && accepts(to, rest));
      return over(
        some(int),
        (m, items) => m.automaton(items, { start: 0, accepting, transitions }),
        (values) => accepts(0, values),
      );
    },
    runs(value = random(2), min = random(8) ? random(3) : 40, max = min + random(3)) {
      const lengths = (values) =>
        values
          .map((each) => (each === value ? 'x' : ' '))
          .join('')
          .split(' ')
          .map((run) => run.length);
      return over(
        some(int, 6),
        (m, items) => m.runs(items, value, { min, max }),
        (values) => lengths(values).every((length) => length === 0 || (length >= min && length <= max)),
      );
    },
    onlyIf() {
      const [[post, holds], [build, isOn]] = [any(rules)(), condition()];
      return [(m, xs) => post(m, xs).onlyIf(build(m, xs)), (values) => !isOn(values) || holds(values)];
    },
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
  });
  const withFunctions = allOrFalse({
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
  });
  return { rules, withFunctions, ints, any };
}

const { rules: RULES, withFunctions: WITH_FUNCTIONS } = language(() => 0, 0);
export const KINDS = Object.keys({ ...RULES, ...WITH_FUNCTIONS });

/** `expected` is in lexicographic order. A wide variable is declared over too many values to have holes, and then confined.
 * With `shown`, the model is distinct, and returns only so many variables, the first without its sign.
 * After them come `spare` free flags, which `expected` leaves out. With many, no walk can count the solutions. */
export function randomModel(
  random,
  { kind = undefined, branching = undefined, ruleCount = 1 + random(3), shown = undefined, spare = 0 } = {},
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

  const problem = new Model(
    (m) => {
      const xs = ranges.map(({ values, isWide }) =>
        isWide ? m.int(-3000, 3000) : m.int(values[0], values.at(-1)),
      );
      m.require(xs.map((x, index) => x.in(ranges[index].values)));
      for (const [index, [post]] of constraints.entries()) post(m, xs).named(String(index));
      m[goal](cost(m, xs));
      if (branching) m.branch(xs, branching);
      const flags = m.array(spare, () => m.bool());
      return [...(shown ? xs.slice(0, shown).map((x, index) => (index ? x : x.abs())) : xs), ...flags];
    },
    { distinct: shown !== undefined },
  );
  const everything = ranges.reduce(
    (lists, { values }) => lists.flatMap((list) => values.map((value) => [...list, value])),
    [[]],
  );
  const meeting = (names) =>
    everything.filter(
      (values) => !Number.isNaN(costOf(values)) && names.every((name) => constraints[name][1](values)),
    );
  return { problem, expected: meeting(range(ruleCount)), costOf: (values) => costOf(values) + 0, meeting };
}
