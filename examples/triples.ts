// Right triangles whose sides are whole numbers.
//   tremaux list examples/triples.ts
import { backtrack } from 'tremaux';

const lengths = Array.from({ length: 12 }, (_, index) => index + 1);

export default backtrack(({ choose, check }) => {
  const a = choose(lengths);
  const b = choose(lengths, (length) => length > a);
  const c = Math.hypot(a, b);
  check(Number.isInteger(c), 'the long side is not whole');
  return [a, b, c];
});
