// Shared by the formats that state a number of vertices, and then refer to them by numbers from 1.
import { show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import { toNumber } from './data.js';

export const numbersUpTo = (size: number): number[] => Array.from({ length: size }, (_, index) => index + 1);

export function readVertex(field: string | undefined, size: number, line: number): number {
  if (field !== undefined && /^\d+$/.test(field) && Number(field) >= 1 && Number(field) <= size)
    return Number(field);
  throw new ParseError(line, `a vertex must be a number from 1 to ${size}, not ${show(field ?? '')}`);
}

export function readWeight(field: string, line: number): number {
  const weight = toNumber(field);
  if (weight === undefined) throw new ParseError(line, `the weight ${show(field)} is not a number`);
  return weight;
}
