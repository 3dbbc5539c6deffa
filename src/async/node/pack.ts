// A checkpoint's solution as text, in V8's format. A runtime that cannot read it finds the solution again.
import { deserialize, serialize } from 'node:v8';

export const pack = (value: unknown): string => serialize(value).toString('base64');

export const unpack = (text: string): unknown => deserialize(Buffer.from(text, 'base64'));
