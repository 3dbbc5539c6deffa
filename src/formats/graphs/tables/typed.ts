// Text as people type it: names between blanks or around an arrow, with comments.
import { type Line, linesOf } from '../../lines.js';
import type { Note } from '../data.js';
import { doDashesJoin, isTwoWay, type Link, linkIn, linkReader } from './arrows.js';
import { COMMENT, type Row, type Table, TOP_ROWS, tableOf } from './table.js';
import { wordsOf } from './words.js';

/** A comment mark with a name attached, as in `#general`. */
const MARKED_NAME = /^(#|%|\/\/)[\p{L}\d]/u;

/** Drops a comment at the end of a line, and all of NetworkX's attributes but the weight. */
function withoutExtras(line: string): string {
  const brace = line.endsWith('}') ? line.search(/\s\{/) : -1;
  if (brace > 0) {
    const [, weight = ''] = /['"]weight['"]:\s*(?:np\.\w+\()?([^\s,)}]+)/.exec(line.slice(brace)) ?? [];
    return `${line.slice(0, brace)}${line.includes('\t') ? '\t' : ' '}${weight}`.trim();
  }
  if (!line.includes('#')) return line;
  const unquoted = line.lastIndexOf('"') + 1;
  const comment = line.slice(unquoted).search(/\s#\s/);
  return comment < 0 ? line : line.slice(0, unquoted + comment).trim();
}

/** The names that start like a comment, and are known to be names because an edge ends at them. */
function markedNamesIn(text: string): Set<string> {
  const names = new Set<string>();
  if (!/[ \t>](#|%|\/\/)\S/.test(text)) return names;
  for (const { text: line } of linesOf(text)) {
    const [first, second = ''] = line.trim().split(/\s*(?:->|→)\s*|\s+/, 2);
    if (MARKED_NAME.test(second) && (!COMMENT.test(first) || MARKED_NAME.test(first)))
      names.add(first).add(second);
  }
  return names;
}

/** The lines that hold something, trimmed. */
function* contentLines(text: string, markedNames: ReadonlySet<string> = new Set()): Generator<Line> {
  for (const { number, text: given } of linesOf(text)) {
    const line = given.trim();
    if (line === '' || (COMMENT.test(line) && !markedNames.has(line.split(/\s|->|→/, 1)[0]))) continue;
    yield { number, text: withoutExtras(line) };
  }
}

export function firstLines(text: string): string[] {
  const lines: string[] = [];
  for (const line of contentLines(text)) if (lines.push(line.text.slice(0, 1000)) === TOP_ROWS) break;
  return lines;
}

export function typedTable(text: string): Table {
  const markedNames = markedNamesIn(text);
  const dashesJoin = doDashesJoin(firstLines(text));
  const links = new Map<number, Link>();
  if (dashesJoin || /[<>↔→⟶←]/.test(text)) {
    for (const { number, text: line } of contentLines(text, markedNames)) {
      const link = linkIn(line, number, dashesJoin);
      if (link) links.set(number, link);
    }
  }
  const notes: Note[] = [];
  const all = [...links.values()];
  const cellsOf = linkReader(all, notes);
  const dash = all.find(({ sign }) => /^[-–—]$/.test(sign));
  if (dash)
    notes.push({
      text: `line ${dash.line}: a dash is read as an edge that goes both ways; write -> for one way`,
    });
  // Where names have spaces, a line with no arrow is one name.
  const hasSpacedNames = dashesJoin && all.some(({ left }) => left.includes(' '));

  return tableOf(function* (): Generator<Row> {
    for (const { number, text: line } of contentLines(text, markedNames)) {
      const link = links.get(number);
      if (link)
        yield {
          line: number,
          cells: cellsOf(link).filter((cell, place) => cell || place === 0),
          undirected: isTwoWay(link),
        };
      else
        yield { line: number, cells: hasSpacedNames && !/["\t]/.test(line) ? [line] : wordsOf(line, number) };
    }
  }, notes);
}

/** Lines such as `a: b, c` or `a: b c`. */
export function colonTable(text: string): Table {
  const lines = firstLines(text);
  const splitsAtCommas = lines.some((line) => /,|^[^:]*\S\s+[^\s:][^:]*:/.test(line));
  return tableOf(function* (): Generator<Row> {
    for (const { number, text: line } of contentLines(text)) {
      const colon = line.search(/:(\s|$)/);
      const rest =
        colon < 0
          ? ''
          : line
              .slice(colon + 1)
              .trim()
              .replace(/^\[(.*)\]$/, '$1')
              .trim();
      const neighbors = splitsAtCommas ? (rest.match(/\s*"[^"]*"|[^,]+/g) ?? []) : wordsOf(rest, number);
      const names = [colon < 0 ? line : line.slice(0, colon), ...neighbors].map((name) =>
        name.trim().replace(/^(["'])(.*)\1$/, '$2'),
      );
      yield { line: number, cells: names.filter((name, place) => name || place === 0) };
    }
  }, []);
}
