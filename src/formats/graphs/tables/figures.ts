import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { doubtOver, toNumber } from '../data.js';
import type { Context } from './table.js';

type DecimalMark = '.' | ',';

const GROUPED: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^[+-]?[1-9]\d{0,2}([,' \u00a0\u202f]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.' \u00a0\u202f]\d{3})+(,\d*)?$/,
};

function readAs(text: string, mark: DecimalMark): number | undefined {
  const bare = GROUPED[mark].test(text) ? text.replace(mark === '.' ? /[^\d.+-]/g : /[^\d,+-]/g, '') : text;
  if (mark === '.') return toNumber(bare);
  return bare.includes('.') ? undefined : toNumber(bare.replace(',', '.'));
}

/** Takes off a currency or a unit that the whole column shares, as in "€ 5" or "12 km". */
function withoutUnit(cells: readonly string[]): readonly string[] {
  const [, before = '', after = ''] = /^(\p{Sc}?).*?(\p{Sc}|\p{L}{0,10})$/u.exec(cells[0] ?? '') ?? [];
  const hasUnit = (cell: string): boolean =>
    cell.startsWith(before) && cell.endsWith(after) && /\d/.test(cell);
  if (before + after === '' || !cells.every(hasUnit)) return cells;
  return cells.map((cell) => cell.slice(before.length, cell.length - after.length).trim());
}

/**
 * Reads a column of numbers with one decimal mark. Any figure that makes sense only one way settles the
 * mark. Where none does, 1,234 is ambiguous, and so is 1.234 between semicolons.
 */
export function readFigures(
  cells: readonly string[],
  lines: readonly number[],
  { options: { decimal: given }, separator }: Context,
): number[] {
  const texts = withoutUnit(cells);
  const fitsOnly = (text: string, mark: DecimalMark, other: DecimalMark): boolean =>
    readAs(text, mark) !== undefined && readAs(text, other) === undefined;
  const hasMark = (text: string): boolean => text.includes('.') || text.includes(',');
  const telling = texts.find(
    (text) => hasMark(text) && (fitsOnly(text, '.', ',') || fitsOnly(text, ',', '.')),
  );
  const mark = given ?? (telling === undefined ? undefined : fitsOnly(telling, '.', ',') ? '.' : ',');
  return texts.map((text, index) => {
    const figure = readAs(text, mark ?? '.');
    if (figure === undefined)
      throw new ParseError(
        lines[index],
        text
          ? `the weight ${show(text)} is not a number${hasMark(text) && mark ? ` with "${mark}" as its decimal mark` : ''}`
          : 'the weight is missing',
      );
    if (mark === undefined && hasMark(text) && (text.includes(',') || separator === ';')) {
      const doubt = doubtOver('decimal', ['.', ','], 'to give the decimal mark');
      throw new ParseError(
        lines[index],
        `the weight ${text} could be ${figure} or ${readAs(text, ',')}`,
        doubt,
      );
    }
    return figure;
  });
}
