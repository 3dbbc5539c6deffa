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
  ['pajek', /^\*(vertices[ \t]+\d|network\b.*\n\s*\*vertices)/i],
  ['dimacs', /^(c\b.*\n)*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d|\n\s*p\s+(edges?|col|sp|tw)[ \t]+\d+[ \t]+\d/i],
];

/** Formats that are not read, and whose lines could pass for edges. */
const FOREIGN: readonly [name: string, RegExp][] = [
  ['HTML', /^<(!doctype html|html|body|table|div)\b/i],
  ['XML', /^<[\w:]+( [^<>]*=[^<>]*)?>[^<]*<[\s\S]*<\//],
  ['a PDF file', /^%PDF-/],
  [
    'a Mermaid diagram',
    /^(```mermaid|---\n|(graph|flowchart)[ \t]+(TB|TD|BT|RL|LR)\b|(state|sequence|class|er)Diagram\b)/,
  ],
  ['a PlantUML diagram', /^@start\w+/],
  ['GDF', /^nodedef>/i],
  ["UCINET's DL", /^dl[\s,]+(n\s*=|nr\s*=|n\s+\d+\s*\n\s*(format|labels|data))/i],
  ["Netdraw's VNA", /^\*(node|tie) data/i],
  ['LEDA', /^LEDA\.GRAPH/],
  ["Tulip's TLP", /^\(tlp\b/],
  ["SteinLib's STP", /^(33D32945|section\s+(graph|comment)\s*\n)/i],
  ['TSPLIB', /^(NODE_COORD|EDGE_WEIGHT|EDGE_DATA)_SECTION/m],
  ['RDF', /^(@prefix\s|(<[^<>\s]+>\s+){2}.*\.\s*$)/m],
  ['graph6', /^>>(graph|sparse|digraph)6<</],
  [
    'a query or a program',
    /^((CREATE|MERGE|MATCH)\s*\(|INSERT\s+INTO\s|CREATE\s+TABLE\s|(const|let|var)\s+\w+\s*=\s|import\s.*(\sfrom\s+['"]|\sas\s))/m,
  ],
  ['YAML', /^\S[^\n]*:[ \t]*\n[ \t]*- |^- \w+: |^\w+:[ \t]*\n[ \t]+\w+:/m],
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
    .filter((line) => !/^\s*(#|%(?!PDF-)|\/\/|$)/.test(line))
    .map((line) => line.slice(0, 1000))
    .join('\n')
    .trimStart();
  const [format] = SIGNATURES.find(([, signature]) => signature.test(content)) ?? [];
  if (format) return format;
  if (ending === 'xml') return 'graphml';
  const [foreign] = FOREIGN.find(([, signature]) => signature.test(content)) ?? [];
  if (foreign)
    throw new ParseError(
      1,
      `this looks like ${foreign}, which is not read: save the graph as CSV, JSON or GraphML`,
    );
  return undefined;
}
