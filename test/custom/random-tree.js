import { problem } from 'tremaux';

export function hash(...values) {
  return values.reduce((sum, value) => (Math.imul(sum ^ value, 0x2c1b3c6d) >>> 7) + 12345, 977);
}

/** A random tree that uses every optional part. Nodes with the same mood and depth have the same subtree. */
export function definition({ seed, height, extend, keyed, goal }) {
  const at = (s, ...more) => hash(seed, s.moods.length, s.moods.at(-1), ...more);
  const gain = (s, choice) => at(s, choice, 3) % 10;
  const sign = goal === 'maximize' ? -1 : 1;
  return {
    start: () => ({ moods: [0], spent: 0, word: '' }),
    choices: (s) => (s.moods.length > height ? [] : [0, 1, 2, 3].slice(0, at(s) % 5)),
    allows: (s, choice) => at(s, choice, 1) % 8 > 0,
    apply(s, choice) {
      s.spent += gain(s, choice);
      s.word += choice;
      s.moods.push(at(s, choice, 2) % 3);
    },
    undo(s, choice) {
      s.moods.pop();
      s.word = s.word.slice(0, -1);
      s.spent -= gain(s, choice);
    },
    isSolution: (s) => at(s, 4) % 7 < s.moods.length - 1,
    solution: (s) => ({ word: s.word, cost: sign * (s.spent + (at(s, 5) % 20)) }),
    extend,
    key: keyed ? (s) => `${s.moods.length} ${s.moods.at(-1)}` : undefined,
    goal,
    cost: (s) => sign * (s.spent + (at(s, 5) % 20)),
    bound: (s) => sign * s.spent,
  };
}

export default (params) => problem(definition(params));
