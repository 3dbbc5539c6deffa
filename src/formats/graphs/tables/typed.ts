// Splits text as people type it: names between blanks, around an arrow or a dash, or after a colon.
import { show } from '../../../core/errors.js';
import { type Line, linesOf } from '../../lines.js';
import { ParseError } from '../../parse-error.js';
import { COMMENT, isFigure, mostly, pairIn, type Row, SAMPLED } from './table.js';

const QUOTED = /^"[^"]*(?:""[^"]*)*"$/;
/** What is in quotes, a tuple such as NetworkX's (0, 1), or else a run without blanks. */
const WORD = /"[^"]*(?:""[^"]*)*"|\([^()]{0,200}(?:\([^()]{0,200}\)[^()]{0,200}){0,8}\)(?=\s|$)|[^\s"]+/g;
const LIST_ITEM = /\s*"[^"]*"|(?:\([^()]{0,200}\)|\[[^[\]]{0,200}\]|[^,])+/g;
// These three pass over what is in quotes, and capture a sign.
const ARROW = /"[^"]*"|(<[-=]+>|↔|(?<!-)-+>|→|⟶|←|(?<=\s)(?:<-+|=+>)(?=\s))/g;
const DASH = /"[^"]*"|((?<=\s)(?:-+|–|—)(?=\s)|(?<=^[^\s-]+)(?:--|=>)(?=[^\s-]+(?:\s+[-+.,\d]+)?$))/g;
const COLON = /"[^"]*"|(:(?=[\s[]|$))/g;

const EDGE_TO_MARK = /^(?![#%/]+\s)(\S{1,200}?)(?:[ \t]*(?:->|→)[ \t]*|[ \t]+)((?:#|%|\/\/)[\p{L}\d]\S*)/gmu;
const REMARK = /\s#\s[^"]*$/;
/** Between tabs, a name such as "Gate # 5" goes on past the mark. */
const REMARK_AFTER_TAB = /#(?<=(?:\t|\t[-+\d.,]+ +|" +)#)\s[^"]*$/;
const ATTRIBUTE = /['"]([^'"]+)['"]:\s*(?:np\.\w+\()?['"]?([^\s,'")}]*)/g;

/** A line that is cut at its sign. */
interface Link extends Pick<Row, 'line' | 'attributes'> {
  readonly left: string;
  readonly sign: string;
  readonly right: string;
}

type Splitter = (text: string) => string[];

const unquote = (word: string): string =>
  QUOTED.test(word) ? word.slice(1, -1).replaceAll('""', '"') : word;

const hasTabs = (text: string): boolean =>
  text.includes('\t') && text.replace(/(?<=^|\s)"[^"]*"/g, '').includes('\t');

/** Tabs, where the text has them, leave room for spaces in names. Elsewhere it takes quotes. */
const asWords: Splitter = (text) =>
  hasTabs(text)
    ? text.split('\t').flatMap((cell) => unquote(cell.trim()) || [])
    : (text.match(WORD) ?? []).map(unquote);
const asName: Splitter = (text) => [text];
const asList: Splitter = (text) =>
  (text.match(LIST_ITEM) ?? []).map((name) => name.trim().replace(/^(["'])(.*)\1$/, '$2'));
const asWeighted: Splitter = (text) =>
  /^(?![\d ]*, )(.*[^\s,:])[,:]? +[([]?([^\s)\]]+)[)\]]?$/.exec(text)?.slice(1) ?? [text];

const endsInFigure = (text: string): boolean => isFigure(asWeighted(text)[1]) && !/\d, /.test(text);
/** In `b,4 c,9`, blanks separate the items and commas do not. */
const hasPairs = (text: string): boolean => /^[^\s,]+,[-\d.]+\s+[^\s,]+,[-\d.]/.test(text);
/** Whether the text after a sign leaves it open where the name ends. */
const isOpen = ({ right }: Link): boolean => /[\s,]/.test(right) && !/["\t]|^\(.*\)$/.test(right);

/** The way to split a right side that gives one of the file's other names, if any does. */
function splitterShownBy({ left, right }: Link, known: ReadonlySet<string>): Splitter | undefined {
  const isKnown = (name: string): boolean =>
    name !== left && [name, pairIn(name)?.[0] ?? name].some((each) => known.has(each));
  const [stem] = asWeighted(right);
  if (known.has(right) || (endsInFigure(left) && stem === asWeighted(left)[0])) return asName;
  if (endsInFigure(right) && known.has(stem)) return asWeighted;
  if (/,(?!\d)/.test(right) && asList(right).some(isKnown)) return asList;
  return isKnown(asWords(right)[0]) ? asWords : undefined;
}

/** In `a -> Gate 2`, the vertex may be "Gate 2", or "Gate" with a weight. One way holds for the whole file. */
function splitterAfterArrows(links: readonly Link[]): Splitter {
  const known = new Set(links.flatMap((link) => (isOpen(link) ? [link.left] : [link.left, link.right])));
  const open = links.filter(isOpen);
  const shown = open.map((link) => splitterShownBy(link, known));
  const areWeighted = open.length === links.length && open.every(({ right }) => endsInFigure(right));
  const splitter = shown.find(Boolean) ?? (areWeighted ? asWeighted : asName);
  // With nothing to go by, a number on the right is a weight if the left has none, and a comma is in a name if the left has one.
  const isDoubtful = ({ left, right }: Link): boolean =>
    areWeighted ? endsInFigure(left) : right.includes(',') && !left.includes(',');
  const doubtful = shown.some(Boolean)
    ? open.find((_, place) => (shown[place] ?? splitter) !== splitter)
    : open.find(isDoubtful);
  if (!doubtful) return splitter;
  const reason = 'could be one name, or a name and something more: put quotes around each name';
  throw new ParseError(doubtful.line, `${show(doubtful.right)} ${reason}`);
}

function splitterAfterColons(links: readonly Link[]): Splitter {
  const hasCommas = links.some(
    ({ left, right }) => right.includes(',') || (left.includes(' ') && !right.includes('"')),
  );
  const split = hasCommas && !links.some(({ right }) => hasPairs(right)) ? asList : asWords;
  return (text) => split(text.replace(/^\[(.*)\],?$/, '$1').trim());
}

/** The first two signs of a kind. */
function signsIn(kind: RegExp, text: string): RegExpExecArray[] {
  const signs: RegExpExecArray[] = [];
  kind.lastIndex = 0;
  for (let match = kind.exec(text); match && signs.length < 2; match = kind.exec(text))
    if (match[1]) signs.push(match);
  return signs;
}

function linkIn(
  { number: line, text, attributes }: Line & Pick<Row, 'attributes'>,
  kinds: readonly RegExp[],
): Link | undefined {
  const [first, second] = kinds.reduce<RegExpExecArray[]>(
    (found, kind) => (found.length > 0 ? found : signsIn(kind, text)),
    [],
  );
  if (!first) return undefined;
  const [left, right] = [text.slice(0, first.index).trim(), text.slice(first.index + first[1].length)];
  // After a tab, a sign is part of a later cell.
  if (left.includes('\t')) return undefined;
  if (second && first[1] !== ':' && !text.slice(first.index, second.index).trimEnd().includes('\t'))
    throw new ParseError(
      line,
      'write one edge a line, and put quotes around a name that holds an arrow or a dash',
    );
  return { line, left: unquote(left), sign: first[1], right: right.replace(/^ +|;$/g, ''), attributes };
}

/** The signs that join the names of a text. A dash or a colon also occurs in names and titles, so most lines must have one. */
function signsOf(text: string): RegExp[] {
  const cells: string[][] = [];
  for (const line of contentOf(text)) {
    const start = withAttributes(line).text.slice(0, 1000);
    if (cells.push(start.replace(/\t+(\W{1,3})\t+/, ' $1 ').split(/\t+/)) === SAMPLED) break;
  }
  const has = (signs: RegExp, [first]: string[]): boolean => signsIn(signs, first).length > 0;
  if (mostly(cells, (row) => has(ARROW, row) || (has(DASH, row) && isFigure(row[1] ?? '0'))))
    return [ARROW, DASH];
  if (mostly(cells, (row) => has(COLON, row))) return [COLON];
  return cells.every((row) => row.length === 1) && /[<>↔→⟶←]/.test(text) ? [ARROW] : [];
}

/** The lines that hold something, less their comments. */
function* contentOf(text: string): Generator<Line> {
  // `#general` is a name where an edge ends at it, and the start of a comment elsewhere.
  const names = new Set(Array.from(text.matchAll(EDGE_TO_MARK), ([, from, to]) => [from, to]).flat());
  // A lone # between rows parts the sections of some other format, and is left to be refused as a name.
  const parting = /\n#\n(?<=^[^#\n]+\n#\n)[^#\n]/m.exec(text);
  const partingLine = parting && text.slice(0, parting.index).split('\n').length + 1;
  for (const { number, text: given } of linesOf(text)) {
    const isTabbed = given.includes('\t');
    const line = given.includes('#')
      ? given.replace(isTabbed ? REMARK_AFTER_TAB : REMARK, '').trim()
      : given.trim();
    if (
      line === '' ||
      (COMMENT.test(line) && !names.has(line.split(/\s|->|→/, 1)[0]) && number !== partingLine)
    )
      continue;
    if (!isTabbed && line.includes('"') && line.split('"').length % 2 === 0)
      throw new ParseError(number, 'a quoted name is not closed');
    yield { number, text: line };
  }
}

/** Sets NetworkX's `{'weight': 2}` apart from the rest of its line. */
function withAttributes(line: Line): Line & Pick<Row, 'attributes'> {
  const brace = line.text.endsWith('}') ? line.text.search(/\s\{(['"]|\}$)/) : -1;
  if (brace < 0) return line;
  const entries = Array.from(line.text.slice(brace).matchAll(ATTRIBUTE), (entry) => entry.slice(1));
  return { ...line, text: line.text.slice(0, brace).trimEnd(), attributes: Object.fromEntries(entries) };
}

function rowOfWords(given: Line, split: Splitter): Row {
  const { number: line, text, attributes } = withAttributes(given);
  return attributes ? { line, cells: split(text), attributes } : { line, cells: split(text) };
}

export function typedRows(text: string): Row[] {
  const signs = signsOf(text);
  if (signs.length === 0) return Array.from(contentOf(text), (line) => rowOfWords(line, asWords));
  const lines = Array.from(contentOf(text), (line) => linkIn(withAttributes(line), signs) ?? line);
  const links = lines.filter((line) => 'sign' in line);
  const [first] = links;
  const hasHeader = /^(from|source)$/i.test(first?.left) && /^(to|target) /i.test(first.right);
  const split =
    signs[0] === COLON ? splitterAfterColons(links) : splitterAfterArrows(links.slice(Number(hasHeader)));
  // Where names have spaces, a line with no sign is one name.
  const hasSpacedNames = 2 * links.length > lines.length && links.some(({ left }) => left.includes(' '));
  return lines.map((link): Row => {
    if (!('sign' in link))
      return rowOfWords(link, hasSpacedNames && !/["\t]/.test(link.text) ? asName : asWords);
    const { line, left, sign, right, attributes } = link;
    const isSplit = sign === ':' || (isOpen(link) && !(hasHeader && link === first));
    const [name = '', ...more] = (isSplit ? split : asWords)(right).filter(Boolean);
    const ends = /^(<-*|←)$/.test(sign) ? [name, left] : name ? [left, name] : [left];
    return { line, cells: ends.concat(more), sign, attributes };
  });
}
