// Reads a solution, or what is left of one, against the shape that a model returns. It may have been through JSON.
import { show } from '../../core/errors.js';
import type { Hint, OnMisfit } from '../../core/question.js';
import { isNearlyWhole } from '../../support/decimals.js';
import { Choice } from './choice.js';
import { Expression } from './expression.js';
import { Condition, type Int } from './numbers.js';
import { Derived, type Entry, entriesOf, pathTo } from './shape.js';

/** The same for a value and for its copy that was written as JSON and read back. */
function spell(value: unknown): string {
  try {
    return typeof value === 'bigint' ? `"${value}"` : JSON.stringify(value);
  } catch {
    return show(value);
  }
}

/** Undefined if the variable has no such value. */
function numberFor(expression: Expression, given: unknown): number | undefined {
  if (!(expression instanceof Choice)) {
    const units =
      typeof given === 'boolean' || typeof given === 'number'
        ? Number(given) * (expression as Int).scale
        : Number.NaN;
    return isNearlyWhole(units) && Number.isSafeInteger(Math.round(units)) ? Math.round(units) : undefined;
  }
  const { values } = expression;
  const place = values.includes(given) ? values.indexOf(given) : values.map(spell).indexOf(spell(given));
  return place < 0 ? undefined : expression.encode(values[place]);
}

/** JSON has a map as a list of pairs, and a set as a list. */
function partsOf(container: object, given: object): (key: unknown) => unknown {
  if (!(container instanceof Map) || !(Symbol.iterator in given)) {
    const fields = given instanceof Set ? [...given] : given;
    return (key) => (fields instanceof Map ? fields.get(key) : Reflect.get(fields, key as string));
  }
  const pairs = [...(given as Iterable<unknown>)].filter((pair) => Array.isArray(pair)) as [
    unknown,
    unknown,
  ][];
  const [byKey, bySpelling] = [new Map(pairs), new Map(pairs.map(([key, item]) => [spell(key), item]))];
  return (key) => byKey.get(key) ?? bySpelling.get(spell(key));
}

/** What is given under a key that the container lacks, such as a misspelt name. */
function strayEntries(container: object, entries: readonly Entry[], given: object): Entry[] {
  if (Array.isArray(container) && Array.isArray(given) && given.length <= container.length) return [];
  const isPairs = container instanceof Map && Array.isArray(given);
  const known = new Set(entries.flatMap(([key]) => [String(key), spell(key)]));
  return (isPairs ? (given.filter(Array.isArray) as Entry[]) : entriesOf(given)).filter(
    ([key, item]) =>
      item !== undefined && item !== null && !known.has(typeof key === 'string' ? key : spell(key)),
  );
}

function kindOf(expression: Expression): string {
  if (expression instanceof Choice) return `one of ${show(expression.values)}`;
  if (expression instanceof Condition) return 'true or false';
  const { scale } = expression as Int;
  return scale === 1 ? 'a whole number' : `a multiple of ${1 / scale}`;
}

const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;

export function readHint(shape: unknown, hint: unknown, onMisfit: OnMisfit): Hint {
  const values: [number, number][] = [];
  const seen = new Map<object, Set<object>>();
  const pending: [part: unknown, given: unknown, path: string][] = [[shape, hint, '']];
  for (const [part, given, path] of pending) {
    if (given === undefined || given === part) continue;
    if (part instanceof Expression) {
      const value = numberFor(part, given);
      if (value !== undefined) values.push([part.encoded(), value]);
      else if (given !== null) onMisfit(path, given, kindOf(part));
    } else if (part instanceof Derived) {
      const parts = part.split(given, (place, misfit, wanted) => onMisfit(path + place, misfit, wanted));
      pending.push([part.parts, parts, path]);
    } else if (isContainer(part) && isContainer(given)) {
      // The user's own objects may refer back to themselves.
      if (seen.get(part)?.has(given)) continue;
      seen.set(part, (seen.get(part) ?? new Set()).add(given));
      const partOf = partsOf(part, given);
      const entries = entriesOf(part);
      for (const [key, item] of entries) pending.push([item, partOf(key), pathTo(path, key)]);
      for (const [key, item] of strayEntries(part, entries, given))
        onMisfit(pathTo(path, key), item, 'a part of what the model returns');
    } else if (isContainer(part) && given !== null && entriesOf(part).some(([, item]) => isContainer(item)))
      onMisfit(path, given, Array.isArray(part) ? 'a list' : 'an object');
  }
  return values;
}
