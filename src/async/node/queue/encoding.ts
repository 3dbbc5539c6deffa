// Messages as text that every runtime reads alike, with what JSON lacks: big integers, infinities, maps and typed arrays.
import { parse, stringify } from 'devalue';

/** As between threads, an instance of a class crosses as its fields. */
export const encode = (message: unknown): string =>
  stringify(structuredClone(message), {
    Error: (value) => value instanceof Error && [value.name, value.message, value.stack],
  });

export const decode = (text: string): unknown =>
  parse(text, { Error: ([name, message, stack]) => Object.assign(new Error(message), { name, stack }) });
