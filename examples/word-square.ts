// A square whose rows and columns are all different words. A cell's color is its letter.
//   tremaux find examples/word-square.ts
import { exactCover } from 'tremaux';

const WORDS = 'ace age ago are bat bet bow cab ear eat ego era lab low oar ore owe pea pen tea ten toe wet';

export default function wordSquare({ words = WORDS.split(' ') }) {
  const places = [...Array(words[0].length).keys()];
  const slots = places.flatMap((line) => [
    { name: `row ${line}`, cells: places.map((place) => `${line},${place}`) },
    { name: `column ${line}`, cells: places.map((place) => `${place},${line}`) },
  ]);
  return exactCover({
    primary: slots.map(({ name }) => name),
    secondary: [...new Set(slots.flatMap(({ cells }) => cells)), ...words],
    options: slots.flatMap(({ name, cells }) =>
      words.map((word) => ({
        items: [name, word],
        colors: Object.fromEntries(cells.map((cell, place) => [cell, word[place]])),
        data: { name, word },
      })),
    ),
  });
}

export const render = (square: { name: string; word: string }[]): string =>
  square
    .filter(({ name }) => name.startsWith('row'))
    .map(({ word }) => word)
    .join('\n');
