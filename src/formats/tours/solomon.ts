// The files of Solomon (1987), with time windows, and of Li and Lim (2003), which add pickups and deliveries.

import type { ToursDefinition } from '../../model/tours/definition.js';
import { MOST_DECIMALS } from '../../support/decimals.js';
import { linesOf } from '../lines.js';
import { ParseError } from '../parse-error.js';
import { NUMBER, numbersOn, wordsOf } from './numbers.js';

const HEADED = /^\s*NUMBER\s+CAPACITY\s*$/im;

export function isSolomon(text: string): boolean {
  const [first = [], second = []] = [...linesOf(text.slice(0, 2000))]
    .map(wordsOf)
    .filter(({ length }) => length > 0);
  return (
    HEADED.test(text.slice(0, 2000)) ||
    (first.length === 3 && second.length === 9 && [...first, ...second].every((word) => NUMBER.test(word)))
  );
}

export function readSolomon(text: string): ToursDefinition {
  const headAt = HEADED.exec(text)?.index;
  const all = [...linesOf(text)].filter((line) => wordsOf(line).length > 0);
  const lines = all
    .slice(headAt === undefined ? 0 : all.findIndex((line) => HEADED.test(line.text)) + 1)
    .filter((line) => !/^\s*CUST/i.test(line.text));
  if (lines.length < 2)
    throw new ParseError(all[all.length - 1].number, 'the file ends before its first place');
  const [vehicles, capacity] = numbersOn(lines[0], headAt === undefined ? 3 : 2);
  const rows = lines.slice(1).map((line, place) => {
    const row = numbersOn(line, headAt === undefined ? 9 : 7);
    if (row[0] !== place) throw new ParseError(line.number, `expected place ${place}, not ${row[0]}`);
    return row;
  });
  for (const [place, , , , , , , pickup = 0, delivery = 0] of rows)
    if ((pickup > 0 && rows[pickup]?.[8] !== place) || (delivery > 0 && rows[delivery]?.[7] !== place))
      throw new ParseError(
        lines[place + 1].number,
        `place ${pickup || delivery} does not name place ${place} as its partner`,
      );
  return {
    points: rows.map((row) => row.slice(1, 3)),
    decimals: MOST_DECIMALS,
    vehicles,
    capacity,
    demands: rows.map((row) => row[3]),
    windows: rows.map((row) => row.slice(4, 6)),
    service: rows.map((row) => row[6]),
    ...(headAt === undefined && { pairs: rows.filter((row) => row[8] > 0).map((row) => [row[0], row[8]]) }),
  };
}
