import { best, combinations, count, permutations, problem, product, queens, subsets } from 'tremaux';

const DEFINITIONS = {
  queens(n = 12) {
    const all = [...Array(n).keys()];
    return {
      start: () => ({
        row: 0,
        columns: new Uint8Array(n),
        rising: new Uint8Array(2 * n),
        falling: new Uint8Array(2 * n),
      }),
      choices: () => all,
      allows: (s, c) => !s.columns[c] && !s.rising[s.row + c] && !s.falling[s.row - c + n],
      apply(s, c) {
        s.columns[c] = s.rising[s.row + c] = s.falling[s.row - c + n] = 1;
        s.row++;
      },
      undo(s, c) {
        s.row--;
        s.columns[c] = s.rising[s.row + c] = s.falling[s.row - c + n] = 0;
      },
      isSolution: (s) => s.row === n,
      solution: (s) => s.columns.slice(),
    };
  },
  subsetSum(size = 24) {
    const weights = Array.from({ length: size }, (_, i) => 100 + ((i * i * 37) % 211));
    const target = 90 * size;
    return {
      start: () => ({ next: 0, sum: 0 }),
      choices: (s) => (s.next < size ? [true, false] : []),
      allows: (s, take) => !take || s.sum + weights[s.next] <= target,
      apply(s, take) {
        if (take) s.sum += weights[s.next];
        s.next++;
      },
      undo(s, take) {
        s.next--;
        if (take) s.sum -= weights[s.next];
      },
      isSolution: (s) => s.sum === target,
    };
  },
  /** All tours of 5 by 5, from each square of the top row. */
  knight(size = 5) {
    const squares = [...Array(size * size).keys()];
    const moves = squares.map((a) =>
      squares.filter(
        (b) =>
          Math.abs((a % size) - (b % size)) * Math.abs(Math.floor(a / size) - Math.floor(b / size)) === 2,
      ),
    );
    return {
      start: () => ({ tour: [], seen: new Uint8Array(size * size) }),
      choices: (s) => (s.tour.length === 0 ? squares.slice(0, size) : moves[s.tour[s.tour.length - 1]]),
      allows: (s, square) => !s.seen[square],
      apply(s, square) {
        s.seen[square] = 1;
        s.tour.push(square);
      },
      undo(s, square) {
        s.seen[square] = 0;
        s.tour.pop();
      },
      isSolution: (s) => s.tour.length === size * size,
    };
  },
  /** Dense solutions, for a listing. */
  orders(size = 10) {
    const all = [...Array(size).keys()];
    return {
      start: () => ({ order: [], used: new Uint8Array(size) }),
      choices: () => all,
      allows: (s, item) => !s.used[item],
      apply(s, item) {
        s.used[item] = 1;
        s.order.push(item);
      },
      undo(s, item) {
        s.used[item] = 0;
        s.order.pop();
      },
      isSolution: (s) => s.order.length === size,
      solution: (s) => s.order.slice(),
    };
  },
  /** The shortest tour of some cities, bounded by its length so far. */
  tour(size = 13) {
    const cities = [...Array(size).keys()];
    const distances = cities.map((a) =>
      cities.map((b) =>
        Math.round(Math.hypot(((a * 37) % 101) - ((b * 37) % 101), ((a * a) % 89) - ((b * b) % 89))),
      ),
    );
    return {
      start: () => ({ path: [0], seen: new Uint8Array(size).fill(1, 0, 1), length: 0 }),
      choices: () => cities,
      allows: (s, city) => !s.seen[city],
      apply(s, city) {
        s.length += distances[s.path[s.path.length - 1]][city];
        s.seen[city] = 1;
        s.path.push(city);
      },
      undo(s, city) {
        s.path.pop();
        s.seen[city] = 0;
        s.length -= distances[s.path[s.path.length - 1]][city];
      },
      isSolution: (s) => s.path.length === size,
      bound: (s) => s.length,
      cost: (s) => s.length + distances[s.path[size - 1]][0],
    };
  },
};

const TINY_SEARCHES = 50_000;
/** Boards of 5, 6 and 7 queens, which have 53 to 551 nodes. */
const tinyBoard = (index) => DEFINITIONS.queens(5 + (index % 3));

function countByRecursion({ start, choices, allows, apply, undo, isSolution }) {
  const state = start();
  function search() {
    if (isSolution(state)) return 1;
    let total = 0;
    for (const choice of choices(state)) {
      if (!allows(state, choice)) continue;
      apply(state, choice);
      total += search();
      undo(state, choice);
    }
    return total;
  }
  return search();
}

function listByRecursion({ start, choices, allows, apply, undo, isSolution, solution }, take) {
  const state = start();
  function search() {
    if (isSolution(state)) return take(solution(state));
    for (const choice of choices(state)) {
      if (!allows(state, choice)) continue;
      apply(state, choice);
      search();
      undo(state, choice);
    }
  }
  search();
}

function leastByRecursion({ start, choices, allows, apply, undo, isSolution, bound, cost }) {
  const state = start();
  let least = Infinity;
  function search() {
    if (isSolution(state)) {
      least = Math.min(least, cost(state));
      return;
    }
    for (const choice of choices(state)) {
      if (!allows(state, choice)) continue;
      apply(state, choice);
      if (bound(state) < least) search();
      undo(state, choice);
    }
  }
  search();
  return least;
}

function sumOver(times, value) {
  let sum = 0;
  for (let index = 0; index < times; index++) sum += value(index);
  return sum;
}

const counting = (name) => [
  () => countByRecursion(DEFINITIONS[name]()),
  () => count(problem(DEFINITIONS[name]())).value,
];

/** Each search by recursion, and then by the engine. */
const SEARCHES = {
  queens: counting('queens'),
  subsetSum: counting('subsetSum'),
  knight: counting('knight'),
  orders: [
    () => {
      let sum = 0;
      listByRecursion(DEFINITIONS.orders(), (order) => {
        sum += order[0];
      });
      return sum;
    },
    () => {
      let sum = 0;
      for (const order of problem(DEFINITIONS.orders())) sum += order[0];
      return sum;
    },
  ],
  collected: [
    () => {
      const found = [];
      listByRecursion(DEFINITIONS.queens(), (board) => found.push(board));
      return found.length;
    },
    () => [...problem(DEFINITIONS.queens())].length,
  ],
  tour: [() => leastByRecursion(DEFINITIONS.tour()), () => best(problem(DEFINITIONS.tour())).cost],
  tiny: [
    () => sumOver(TINY_SEARCHES, (index) => countByRecursion(tinyBoard(index))),
    () => sumOver(TINY_SEARCHES, (index) => Number(count(problem(tinyBoard(index))).value)),
  ],
};

export const recurse = (name) => SEARCHES[name][0];

export const fresh = (name) => SEARCHES[name][1];

/** Shows the engine five other built-in problems and the other definitions first, so that it can specialize on none. */
export function afterOthers(name) {
  const prune = (prefix) => prefix.length > 20;
  const digits = [...Array(9).keys()];
  const others = [
    queens(10),
    queens(9, { strategy: 'backtracking' }),
    permutations(digits, { prune }),
    subsets([...digits, ...digits], { prune }),
    product(Array(6).fill(digits), { prune }),
    combinations([...digits, ...digits], 9, { prune }),
    ...Object.entries(DEFINITIONS)
      .filter(([other]) => other !== (name in DEFINITIONS ? name : 'queens'))
      .map(([, define]) => problem(define())),
  ];
  for (const other of others) count(other, { maxNodes: 300_000 });
  return fresh(name);
}
