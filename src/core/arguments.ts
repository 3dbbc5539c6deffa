// TypeScript rejects an argument too many, but JavaScript drops it, and the answer is then to another question.
import { InputError, show } from './errors.js';

/** `map`, `forEach` and their like pass an item, its key and the whole collection. `Array.from` passes nothing and an index. */
function areFromIteration(given: ArrayLike<unknown>): boolean {
  const { 0: item, 1: key, 2: whole, length } = given;
  if (length === 2) return item === undefined && Number.isInteger(key);
  if (length !== 3 || typeof whole !== 'object' || whole === null) return false;
  if (whole instanceof Map || whole instanceof Set) return whole.has(key);
  return Number.isInteger(key) && Object.is(Reflect.get(whole, key as number), item);
}

export function requireArity(name: string, most: number, given: ArrayLike<unknown>): void {
  if (given.length <= most || areFromIteration(given)) return;
  const extra = Array.from(given).findIndex((argument, place) => place >= most && argument !== undefined);
  if (extra < 0) return;
  const allowed = most === 0 ? 'no arguments' : most === 1 ? 'one argument' : `at most ${most} arguments`;
  throw new InputError(`${name} takes ${allowed}, and would ignore ${show(given[extra])}`);
}

/** Makes some of an object's own methods check how many arguments they get, and returns the object. */
export function limitArities<Owner extends object>(
  owner: Owner,
  arities: { readonly [Name in Exclude<keyof Owner, 'valueOf'>]?: number },
): Owner {
  for (const [name, most] of Object.entries(arities) as [string, number][]) {
    const method = Reflect.get(owner, name) as (...given: unknown[]) => unknown;
    Reflect.set(owner, name, function (this: Owner, ...given: unknown[]): unknown {
      requireArity(name, most, given);
      return method.apply(this, given);
    });
  }
  return owner;
}
