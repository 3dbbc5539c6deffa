// Which of these numbers add up to the target?
//   tremaux list examples/subset-sum.ts --params '{"numbers": [8, 6, 7, 5, 3], "target": 15}'
import { problem } from 'tremaux';

export default function subsetSum({ numbers = [8, 6, 7, 5, 3, 10, 9], target = 15 }) {
  return problem({
    start: () => ({ next: 0, sum: 0, taken: [] as number[] }),
    choices: (s) => (s.next < numbers.length ? [true, false] : []),
    // The numbers are positive, so a sum that is too large stays too large.
    allows: (s, take) => !take || s.sum + numbers[s.next] <= target,
    apply(s, take) {
      if (take) s.taken.push(numbers[s.next]);
      if (take) s.sum += numbers[s.next];
      s.next++;
    },
    undo(s, take) {
      s.next--;
      if (take) s.sum -= numbers[s.next];
      if (take) s.taken.pop();
    },
    isSolution: (s) => s.sum === target,
    solution: (s) => [...s.taken],
    label: (s, take) => `${take ? 'take' : 'skip'} ${numbers[s.next]}`,
    why: (s) => `the sum would be ${s.sum + numbers[s.next]}, which is over ${target}`,
  });
}
