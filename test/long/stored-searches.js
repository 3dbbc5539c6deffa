// The searches whose files lie in stored/. Each was stopped part way by `stop`, and must go on to `answer`.
// Never write one of those files again: users have files like it. For a new format or scheme, add a search.
import * as tremaux from 'tremaux';

const { colorings, combinations, cycles, exactCover, fromModule, Model, paths, permutations, product } =
  tremaux;
const { queens, reachable, subsets, sudoku } = tremaux;
const upTo = (count) => [...Array(count).keys()];
const clique = (size) => ({
  edges: upTo(size).flatMap((v) => upTo(v).map((u) => [u, v, u * v + 1])),
  directed: false,
});
const module = (n) => fromModule(new URL('./row-queens.js', import.meta.url), { n });
const matchings = () => exactCover({ primary: upTo(8), options: clique(8).edges.map(([u, v]) => [u, v]) });
const ranking = () =>
  new Model((m) => {
    const ranks = upTo(6).map(() => m.int(1, 6));
    m.allDifferent(ranks);
    m.minimize(m.sum(ranks.map((rank, place) => rank.times(place + 1))));
    return ranks;
  });

const counting = (make, answer, stop = { maxNodes: 30 }) => ({ verb: 'count', make, stop, answer });
const listing = (make, answer) => ({ verb: 'solutions', make, stop: { limit: 3 }, answer: answer - 3 });
const optimizing = (make, answer) => ({ verb: 'best', make, stop: { limit: 1 }, answer });

export const STORED = {
  'count-queens-even': counting(() => queens(14), 365596, { limit: 100_000 }),
  'count-queens-odd': counting(() => queens(13), 73712, { limit: 20_000 }),
  'count-queens-unique': counting(() => queens(14, { unique: true }), 45752, { limit: 10_000 }),
  'count-queens-seeded': { ...counting(() => queens(8), 92, { maxNodes: 500 }), options: { seed: 7 } },
  'count-paths': counting(() => paths(clique(7), { from: 0, to: 6 }), 326),
  'count-cycles': counting(() => cycles(clique(6)), 197),
  'count-cover': counting(matchings, 105),
  'count-sudoku': counting(() => sudoku('.'.repeat(16)), 288, { maxNodes: 500 }),
  'count-colorings': counting(() => colorings(clique(4), { colors: 5 }), 120, { maxNodes: 2 }),
  'count-model': counting(ranking, 720),
  'count-module': counting(() => module(8), 92, { maxNodes: 500 }),
  'list-queens': listing(() => queens(8), 92),
  'list-reachable': listing(() => reachable(clique(9), { from: 0 }), 9),
  'list-permutations': listing(() => permutations(upTo(5)), 120),
  'list-combinations': listing(() => combinations(upTo(7), 3), 35),
  'list-subsets': listing(() => subsets(upTo(5)), 32),
  'list-product': listing(() => product([upTo(3), upTo(4)]), 12),
  'best-model': optimizing(ranking, 56),
  'best-paths': optimizing(() => paths(clique(7), { from: 3, to: 6 }), 2),
  'best-colorings': { ...optimizing(() => colorings(clique(5)), 5), stop: { maxNodes: 2 } },
};
