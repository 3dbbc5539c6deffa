import { backtrack } from 'tremaux';
import { hash } from './random-tree.js';

/** What a random function does after the choices in `word`. */
export function stepAt({ seed, height }, word) {
  const at = (...more) => hash(seed, word.length, ...word, ...more);
  return {
    holds: at(1) % 9 > 0,
    returns: word.length >= height || at(2) % 11 < word.length,
    options: [0, 1, 2, 3].slice(0, at(3) % 5),
    filter: at(4) % 2 ? (option) => at(5, option) % 4 > 0 : undefined,
    gain: at(6) % 10,
    isBounded: at(7) % 3 > 0,
  };
}

export const signOf = ({ goal }) => (goal === 'maximize' ? -1 : 1);

export default (params) =>
  backtrack(
    ({ choose, check, bound }) => {
      const word = [];
      for (let spent = 0; ; ) {
        const { holds, returns, options, filter, gain, isBounded } = stepAt(params, word);
        spent += gain;
        if (isBounded) bound(signOf(params) * spent);
        check(holds);
        if (returns) return { word, cost: signOf(params) * spent };
        word.push(choose(word.length % 2 ? options : new Set(options), filter));
      }
    },
    { cost: ({ cost }) => cost, goal: params.goal },
  );
