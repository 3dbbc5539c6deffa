// The names that people give to the two ends of an edge, in a table's header or in JSON.

import { isWeightName, wordsOfName } from '../../problems/graphs/weight-names.js';

const PAIRS = [
  ['from', 'to'],
  ['source', 'target'],
  ['source', 'destination'],
  ['source', 'dest'],
  ['source', 'sink'],
  ['src', 'dst'],
  ['src', 'dest'],
  ['origin', 'destination'],
  ['origin', 'dest'],
  ['start', 'end'],
  ['parent', 'child'],
  ['tail', 'head'],
  ['caller', 'callee'],
  ['node1', 'node2'],
  ['nodea', 'nodeb'],
  ['vertex1', 'vertex2'],
  ['departure', 'arrival'],
];

/** These tell two names apart that are otherwise the same, as in `Town A` and `Town B`. */
const ORDINALS = ['a b', '1 2', 'u v', 'one two', 'first second'].map((pair) => pair.split(' '));

/** The most columns that a header is looked for in. */
const MOST_COLUMNS = 1000;
/** "Start date" and "End date" are no vertices. */
const MEASURE = /\b(date|time|at|year|month|day|hour|delay|x|y|lat|lon|lng|latitude|longitude|type|count)\b/;

export type Ends = [from: number, to: number];

/** A name with its letter case, its spacing and a leading # left out. */
export const normal = (name: string): string => name.toLowerCase().replace(/^#|[\s_-]/g, '');

/** What is left of a name that starts or ends with the word. */
function besides(words: readonly string[], word: string): string | undefined {
  const rest = words[0] === word ? words.slice(1) : words.at(-1) === word ? words.slice(0, -1) : undefined;
  return rest && !MEASURE.test(rest.join(' ')) ? rest.join(' ') : undefined;
}

/** The pairs of names that differ only in these two words. */
function pairsWith(words: readonly string[][], pair: readonly string[]): Ends[] {
  const [froms, tos] = pair.map((word) => words.map((each) => besides(each, word)));
  const [fromPlaces, toPlaces] = [froms, tos].map((rests) =>
    [...rests.keys()].filter((place) => rests[place] !== undefined),
  );
  // A lone pair need not match in its other words, as with "From airport" and "To city".
  const isLone = pair[0] === 'from' && fromPlaces.length === 1 && toPlaces.length === 1;
  return fromPlaces
    .map((from): Ends => [from, isLone ? toPlaces[0] : tos.indexOf(froms[from])])
    .filter(([from, to]) => to >= 0 && to !== from);
}

/**
 * The pairs of columns that could hold an edge's ends. A well-known pair, such as `From` and `To` or `source_id`
 * and `target_id`, is the only answer. Failing that, every pair like `From city` and `To city` is one.
 */
export function endsNamedBy(given: readonly string[]): Ends[] {
  const names = given.slice(0, MOST_COLUMNS);
  if (!/from|s(ou)?rc|origin|start|parent|tail|caller|node|vertex|departure/i.test(names.join())) return [];
  const normals = names.map(normal);
  for (const suffix of ['', 'id', 'node', 'name']) {
    for (const pair of PAIRS) {
      const [from, to] = pair.map((name) => normals.indexOf(name + suffix));
      if (from >= 0 && to >= 0) return [[from, to]];
    }
  }
  const words = names.map(wordsOfName);
  return PAIRS.flatMap((pair) => pairsWith(words, pair));
}

/** Pairs such as `Town A` and `Town B`, or `u` and `v`. `Gate 1` and `Gate 2` are no headers if `Gate 3` is a name below them. */
export function endsPairedBy(names: readonly string[], below: readonly string[] = []): Ends[] {
  const words = names.slice(0, MOST_COLUMNS).map(wordsOfName);
  const wordsBelow = new Set(below.slice(0, MOST_COLUMNS).flatMap(wordsOfName));
  const isHeader = ([from]: Ends): boolean =>
    words[from].join() === 'u' ||
    (words[from].some((word) => word.length > 1 && !wordsBelow.has(word)) &&
      !isWeightName(names[from].replace(/[\s_-]*[a1]$/i, '')));
  return ORDINALS.flatMap((pair) => pairsWith(words, pair)).filter(isHeader);
}
