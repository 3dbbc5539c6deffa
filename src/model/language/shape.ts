// A model's function returns variables, in any arrangement of lists, objects and maps. A solution has that shape.
import { InputError, show } from '../../core/errors.js';
import { once } from '../../core/once.js';
import type { OnMisfit } from '../../core/question.js';
import type { Leaf, VariableDecoder } from '../../solver/program/formulas.js';
import { Choice } from './choice.js';
import type { Draft, Named } from './draft.js';
import { Expression, requireOwn } from './expression.js';
import { type Condition, Int } from './numbers.js';

/** A part of a solution that is worked out from several variables. */
export class Derived<Value> {
  /** @internal */
  readonly parts: readonly Expression[];
  /** @internal */
  readonly decode: (values: unknown[]) => Value;
  /** @internal Turns a hint for it into hints for its parts. */
  readonly split: (hint: unknown, onMisfit: OnMisfit) => unknown[];
  /** Only for its type. */
  declare readonly solved: Value;

  /** @internal */
  constructor(
    parts: Derived<Value>['parts'],
    decode: Derived<Value>['decode'],
    split: Derived<Value>['split'],
  ) {
    this.parts = parts;
    this.decode = decode;
    this.split = split;
  }
}

/** The same shape, with each variable replaced by its value. */
export type Solved<Shape> = Shape extends Condition
  ? boolean
  : Shape extends Int
    ? number
    : Shape extends Choice<infer Value> | Derived<infer Value>
      ? Value
      : Shape extends ReadonlyMap<infer Key, infer Item>
        ? Map<Key, Solved<Item>>
        : Shape extends ReadonlySet<infer Item>
          ? Set<Solved<Item>>
          : Shape extends Date | ((...args: never[]) => unknown)
            ? Shape
            : Shape extends object
              ? { -readonly [Key in keyof Shape]: Solved<Shape[Key]> }
              : Shape;

/** Reading a shape is recursive, and this much fits the stack with room to spare. */
const MAX_DEPTH = 1000;

type Reader = (values: number[], leaf?: Leaf) => unknown;

export type Entry = [key: unknown, item: unknown];

export function entriesOf(container: object): Entry[] {
  if (container instanceof Set) return [...[...container].entries()];
  return Array.isArray(container) || container instanceof Map
    ? [...container.entries()]
    : Object.entries(container);
}

export const pathTo = (path: string, key: unknown): string =>
  typeof key === 'string' ? `${path}${path && '.'}${key}` : `${path}[${show(key)}]`;

function refill(container: object, entries: readonly Entry[], items: readonly unknown[]): object {
  if (container instanceof Set) return new Set(items);
  const filled = entries.map(([key], place): Entry => [key, items[place]]);
  return container instanceof Map
    ? new Map(filled)
    : Object.setPrototypeOf(Object.fromEntries(filled), Object.getPrototypeOf(container));
}

/** A variable gets its first path. If an earlier variable has that one too, a number follows it. */
function uniqueNames(candidates: readonly [variable: number, Named][]): Map<number, string> {
  const names = new Map<number, string>();
  const taken = new Set(candidates.map(([, { path }]) => path));
  const uses = new Map<string, number>();
  for (const [variable, { path }] of candidates) {
    if (names.has(variable)) continue;
    let use = (uses.get(path) ?? 0) + 1;
    while (use > 1 && taken.has(`${path} (${use})`)) use++;
    uses.set(path, use);
    names.set(variable, use === 1 ? path : `${path} (${use})`);
  }
  return names;
}

export function readShape(
  draft: Draft,
  shape: unknown,
): [outputs: number[], decoder: VariableDecoder<unknown>] {
  const outputs: number[] = [];
  const named = new Map<number, Named>();
  /** Null while an object is being read, and undefined if it holds no variable. */
  const readers = new Map<object, Reader | null | undefined>();
  const containingThemselves = new Set<object>();
  let depth = 0;

  function readerFor(part: unknown, path: string): Reader | undefined {
    if (part instanceof Expression) {
      const variable = requireOwn(draft, part).encoded();
      if (part.definedness) draft.requirements.demanded.push(part.definedness);
      const place = outputs.push(variable) - 1;
      if (!named.has(variable))
        named.set(variable, {
          path: path || 'the value',
          scale: part instanceof Int ? part.scale : 1,
          decode: (value) => part.decode(value),
        });
      if (path) draft.paths.set(part, path);
      return (values, leaf) =>
        leaf
          ? leaf(
              place,
              (value) => part.decode(value),
              part instanceof Choice ? part.values.map((value) => part.encode(value)) : undefined,
            )
          : part.decode(values[place]);
    }
    if (part instanceof Derived) {
      const read = readerFor(part.parts, `${path}${path && '.'}next`) as Reader;
      return (values, leaf) => {
        if (leaf)
          throw new InputError(
            `${path || 'what the model returns'} differs in shape from one solution to another: return vehicleOf in its place`,
          );
        return part.decode(read(values) as unknown[]);
      };
    }
    if (typeof part !== 'object' || part === null) return undefined;
    if (readers.get(part) === null) containingThemselves.add(part);
    if (!readers.has(part)) {
      if (++depth > MAX_DEPTH)
        throw new InputError(
          `what a model returns may be nested ${MAX_DEPTH.toLocaleString('en-US')} deep at most`,
        );
      readers.set(part, null).set(part, containerReader(part, path));
      depth--;
    }
    return readers.get(part) ?? undefined;
  }

  function containerReader(container: object, path: string): Reader | undefined {
    const entries = entriesOf(container);
    const inner = entries.map(([key, item]) => readerFor(item, pathTo(path, key)));
    // The user's own objects come back as themselves.
    if (!inner.some(Boolean) && container !== shape) return undefined;
    if (containingThemselves.has(container))
      throw new InputError(`${path || 'what the model returns'} holds variables, and refers back to itself`);
    // What is shared in the shape is shared within a solution, and so made once.
    let [lastValues, last]: [number[]?, unknown?] = [];
    return (values, leaf) => {
      if (values === lastValues) return last;
      lastValues = values;
      const items = inner.map((read, place) => (read ? read(values, leaf) : entries[place][1]));
      last = Array.isArray(container) ? items : refill(container, entries, items);
      return last;
    };
  }

  const read: Reader = readerFor(shape, '') ?? (() => shape);
  const names = once(() => uniqueNames([...named, ...draft.keyed]));
  const decoder: VariableDecoder<unknown> = {
    solution: (values) => read(values),
    spread: (leaf) => read([], leaf),
    name: (variable) => names().get(variable) ?? `#${variable}`,
    place: (variable) => (named.get(variable) as Named).path,
    scale: (variable) => named.get(variable)?.scale ?? 1,
    value(variable: number, value: number): string {
      const known = named.get(variable) ?? draft.keyed.get(variable);
      return show(known ? known.decode(value) : value);
    },
  };
  return [outputs, decoder];
}
