import * as generators from 'combinatorial-generators';
import obliterator from 'obliterator';
import { combinations, permutations, product, solutions } from 'tremaux';

const range = (n) => [...Array(n).keys()];
const LISTINGS = {
  tremaux: { permutations: () => permutations(range(10)), combinations: () => combinations(range(24), 12) },
  'combinatorial-generators': {
    permutations: () => generators.permutations(range(10)),
    combinations: () => generators.combinations(range(24), 12),
  },
  obliterator: {
    permutations: () => obliterator.permutations(range(10)),
    combinations: () => obliterator.combinations(range(24), 12),
  },
};

export function list(library, kind) {
  // Each array is kept for a while, so that no copy can be optimized away.
  const recent = new Array(16);
  let seen = 0;
  for (const arrangement of LISTINGS[library][kind]())
    recent[seen++ & 15] = library === 'obliterator' ? arrangement.slice() : arrangement;
  return seen;
}

export function stream(limit) {
  let seen = 0;
  for (const _ of solutions(product(Array(9).fill(range(10))), { limit: Number(limit) })) seen++;
  return seen;
}
