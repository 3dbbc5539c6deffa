import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { toNumber } from '../data.js';

export type DecimalMark = '.' | ',';

const GROUPED: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^[+-]?[1-9]\d{0,2}([,' \u00a0\u202f]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.' \u00a0\u202f]\d{3})+(,\d*)?$/,
};

function readAs(text: string, mark: DecimalMark): number | undefined {
  const bare = GROUPED[mark].test(text) ? text.replace(mark === '.' ? /[^\d.+-]/g : /[^\d,+-]/g, '') : text;
  if (mark === '.') return toNumber(bare);
  return bare.includes('.') ? undefined : toNumber(bare.replace(',', '.'));
}

/**
 * Reads a column of numbers with one decimal mark. Any figure that makes sense only one way settles the
 * mark. Where none does, 1.234 is a fraction if `isPointLikely`, and otherwise, like 1,234, ambiguous.
 */
export function readFigures(
  texts: readonly string[],
  lines: readonly number[],
  given: DecimalMark | undefined,
  isPointLikely: boolean,
): number[] {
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
    if (mark === undefined && hasMark(text) && (text.includes(',') || !isPointLikely)) {
      throw new ParseError(lines[index], `the weight ${text} could be ${figure} or ${readAs(text, ',')}`, {
        purpose: 'to give the decimal mark',
        settings: ['.', ','].map((value) => ({ option: 'decimal', value })),
      });
    }
    return figure;
  });
}
