// A model's function returns variables, in any arrangement of lists, objects and maps. A solution has that shape.
import { show } from '../../../core/errors.js';
import type { Legend } from '../search/model-space.js';
import type { Choice } from './choice.js';
import type { Draft } from './draft.js';
import { Expression, requireOwn } from './expression.js';
import type { Condition, Int } from './numbers.js';

/** The same shape, with each variable replaced by its value. */
export type Solved<Shape> = Shape extends Condition
  ? boolean
  : Shape extends Int
    ? number
    : Shape extends Choice<infer Value>
      ? Value
      : Shape extends ReadonlyMap<infer Key, infer Item>
        ? Map<Key, Solved<Item>>
        : Shape extends Date | ReadonlySet<unknown> | ((...args: never[]) => unknown)
          ? Shape
          : Shape extends object
            ? { -readonly [Key in keyof Shape]: Solved<Shape[Key]> }
            : Shape;

type Reader = (values: number[]) => unknown;

export function readShape(draft: Draft, shape: unknown): [outputs: number[], legend: Legend<unknown>] {
  const outputs: number[] = [];
  const named = new Map<number, { path: string; expression: Expression }>();
  const ancestors = new Set<unknown>();

  function readerFor(part: unknown, path: string): Reader {
    if (part instanceof Expression) {
      const variable = requireOwn(draft, part).variable();
      const place = outputs.push(variable) - 1;
      if (!named.has(variable)) named.set(variable, { path: path || 'the value', expression: part });
      return (values: number[]): unknown => part.decode(values[place]);
    }
    if (typeof part !== 'object' || part === null || ancestors.has(part)) return (): unknown => part;
    const outputsBefore = outputs.length;
    const isList = Array.isArray(part);
    const entries: [unknown, unknown][] =
      isList || part instanceof Map ? [...part.entries()] : Object.entries(part);
    ancestors.add(part);
    const readers = entries.map(
      ([key, item]: [unknown, unknown]): Reader =>
        readerFor(item, typeof key === 'string' ? `${path}${path && '.'}${key}` : `${path}[${show(key)}]`),
    );
    ancestors.delete(part);
    if (isList) return (values: number[]): unknown[] => readers.map((read: Reader): unknown => read(values));
    // The user's own objects come back as themselves.
    if (outputs.length === outputsBefore && part !== shape) return (): unknown => part;
    return (values: number[]): unknown => {
      const filled = entries.map(([key]: [unknown, unknown], place: number): [string, unknown] => [
        key as string,
        readers[place](values),
      ]);
      return part instanceof Map ? new Map(filled) : Object.fromEntries(filled);
    };
  }

  const legend: Legend<unknown> = {
    solution: readerFor(shape, ''),
    name: (variable: number): string => named.get(variable)?.path ?? `#${variable}`,
    value(variable: number, value: number): string {
      const expression = named.get(variable)?.expression;
      return show(expression ? expression.decode(value) : value);
    },
  };
  return [outputs, legend];
}
