import { requireArity } from '../../core/arguments.js';
import { adviceOn, asOption, type Wording } from '../../core/doubt.js';
import { InputError, requireKnownKeys, show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import {
  GRAPH_FORMATS,
  type GraphFormat,
  type ParsedGraph,
  type ParseGraphOptions,
  type Reading,
} from './data.js';
import { endingOf, recognize } from './recognize.js';

interface Reader {
  read(text: string, options: ParseGraphOptions, format: GraphFormat | undefined): Reading | Promise<Reading>;
}

/** Each is loaded, with its library, only when needed. All other formats are tables. */
const READERS: Partial<Record<GraphFormat, () => Promise<Reader>>> = {
  json: () => import('./json/index.js'),
  dot: () => import('./dot.js'),
  graphml: () => import('./xml/graphml.js'),
  gexf: () => import('./xml/gexf.js'),
  dimacs: () => import('./dimacs.js'),
  mtx: () => import('./matrix-market.js'),
  gml: () => import('./gml.js'),
  pajek: () => import('./pajek.js'),
};

const EDGE_TABLES: readonly GraphFormat[] = ['edgelist', 'csv', 'tsv'];

/** The options that only some formats take. */
const FORMATS_OF_OPTIONS: Readonly<Record<string, readonly GraphFormat[]>> = {
  columns: EDGE_TABLES,
  header: [...EDGE_TABLES, 'matrix'],
  decimal: [...EDGE_TABLES, 'matrix'],
  separator: [...EDGE_TABLES, 'matrix', 'adjlist', 'sif'],
  names: ['json', 'graphml', 'gexf', 'gml', 'pajek', 'dot'],
};

/** `parseGraph` for the command and the page, whose notes give advice in their own terms. */
export async function parseGraphFor(
  wording: Wording,
  text: string,
  options: ParseGraphOptions,
): Promise<ParsedGraph> {
  requireKnownKeys('parseGraph', options, [
    'format',
    'filename',
    'weight',
    'unweighted',
    ...Object.keys(FORMATS_OF_OPTIONS),
  ]);
  if (options.unweighted && options.weight)
    throw new InputError('give either weight or unweighted, not both');
  const content = text.replace(/^\ufeff/, '');
  if (!/\S/.test(content)) throw new ParseError(1, 'the input is empty');
  const format = options.format ?? recognize(content, endingOf(options.filename));
  if (format !== undefined && !GRAPH_FORMATS.includes(format))
    throw new InputError(`format must be one of ${GRAPH_FORMATS.join(', ')}, not ${show(format)}`);
  for (const [option, formats] of Object.entries(FORMATS_OF_OPTIONS)) {
    if (Reflect.get(options, option) !== undefined && !formats.includes(format ?? 'edgelist'))
      throw new InputError(`${wording({ option })} does not apply to ${format ?? 'a table'}`);
  }
  const reader = await (READERS[format ?? 'edgelist']?.() ?? import('./tables/index.js'));
  const { graph, notes } = await reader.read(
    content,
    options.unweighted ? { ...options, weight: false } : options,
    format,
  );
  return {
    ...graph,
    ...(options.unweighted && { weight: false }),
    notes: notes.map((note) => note.text + adviceOn(note.doubt, wording)),
  };
}

/**
 * Reads a graph in any of the formats. A fault is an `InputError`, and a `ParseError` where it has a line.
 * If an option would settle it, the error's `doubt` says which. What the reader passed over is in the graph's `notes`.
 *
 * @example
 * const graph = await parseGraph('from,to\na,b\nb,c', { filename: 'roads.csv' });
 * [...paths(graph, { from: 'a', to: 'c' })]; // [['a', 'b', 'c']]
 */
export async function parseGraph(text: string, options: ParseGraphOptions = {}): Promise<ParsedGraph> {
  requireArity('parseGraph', 2, arguments);
  return parseGraphFor(asOption, text, options);
}
