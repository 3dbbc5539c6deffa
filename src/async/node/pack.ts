// Values as text, for what JSON lacks: big integers, infinities and maps. Checkpoints store this form.
import { deserialize, serialize } from 'node:v8';

export const pack = (value: unknown): string => serialize(value).toString('base64');

export const unpack = (text: string): unknown => deserialize(Buffer.from(text, 'base64'));
