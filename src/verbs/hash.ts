// Hashes of a problem's data. Positions store them, so what they make of a value must never change.
import { mix, mixText } from '../core/random.js';
import { isTimeToYield, type Steps } from '../core/steps.js';

const FIELDS_PER_OBJECT = 32;
const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

/** 64 bits, in two lanes of 32. */
export class Hash {
  private first = 1;
  private second = 2;

  addText(text: string): this {
    this.first = mixText(this.first, text);
    this.second = mixText(this.second, text);
    return this;
  }

  addNumber(value: number): void {
    if ((value | 0) === value) {
      this.addWord(value);
      return;
    }
    float[0] = value;
    this.addWord(halves[0]);
    this.addWord(halves[1]);
  }

  toString(): string {
    return [this.first, this.second].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  }

  private addWord(word: number): void {
    this.first = mix(this.first, word);
    this.second = mix(this.second, word);
  }
}

export const digest = (text: string): string => String(new Hash().addText(text));

/** Adds plain data of any depth, typed arrays included. Functions and undefined fields are left out. */
export function* addData(hash: Hash, data: unknown): Steps<void> {
  const pending = [data];
  for (let turn = 0; pending.length > 0; ) {
    const value = pending.pop();
    if (isTimeToYield(turn++)) yield;
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const list = value as ArrayLike<unknown>;
      hash.addNumber(list.length);
      for (let index = 0; index < list.length; index++) {
        const item = list[index];
        hash.addNumber(typeof item === 'number' ? item : pending.push(item));
        if (isTimeToYield(turn++)) yield;
      }
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, field] of Object.entries(value))
        if (field !== undefined) hash.addText(key).addNumber(pending.push(field));
    } else if (typeof value === 'number') hash.addNumber(value);
    else if (typeof value !== 'function') hash.addText(`${String(value)},`);
  }
}

/** A user's object may be vast or cyclic, so only its first fields count, two levels down. */
export function outline(value: unknown, levels = 2): unknown {
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Date) return value.getTime();
  const fields =
    levels === 0 ? [] : value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return fields.slice(0, FIELDS_PER_OBJECT).map((field) => outline(field, levels - 1));
}

export function* outlines(names: readonly unknown[] = []): Generator<unknown> {
  for (const name of names) yield outline(name);
}

/** Adds the text that `JSON.stringify` would give, with every iterable as an array, and never holds all of it. */
export function* addJson(hash: Hash, value: unknown): Steps<Hash> {
  if (typeof value !== 'object' || value === null) return hash.addText(JSON.stringify(value) ?? 'null');
  const isList = Symbol.iterator in value;
  const entries = isList
    ? (value as Iterable<unknown>)
    : Object.entries(value).filter(([, field]) => field !== undefined);
  let count = 0;
  hash.addText(isList ? '[' : '{');
  for (const entry of entries) {
    const [key, item] = isList ? [undefined, entry] : (entry as [string, unknown]);
    hash.addText(`${count > 0 ? ',' : ''}${isList ? '' : `${JSON.stringify(key)}:`}`);
    if (typeof item === 'object') yield* addJson(hash, item);
    else hash.addText(JSON.stringify(item) ?? 'null');
    if (++count % 256 === 0) yield;
  }
  return hash.addText(isList ? ']' : '}');
}
