// Balanced strings of parentheses. With a key, counting 100 pairs takes 10,000 nodes in place of 10^57.
//   tremaux count examples/parentheses.ts --params '{"pairs": 100}'
import { tree } from 'tremaux';

export default function parentheses({ pairs = 3 }) {
  return tree({
    root: { text: '', opened: 0, closed: 0 },
    *children({ text, opened, closed }) {
      if (opened < pairs) yield { text: `${text}(`, opened: opened + 1, closed };
      if (closed < opened) yield { text: `${text})`, opened, closed: closed + 1 };
    },
    isSolution: ({ closed }) => closed === pairs,
    solution: ({ text }) => text,
    key: ({ opened, closed }) => `${opened} ${closed}`,
    label: (_, child) => child.text,
  });
}
