import { combinations, count, permutations, problem, product, queens, subsets } from 'tremaux';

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
};

export function recurse(name) {
  const { start, choices, allows, apply, undo, isSolution } = DEFINITIONS[name]();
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
  return search;
}

export const fresh = (name) => () => count(problem(DEFINITIONS[name]())).value;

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
      .filter(([other]) => other !== name)
      .map(([, define]) => problem(define())),
  ];
  for (const other of others) count(other, { maxNodes: 300_000 });
  return fresh(name);
}
