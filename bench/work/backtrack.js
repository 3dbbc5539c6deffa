// Two of the examples, beside the recursive functions that an interview would expect. Both collect their solutions.
import { fromModule } from 'tremaux';
import { pathTo } from '../harness.js';

const INPUTS = {
  'combination-sum': { numbers: [2, 3, 5, 7, 11, 13, 17, 19, 23], total: 130 },
  palindromes: { word: 'aaaaaaaaaabbbbbbaaaaaa' },
};

const RECURSIONS = {
  'combination-sum'({ numbers, total }) {
    const [found, picked] = [[], []];
    function search(first, rest) {
      if (rest === 0) return found.push([...picked]);
      for (let index = first; index < numbers.length && numbers[index] <= rest; index++) {
        picked.push(numbers[index]);
        search(index, rest - numbers[index]);
        picked.pop();
      }
    }
    search(0, total);
    return found;
  },
  palindromes({ word }) {
    const [found, pieces] = [[], []];
    function isPalindrome(start, end) {
      for (let left = start, right = end - 1; left < right; left++, right--)
        if (word[left] !== word[right]) return false;
      return true;
    }
    function search(start) {
      if (start === word.length) return found.push([...pieces]);
      for (let end = start + 1; end <= word.length; end++) {
        if (!isPalindrome(start, end)) continue;
        pieces.push(word.slice(start, end));
        search(end);
        pieces.pop();
      }
    }
    search(0);
    return found;
  },
};

export const recurse = (name) => () => RECURSIONS[name](INPUTS[name]).length;

export async function replay(name) {
  const problem = await fromModule(pathTo(`../examples/${name}.ts`), INPUTS[name]);
  return () => [...problem].length;
}

/** Outside a promise's callback, V8 prepares a report for every exception, in case nothing catches it. */
export async function replayInTimer(name) {
  const list = await replay(name);
  return () => new Promise((resolve) => setTimeout(() => resolve(list())));
}
