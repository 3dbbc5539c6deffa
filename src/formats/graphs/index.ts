import { InputError, requireKnownKeys, show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import { GRAPH_FORMATS, type GraphFormat, type ParsedGraph, type ParseGraphOptions } from './data.js';

type Reader = (text: string, options: ParseGraphOptions) => ParsedGraph | Promise<ParsedGraph>;

/** Each is loaded, with its library, only when needed. */
const READERS: Readonly<Record<GraphFormat, () => Promise<{ read: Reader }>>> = {
  edgelist: () => import('./edge-list.js'),
  csv: () => import('./csv.js'),
  tsv: () => import('./csv.js'),
  json: () => import('./json.js'),
  dot: () => import('./dot.js'),
  graphml: () => import('./graphml.js'),
  dimacs: () => import('./dimacs.js'),
};

const ENDINGS: Readonly<Record<string, GraphFormat>> = {
  csv: 'csv',
  tsv: 'tsv',
  json: 'json',
  dot: 'dot',
  gv: 'dot',
  graphml: 'graphml',
  xml: 'graphml',
  col: 'dimacs',
  clq: 'dimacs',
  gr: 'dimacs',
  dimacs: 'dimacs',
};

const OPTIONS_OF_FORMATS: Readonly<Record<string, readonly GraphFormat[]>> = {
  columns: ['edgelist', 'csv', 'tsv'],
  header: ['edgelist', 'csv', 'tsv'],
  decimal: ['edgelist', 'csv', 'tsv'],
  names: ['json', 'graphml'],
};

function recognize(text: string): GraphFormat {
  const start = text.slice(0, 1 << 16);
  const lines = start
    .replace(/\/\*[\s\S]*?(\*\/|$)/g, '')
    .split(/[\r\n]+/)
    .filter((line) => !/^\s*(#|%|\/\/|$)/.test(line));
  const content = lines.join('\n').trimStart();
  if (/^[{[]/.test(content)) return 'json';
  if (/^<(\?xml|!|graphml)/.test(content)) return 'graphml';
  if (/^(strict\s+)?(di)?graph\b\s*("[^"]*"|[^\s{]*)\s*\{/i.test(content)) return 'dot';
  if (/^p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+/im.test(content)) return 'dimacs';
  // A title may hold any punctuation, so only what most lines have counts.
  const mostly = (pattern: RegExp): boolean =>
    2 * lines.filter((line) => pattern.test(line)).length > lines.length;
  const hasOnlyDecimalCommas = mostly(/^\s*[^\s,;]+\s+[^\s,;]+\s+[+-]?\d+(,\d+)?\s*$/);
  return !hasOnlyDecimalCommas && mostly(/^("[^"]*"|[^"{])*[,;|]/) ? 'csv' : 'edgelist';
}

/** Reads a graph in any of the formats. A fault is an `InputError`, and a `ParseError` where it has a line. */
export async function parseGraph(text: string, options: ParseGraphOptions = {}): Promise<ParsedGraph> {
  requireKnownKeys('parseGraph', options, [
    'format',
    'filename',
    'weight',
    ...Object.keys(OPTIONS_OF_FORMATS),
  ]);
  const content = text.replace(/^\ufeff/, '');
  if (!/\S/.test(content)) throw new ParseError(1, 'the input is empty');
  const ending = /\.(\w+)$/.exec(options.filename ?? '')?.[1].toLowerCase() ?? '';
  const format = options.format ?? (Object.hasOwn(ENDINGS, ending) ? ENDINGS[ending] : recognize(content));
  if (!GRAPH_FORMATS.includes(format))
    throw new InputError(`format must be one of ${GRAPH_FORMATS.join(', ')}, not ${show(format)}`);
  for (const [name, formats] of Object.entries(OPTIONS_OF_FORMATS)) {
    if (Reflect.get(options, name) !== undefined && !formats.includes(format))
      throw new InputError(`--${name} does not apply to ${format}`);
  }
  return (await READERS[format]()).read(content, options);
}
