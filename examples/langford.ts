// Lines up 1, 1, 2, 2, ..., n, n so that k numbers stand between the two ks.
//   tremaux list examples/langford.ts --params '{"n": 4}'
import { exactCover } from 'tremaux';

const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

export default function langford({ n = 4 }) {
  return exactCover({
    primary: [...upTo(n), ...upTo(2 * n).map((slot) => `slot ${slot}`)],
    options: upTo(n).flatMap((k) =>
      upTo(2 * n - k - 1).map((slot) => ({
        items: [k, `slot ${slot}`, `slot ${slot + k + 1}`],
        data: { k, slot },
      })),
    ),
  });
}

export function render(pairs: { k: number; slot: number }[]): string {
  const line: number[] = [];
  for (const { k, slot } of pairs) line[slot - 1] = line[slot + k] = k;
  return line.join(' ');
}
