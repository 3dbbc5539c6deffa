// The ways to make a total from some numbers, each of which may be used again and again.
//   tremaux list examples/combination-sum.ts --params '{"numbers": [2, 3, 5], "total": 8}'
import { backtrack, type Problem } from 'tremaux';

export default function combinationSum({ numbers = [2, 3, 6, 7], total = 7 }): Problem<number[]> {
  return backtrack(({ choose }) => {
    const picked: number[] = [];
    let [rest, least] = [total, 0];
    while (rest > 0) {
      // Picking in ascending order gives each combination once.
      least = choose(numbers, (number) => number >= least && number <= rest);
      picked.push(least);
      rest -= least;
    }
    return picked;
  });
}
