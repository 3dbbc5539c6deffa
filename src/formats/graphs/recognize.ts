// Chooses a format on evidence: the text's own signature, or else the file's ending.
import { ParseError } from '../parse-error.js';
import type { GraphFormat } from './data.js';

/** Endings that settle the format. A file may have another ending, such as .net or .mtx, and yet hold a plain table. */
const ENDINGS = new Map<string, GraphFormat>([
  ['csv', 'csv'],
  ['tsv', 'tsv'],
  ['json', 'json'],
  ['dot', 'dot'],
  ['gv', 'dot'],
  ['graphml', 'graphml'],
  ['gexf', 'gexf'],
  ['col', 'dimacs'],
  ['clq', 'dimacs'],
  ['gr', 'dimacs'],
  ['dimacs', 'dimacs'],
  ['adjlist', 'adjlist'],
]);

/** Each is tried on the start of the text, with its comments and empty lines left out. */
const SIGNATURES: readonly [GraphFormat, RegExp][] = [
  // A table's first cell may be a word in brackets.
  ['json', /^(?![{[][^"{[\n]*[}\]][ \t,;|]+[^\s{[])[{[]/],
  ['gexf', /^(<[?!][^<]*)*<(\w+:)?gexf\b/],
  ['graphml', /^<(\?xml|!(?!doctype html)|(\w+:)?graphml)/i],
  ['dot', /^(?!graph(\t.*)?\t\{\S)(strict\s+)?(di)?graph\b\s*("[^"]*"\s*|[^\s{,;|]+\s*)?\{/i],
  ['gml', /^(\w+[ \t]+("[^"]*"|[\d.]+)\s+){0,20}graph\s*\[/i],
  ['pajek', /^(.*\n){0,5}\s*\*vertices[ \t]+\d/i],
  ['dimacs', /^(c\b.*\n)*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d|\n\s*p\s+(edges?|col|sp|tw)[ \t]+\d+[ \t]+\d/i],
];

export const endingOf = (filename = ''): string => /\.(\w+)$/.exec(filename)?.[1].toLowerCase() ?? '';

/** The format that the text or its ending shows. Undefined for rows and columns, whose meaning is still to be found. */
export function recognize(text: string, ending: string): GraphFormat | undefined {
  const start = text.slice(0, 1 << 16);
  if (4 * start.split('\0').length > start.length + 4)
    throw new ParseError(1, 'this is not text, or it is UTF-16 with no byte-order mark', {
      purpose: 'in the second case',
      settings: [{ option: 'encoding', value: 'utf-16le' }],
    });
  if (/^\s*%+\s*matrixmarket/i.test(start)) return 'mtx';
  if (ENDINGS.has(ending)) return ENDINGS.get(ending);
  const content = start
    .replace(/\/\*[\s\S]*?(\*\/|$)/g, '')
    .split(/[\r\n]+/)
    .filter((line) => !/^\s*(#|%|\/\/|$)/.test(line))
    .map((line) => line.slice(0, 1000))
    .join('\n')
    .trimStart();
  const [format] = SIGNATURES.find(([, signature]) => signature.test(content)) ?? [];
  return format ?? (ending === 'xml' ? 'graphml' : undefined);
}
