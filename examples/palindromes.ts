// The ways to cut a word into pieces that each read the same backward.
//   tremaux list examples/palindromes.ts --params '{"word": "referee"}'
import { backtrack, type Problem } from 'tremaux';

function isPalindrome(word: string, start: number, end: number): boolean {
  for (let left = start, right = end - 1; left < right; left++, right--)
    if (word[left] !== word[right]) return false;
  return true;
}

export default function palindromes({ word = 'aab' }): Problem<string[]> {
  const ends = Array.from(word, (_, index) => index + 1);
  return backtrack(({ choose }) => {
    const pieces: string[] = [];
    for (let start = 0; start < word.length; ) {
      const end = choose(ends, (end) => end > start && isPalindrome(word, start, end));
      pieces.push(word.slice(start, end));
      start = end;
    }
    return pieces;
  });
}
