// Lines such as `Gate 1 -> Gate 2`, `a -> b 5` and `a - b`.
import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import type { Note } from '../data.js';
import { endsNamedBy } from '../end-names.js';
import { isFigure, mostly } from './table.js';
import { unquote, wordsOf } from './words.js';

const ARROW = /"[^"]*"|(<[-=]+>|↔|(?<!-)-+>|→|⟶|←|(?<=\s)(?:<-+|=+>)(?=\s))/g;
const DASH = /"[^"]*"|((?<=\s)(?:-+|–|—)(?=\s)|(?<=^[^\s-]+)(?:--|=>)(?=[^\s-]+(?:\s+[-+.,\d]+)?$))/g;
const MOST_WORDS = 20;

/** A line that is cut at its arrow or dash. */
export interface Link {
  readonly line: number;
  readonly left: string;
  /** The other name, and perhaps a weight or a label after it. */
  readonly right: string;
  readonly sign: string;
}

export const isTwoWay = ({ sign }: Link): boolean => !/^[-=]*[>→⟶]$|^[<←]-*$/.test(sign);
export const isBackward = (link: Link): boolean => /^[<←]/.test(link.sign) && !isTwoWay(link);

function cutAt(signs: RegExp, text: string, line: number): Link | undefined {
  const [first, second] = Array.from(text.matchAll(signs)).filter(([, sign]) => sign);
  if (!first) return undefined;
  const [left, right] = [text.slice(0, first.index).trim(), text.slice(first.index + first[1].length).trim()];
  // After a tab, the sign is part of a later cell.
  if (left.includes('\t')) return undefined;
  if (second && !text.slice(first.index, second.index).trimEnd().includes('\t'))
    throw new ParseError(
      line,
      'write one edge a line, and put quotes around a name that holds an arrow or a dash',
    );
  const isTabbed = text[first.index + first[1].length] === '\t';
  return {
    line,
    left: unquote(left),
    right: right.replace(/;$/, '').trimEnd() + (isTabbed ? '\t' : ''),
    sign: first[1],
  };
}

export function linkIn(text: string, line: number, dashesJoin: boolean): Link | undefined {
  return (
    (/[<>↔→⟶←]/.test(text) ? cutAt(ARROW, text, line) : undefined) ??
    (dashesJoin ? cutAt(DASH, text, line) : undefined)
  );
}

const hasSign = (signs: RegExp, text: string): boolean =>
  Array.from(text.matchAll(signs)).some(([, sign]) => sign);

export const hasArrow = (text: string): boolean => hasSign(ARROW, text);

/** A dash also occurs in names and titles, so it joins two names only if most lines have a dash or an arrow. */
export function doDashesJoin(lines: readonly string[]): boolean {
  const isJoined = (line: string): boolean => {
    const [first, second = '0'] = line.replace(/\t+(-+|–|—)\t+/, ' - ').split(/\t+/);
    return hasArrow(line) || (hasSign(DASH, first) && isFigure(second));
  };
  return mostly(lines, isJoined);
}

/** Whether the text after a sign leaves it open where the name ends. */
const isOpen = ({ right }: Link): boolean => /[\s,]/.test(right) && !/["\t]|^\(.*\)$/.test(right);

/** The text before its last word, and that word. */
function cutLastWord(text: string): [string, string] {
  const last = text.slice(text.lastIndexOf(' ') + 1);
  return [text.slice(0, -last.length).trimEnd().replace(/[,:]$/, '').trimEnd(), last];
}

/** Whether a known name, other than the line's first, starts the text or stands in it between commas. */
function holdsName({ left, right }: Link, known: ReadonlySet<string>): boolean {
  const starts = Array.from(right.slice(0, 1000).matchAll(/[\s,:]+/g), ({ index }) => right.slice(0, index));
  const pieces = right.includes(',') ? right.split(',').map((piece) => piece.trim()) : [];
  return [...starts.slice(0, MOST_WORDS), ...pieces].some((name) => name !== left && known.has(name));
}

type Splitter = (right: string) => string[];

const asName: Splitter = (right) => [right];
const asList: Splitter = (right) => right.split(',').map((name) => name.trim());
const asWords: Splitter = (right) =>
  right
    .split(/\s+/)
    .map((word) => word.replace(/[,:]$/, ''))
    .filter(Boolean);

/**
 * In `a -> Gate 2`, the vertex may be "Gate 2", or "Gate" with a weight. The names that stand before the signs
 * settle it for the whole file.
 */
function chooseSplitter(links: readonly Link[], notes: Note[]): Splitter {
  const open = links.filter(isOpen);
  if (open.length === 0) return asName;
  const known = new Set(links.flatMap((link) => (isOpen(link) ? [link.left] : [link.left, link.right])));
  const whole = open.find(({ right }) => known.has(right));
  const cut = open.filter((link) => !known.has(link.right) && holdsName(link, known));
  const hasSpacedNames = whole !== undefined || links.some(({ left }) => /\s/.test(left));
  const endsInFigure = ({ right }: Link): boolean => right.includes(' ') && isFigure(cutLastWord(right)[1]);
  const assume = (reading: string): number =>
    notes.push({
      text: `line ${open[0].line}: ${show(open[0].right)} is read as ${reading}; quotes around the name settle it`,
    });

  const isWeightLike = (link: Link): boolean => endsInFigure(link) && !/,\s/.test(link.right);
  if (
    links.every((link) => isOpen(link) || wordsOf(link.right, link.line).length > 1) &&
    open.every(endsInFigure) &&
    !whole &&
    (open.every(isWeightLike) || !open.every(({ right }) => asList(right).every(isFigure)))
  ) {
    if (cut.length > 0) return cutLastWord;
    const wordsIn = (text: string): number => text.split(/\s+/).length;
    const areAlike = open.every(({ left, right }) => /\d$/.test(left) && wordsIn(left) === wordsIn(right));
    const repeats =
      new Set(open.map(({ left, right }) => `${left}\n${cutLastWord(right)[0]}`)).size < open.length;
    assume(areAlike || repeats ? 'one name' : 'a name and a weight');
    return areAlike || repeats ? asName : cutLastWord;
  }
  if (cut.length === 0) {
    if (!hasSpacedNames) assume('one name');
    return asName;
  }
  if (!whole?.right.includes(',') && cut.every(({ right }) => /,(?!\d)/.test(right))) return asList;
  if (!hasSpacedNames) return asWords;
  if (whole && !cut.some(endsInFigure)) return asName;
  throw new ParseError(
    cut[0].line,
    `${show(cut[0].right)} could be one name, or a name and something more: put quotes around the name`,
  );
}

/** Returns what gives the cells of each of these links. */
export function linkReader(links: readonly Link[], notes: Note[]): (link: Link) => string[] {
  const hasHeader =
    links.length > 1 && endsNamedBy([links[0].left, asWords(links[0].right)[0] ?? '']).length > 0;
  const split = chooseSplitter(links.slice(Number(hasHeader)), notes);
  const withColons = new Set(links.map(({ left }) => left).filter((left) => left.endsWith(':')));
  return (link) => {
    const { left, right, line } = link;
    const isHeader = hasHeader && link === links[0] && split !== asName;
    const [word, ...more] = isOpen(link) && !isHeader ? split(right) : wordsOf(right, line);
    // A colon before a weight is punctuation, unless a vertex has it in its name.
    const name = withColons.has(`${word}:`) && right.startsWith(`${word}:`) ? `${word}:` : word;
    return isBackward(link) ? [name, left, ...more] : [left, name, ...more];
  };
}
