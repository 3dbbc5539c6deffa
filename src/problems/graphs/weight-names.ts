// Which field of an edge holds its weight. Tables, files with attributes and the library's own objects all ask here.
import { InputError, show } from '../../core/errors.js';

const words = (list: string): Set<string> => new Set(list.split(' '));

const QUANTITIES = words('weight w wt cost distance dist length len price fare duration');
const UNITS = words(
  'km kilometer kilometre mile mi mileage meter metre minute min hour hr second sec ms eur euro usd dollar gbp',
);
/** Words that may stand beside those and change nothing, as in "Travel time (min)". */
const QUALIFIERS = words('in m h s of edge link arc road route travel driving walking total time ticket');
/** These could as well be what is to be minimized, so that no weight beside them is beyond doubt. */
const RIVALS = words('time toll fee latency delay max');
const IDENTIFIERS = words('id key index idx no nr row unnamed');
const MOST_OFFERED = 3;

/** The words of a header or a key in lower case, however they are joined. */
export const wordsOfName = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+|\d+/gu) ?? [];

const isAmong = (list: ReadonlySet<string>, word: string): boolean =>
  list.has(word) || list.has(word.replace(/s$/, ''));
const isMeasure = (word: string): boolean => isAmong(QUANTITIES, word) || isAmong(UNITS, word);

/** Whether a name plainly is that of a weight. A rate, such as "km/h" or "price per km", is not. */
export function isWeightName(name: string): boolean {
  const parts = wordsOfName(name);
  const isTravelTime =
    parts.includes('time') && parts.some((word) => /^(travel|driving|walking)$/.test(word));
  return (
    !name.includes('/') &&
    (isTravelTime || parts.some(isMeasure)) &&
    parts.every((word) => isMeasure(word) || QUALIFIERS.has(word))
  );
}

/** Whether a field only numbers the edges. A data frame's index has no name at all. */
export function isIdentifier(name: string): boolean {
  const parts = wordsOfName(name);
  return parts.length === 0 || IDENTIFIERS.has(parts[0]) || parts.at(-1) === 'id';
}

export interface WeightChoice {
  readonly name?: string;
  /** The fields that hold numbers, if none of them is known to be the weight. */
  readonly unread?: string[];
}

/** Chooses among the fields that hold numbers: `weight` itself, or else the only one that could be a weight. */
export function chooseWeight(numeric: readonly string[]): WeightChoice {
  const exact = numeric.find((name) => name.toLowerCase() === 'weight');
  if (exact) return { name: exact };
  const unread = numeric.filter((name) => !isIdentifier(name));
  const likely = unread.filter((name) =>
    wordsOfName(name).some((word) => isMeasure(word) || isAmong(RIVALS, word)),
  );
  const plain = unread.filter(isWeightName);
  if (plain.length === 1 && likely.length === 1) return { name: plain[0] };
  return unread.length > 0 ? { unread: [...new Set([...plain, ...likely, ...unread])] } : {};
}

/** A number, perhaps with a currency or a unit. */
export const holdsNumber = (value: unknown): boolean =>
  typeof value === 'string'
    ? /^\s*\p{Sc}?\s*[+-]?[.,]?\d[\d.,]*(e[+-]?\d+)?\s*(\p{Sc}|\p{L}{1,10})?\s*$/iu.test(value)
    : typeof value === 'number' || typeof value === 'bigint';

const isGiven = (value: unknown): boolean => value !== undefined && value !== null && value !== '';

/**
 * Chooses among the fields of edges that are objects. A field other than `weight` is taken only if every edge has a
 * number there that `isReadable`, since no convention says what the others would weigh.
 */
export function chooseWeightField(
  edges: readonly (object | undefined)[],
  ignored: ReadonlySet<string>,
  isReadable: (value: unknown) => boolean,
): WeightChoice {
  const readable = new Map<string, number>();
  for (const edge of edges as readonly Record<string, unknown>[]) {
    if (isGiven(edge?.weight)) return { name: 'weight' };
    for (const name in edge) {
      if (
        !ignored.has(name) &&
        (name.toLowerCase() === 'weight' ? isGiven(edge[name]) : holdsNumber(edge[name]))
      )
        readable.set(name, (readable.get(name) ?? 0) + Number(isReadable(edge[name])));
    }
  }
  const choice = chooseWeight([...readable.keys()]);
  const { name = 'weight' } = choice;
  return name.toLowerCase() === 'weight' || readable.get(name) === edges.length ? choice : { unread: [name] };
}

/** For a question that uses weights, about a graph with numbers that were not read. */
export function unreadError(unread: readonly string[]): InputError {
  const names = unread.slice(0, MOST_OFFERED);
  return new InputError(
    `the edges have numbers under ${names.map(show).join(', ')}, and it is not clear what each edge weighs`,
    {
      doubt: {
        purpose: 'to say so',
        settings: [
          ...names.map((value) => ({ option: 'weight', value })),
          { option: 'unweighted', value: true },
        ],
      },
    },
  );
}
