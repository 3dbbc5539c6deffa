import { show } from '../core/errors.js';

const fold = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/\p{M}|\.$/gu, '')
    .toLowerCase();

/** Warns of the first two names that differ only as one name typed twice might. */
export function noteLookAlikes(names: Iterable<string>, kind: string): string[] {
  const firstSpellings = new Map<string, string>();
  for (const name of new Set(names)) {
    const other = firstSpellings.get(fold(name));
    if (other !== undefined)
      return [`${show(other)} and ${show(name)} look alike, but are read as different ${kind}`];
    firstSpellings.set(fold(name), name);
  }
  return [];
}
