// The times in a table of stops: times of day, amounts with a unit, and bare numbers.
import { show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';

const UNITS: readonly (readonly [RegExp, minutes: number])[] = [
  [/^(h|hrs?|hours?)$/i, 60],
  [/^(m|mins?|minutes?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1 / 60],
];
const CLOCK = /^(\d{1,2})(?=:|\s*[ap]m)(?::([0-5]\d)(?::([0-5]\d))?)?\s*([ap]m)?$/i;
const AMOUNT = /^([\d.,]+)\s*([a-z]+)\.?$/i;
/** A unit that ends a header. A single letter must stand alone, or a plural would be seconds. */
const ENDING = /(hours?|hrs?|minutes?|mins?|seconds?|secs?|\b[hms])\W*$/i;
/** In a header, this says how times are written, and is no unit. */
const PATTERN = /^(h+:mm(:ss)?|24 ?h|time)$/i;

export interface TimeCell {
  readonly text: string;
  readonly line: number;
  readonly header: string;
}

const minutesPer = (unit: string): number | undefined => UNITS.find(([spelling]) => spelling.test(unit))?.[1];

/** The minutes in the unit that a header names, in brackets or at its end. */
export function unitOf({ header, line }: TimeCell): number | undefined {
  const bracketed = /[([]\s*(?:in )?(.*?)\s*[)\]]/.exec(header)?.[1];
  if (bracketed === undefined)
    return minutesPer(ENDING.exec(header.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' '))?.[1] ?? '');
  if (!minutesPer(bracketed) && !PATTERN.test(bracketed))
    throw new ParseError(line, `the unit of ${show(header)} must be hours, minutes or seconds`);
  return minutesPer(bracketed);
}

/** The minutes since midnight. The hours may go on past 24, into the next day. */
export function timeOfDay(text: string): number | undefined {
  const [, hours, minutes = 0, seconds = 0, half] = CLOCK.exec(text) ?? [];
  if (!hours) return undefined;
  return 60 * (half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours) + +minutes + +seconds / 60;
}

/** The number of a text such as `30 min`, and the minutes in its unit. */
export function amountIn(text: string): [number: string, minutes: number] | undefined {
  const [, number, unit = ''] = AMOUNT.exec(text) ?? [];
  const minutes = minutesPer(unit);
  return minutes === undefined ? undefined : [number, minutes];
}

export const isTime = (text: string): boolean =>
  timeOfDay(text) !== undefined || amountIn(text) !== undefined;

/** Bare numbers in windows are minutes since midnight, unless they could just as well be hours, or times with no colon. */
export function refuseDoubtfulWindows(cells: readonly TimeCell[]): void {
  const bare = cells.filter((cell) => Number(cell.text.replace(',', '.')) > 0 && unitOf(cell) === undefined);
  const values = bare.map(({ text }) => Number(text.replace(',', '.')));
  const isDoubtful =
    cells.some(({ text }) => isTime(text)) ||
    values.every((value) => value <= 24) ||
    values.every((value) => Number.isInteger(value) && value >= 100 && value <= 2400 && value % 100 < 60);
  if (bare.length === 0 || !isDoubtful) return;
  const [{ text, line, header }] = bare;
  throw new ParseError(
    line,
    `${show(text)} under ${show(header)} could be a time of day, or minutes since midnight: write it as 9:30 is written, or put the unit in the header, as in ${show(`${header} (minutes)`)}`,
  );
}
