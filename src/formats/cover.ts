import { requireArity } from '../core/arguments.js';
import { InputError, show } from '../core/errors.js';
import type { DetailedOption, MultipleItem } from '../problems/cover/definition.js';
import { CoverBuilder } from '../problems/cover/read.js';
import { type CoverMatrix, readCoverMatrix } from './cover-matrix.js';
import { linesOf } from './lines.js';
import { ParseError } from './parse-error.js';

const MULTIPLE = /^(?:(\d+):)?(\d+)\|(.+)$/;
const COST = /^\|[+-]?\d+(\.\d+)?$/;

/** Its data is the words of its line or, in a matrix, its label or else its items. */
export interface ParsedOption extends DetailedOption {
  readonly data: string[];
}

/** Pass it on to `exactCover`. */
export interface ParsedCover {
  primary: (string | MultipleItem)[];
  secondary: string[];
  options: ParsedOption[];
}

function wordsOf(line: string): string[] {
  const words = line.replace(/(^|\s)\/\/.*/s, '').match(/\S+/g) ?? [];
  return words[0]?.startsWith('|') ? [] : words;
}

function requireName(word: string): string {
  if (!/[:|]/.test(word)) return word;
  throw new InputError(
    `${show(word)} cannot name an item: a | needs a space on each side, unless a primary item's times come before it, as in 2:3|name`,
  );
}

function readPrimary(word: string): string | MultipleItem {
  const [, least, most, name] = MULTIPLE.exec(word) ?? [];
  if (name === undefined) return requireName(word);
  return { name: requireName(name), times: [Number(least ?? most), Number(most)] };
}

function readItems(words: string[], builder: CoverBuilder): ParsedCover {
  const bar = words.includes('|') ? words.indexOf('|') : words.length;
  if (words.includes('|', bar + 1)) throw new InputError('the list of items has more than one |');
  const primary = words.slice(0, bar).map(readPrimary);
  const secondary = words.slice(bar + 1).map(requireName);
  for (const item of primary) builder.addPrimary(item);
  for (const name of secondary) builder.addItem(name);
  return { primary, secondary, options: [] };
}

function readOption(words: string[]): ParsedOption {
  if (!words.some((word) => /[:|]/.test(word))) return { items: words, data: words };
  const items: string[] = [];
  const colors: [string, string][] = [];
  let cost: number | undefined;
  for (const word of words) {
    if (COST.test(word)) {
      cost = (cost ?? 0) + Number(word.slice(1));
      continue;
    }
    const [, name, color] = /^([^:|]+)(?::(.+))?$/.exec(word) ?? [];
    if (name === undefined)
      throw new InputError(`${show(word)} is not an item, an item with its color (x:red) or a cost (|5)`);
    items.push(name);
    if (color !== undefined) colors.push([name, color]);
  }
  return {
    items,
    ...(colors.length > 0 && { colors: Object.fromEntries(colors) }),
    ...(cost !== undefined && { cost }),
    data: words,
  };
}

/** What may lie behind an unknown item. */
function adviseOn(words: string[], itemsLine: number, isFirstOption: boolean): string {
  if (words[0].startsWith('#')) return '; a comment starts with | or //';
  if (/[,;]/.test(words.join(''))) return '; spaces separate the items, not commas or semicolons';
  return isFirstOption
    ? `; line ${itemsLine} is read as the list of items, so start it with | if it is a title`
    : '';
}

function readDlx(text: string): ParsedCover {
  // Only for its checks, which can then name the line.
  const builder = new CoverBuilder();
  let cover: ParsedCover | undefined;
  let itemsLine = 0;
  for (const line of linesOf(text)) {
    const words = wordsOf(line.text);
    if (words.length === 0) continue;
    try {
      if (cover) {
        const option = readOption(words);
        builder.addOption(option);
        cover.options.push(option);
      } else [cover, itemsLine] = [readItems(words, builder), line.number];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const needsAdvice = !cover || /^unknown item[^?]*$|is not an item/.test(error.message);
      const advice = cover
        ? adviseOn(words, itemsLine, cover.options.length === 0)
        : '; a title or comment starts with | or //';
      throw new ParseError(line.number, error.message + (needsAdvice ? advice : ''));
    }
  }
  if (!cover) throw new ParseError(1, 'the input is empty: expected a line of items, and then the options');
  return cover;
}

function fromMatrix({ items, options }: CoverMatrix): ParsedCover {
  const repeated = items.toSorted().find((item, place, sorted) => item === '' || item === sorted[place - 1]);
  if (repeated !== undefined)
    throw new ParseError(
      options[0].line - 1,
      repeated ? `two columns are named ${show(repeated)}` : 'a column has no name',
    );
  return {
    primary: items,
    secondary: [],
    options: options.map(({ items, label, cost }) => ({
      items,
      ...(cost !== undefined && { cost }),
      data: label ? [label] : items,
    })),
  };
}

/**
 * Reads Knuth's DLX formats: a line of items, the secondary ones after a `|`, and then an option a line.
 * They may have colors (`x:red`), multiplicities (`2:3|name`) and costs (`|5`). `|` or `//` starts a comment.
 * It also reads a matrix of zeros and ones, with a column for each item.
 *
 * @example
 * count(exactCover(parseCover('a b\na\nb\na b'))).value; // 2n
 */
export function parseCover(text: string): ParsedCover {
  requireArity('parseCover', 1, arguments);
  let cover: ParsedCover;
  try {
    cover = readDlx(text);
  } catch (error) {
    const matrix = error instanceof ParseError ? readCoverMatrix(text) : undefined;
    if (!matrix) throw error;
    return fromMatrix(matrix);
  }
  // A few matrices are valid DLX too. Their first row would be one item such as 1,0,1, or the two items 0 and 1.
  const { primary, options } = cover;
  if (
    primary.length > 2 ||
    !/^[\s01,;[\]]+$/.test(text) ||
    options.some(({ items }) => items.length < primary.length)
  )
    return cover;
  if (primary.length === 2 && options.length > 0 && /^[01],[01]$/.test(primary.join()))
    throw new ParseError(
      1,
      'this could be a matrix, or the items 0 and 1: put commas between the entries, or rename the items',
    );
  const matrix = readCoverMatrix(text);
  return matrix ? fromMatrix(matrix) : cover;
}
