import { show } from '../../core/errors.js';

/** A value laid flat: each of its parts, and the expression that reaches it. */
export interface Snapshot {
  readonly places: string[];
  readonly parts: unknown[];
}

/** Objects inside a set, or used as keys, are told apart by when they were first seen. */
const identities = new WeakMap<object, number>();
let identityCount = 0;

function nameOf(member: unknown): string {
  if (Object(member) !== member) return typeof member === 'string' ? JSON.stringify(member) : String(member);
  if (!identities.has(member as object)) identities.set(member as object, identityCount++);
  return `object ${identities.get(member as object)}`;
}

/** The order of keys and members is left out: deleting one and adding it back is a fair undo. */
function partsOf(value: object): [step: string, part: unknown][] {
  type Part = [string, unknown];
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const list = value as ArrayLike<unknown>;
    return [['.length', list.length], ...Array.from(list, (part, index): Part => [`[${index}]`, part])];
  }
  let parts: Part[];
  if (value instanceof Set) parts = [...value].map((member: unknown) => [`.has(${nameOf(member)})`, true]);
  else if (value instanceof Map) parts = [...value].map(([key, part]) => [`.get(${nameOf(key)})`, part]);
  else if (value instanceof Date) parts = [['.getTime()', value.getTime()]];
  else parts = Object.entries(value).map(([key, part]) => [`.${key}`, part]);
  return parts.filter(([, part]) => part !== undefined).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Breadth first and with no recursion, so that long chains and cycles do no harm. */
export function takeSnapshot(name: string, root: unknown): Snapshot {
  const snapshot: Snapshot = { places: [name], parts: [root] };
  const seen = new Set<object>();
  for (let index = 0; index < snapshot.parts.length; index++) {
    const value = snapshot.parts[index];
    if (typeof value === 'function') snapshot.parts[index] = 'a function';
    if (typeof value !== 'object' || value === null) continue;
    snapshot.parts[index] = 'an object';
    if (seen.has(value)) continue;
    seen.add(value);
    for (const [step, part] of partsOf(value)) {
      snapshot.places.push(snapshot.places[index] + step);
      snapshot.parts.push(part);
    }
  }
  return snapshot;
}

function areEqual(a: unknown, b: unknown): boolean {
  // Adding a fraction and taking it away again leaves a rounding error, which is no mistake of the user's.
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) < 1e-9 * Math.max(1, Math.abs(a))) {
    return a === b || !Number.isInteger(a) || !Number.isInteger(b);
  }
  return Object.is(a, b);
}

/** Describes the first difference, if there is one. */
export function findChange(before: Snapshot, after: Snapshot): string | undefined {
  const length = Math.max(before.parts.length, after.parts.length);
  for (let index = 0; index < length; index++) {
    const [was, is] = [before.places[index], after.places[index]];
    if (was === is) {
      if (areEqual(before.parts[index], after.parts[index])) continue;
      return `${was} was ${show(before.parts[index])} and is now ${show(after.parts[index])}`;
    }
    if (was !== undefined && !after.places.includes(was))
      return `${was} was ${show(before.parts[index])} and is now gone`;
    return `${is} is now ${show(after.parts[index])}, and was not there before`;
  }
  return undefined;
}
