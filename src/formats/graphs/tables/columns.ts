// Works out what the columns of a table of edges hold. Where the table does not say, it asks.
import { InputError, show } from '../../../core/errors.js';
import {
  chooseWeight,
  holdsNumber,
  isIdentifier,
  isWeightName,
} from '../../../problems/graphs/weight-names.js';
import { ParseError } from '../../parse-error.js';
import { doubtOver, formatDoubt, type ParseGraphOptions } from '../data.js';
import { saysUndirected } from '../direction.js';
import { type Ends, endsNamedBy, endsPairedBy } from '../end-names.js';
import { columnNamed, findNamedRow, isHeader, withoutTitles } from './header.js';
import { type Context, filled, mostly, type Row, SAMPLED } from './table.js';

export interface Columns {
  readonly header: Row | undefined;
  readonly data: readonly Row[];
  readonly ends: Ends;
  /** Whether the header or the user has said that these are the ends. */
  readonly areNamed: boolean;
  /** The column that says whether each edge is directed, as Gephi's `Type` does. */
  readonly direction: number | undefined;
  /** The other columns that hold anything. */
  readonly spare: readonly number[];
}

const isPosition = (column: string | number): boolean => /^[1-9]\d*$/.test(String(column));

/** With no names to go by, the ends are the first two columns, if the only other one holds weights. */
function requireEvidentEnds({ header, data, ends: [from, to], spare }: Columns): void {
  const thirds = data.flatMap(({ cells }) => cells[spare[0]] || []);
  const startsWithIds =
    header && isIdentifier(header.cells[from] ?? '') && !isWeightName(header.cells[spare[0]] ?? '');
  if (spare.length === 1 && mostly(thirds, holdsNumber) && !startsWithIds) return;
  const pairs = [
    [from, to],
    ...(spare.length === 1
      ? [
          [from, spare[0]],
          [to, spare[0]],
        ]
      : []),
  ];
  const { purpose, settings } = doubtOver(
    'columns',
    pairs.map((pair) => pair.map((column) => column + 1)),
  );
  const others = header
    ? []
    : formatDoubt(
        '',
        'adjlist',
        data.length === spare.length + 2 && mostly(thirds, holdsNumber) ? 'matrix' : 'sif',
      ).settings;
  throw new ParseError(
    (header ?? data.find(({ cells }) => cells.length > spare[spare.length - 1]) ?? data[0]).line,
    `it is not clear which two of these ${spare.length + 2} columns hold an edge's ends, unless a name needs quotes`,
    {
      purpose: header ? purpose : `${purpose}, or what else the rows are`,
      settings: [...settings, ...others],
    },
  );
}

export function findColumns(given: readonly Row[], { options, isEdgeList }: Context): Columns {
  const { columns } = options;
  if (columns && (columns.length !== 2 || String(columns[0]) === String(columns[1])))
    throw new InputError(
      `an edge's ends are two different columns, such as origin,destination or 1,2, not ${show(columns.join())}`,
    );
  const names = columns?.every(isPosition) ? undefined : columns?.map(String);
  if (names && options.header === false)
    throw new InputError('a table with no header has no names for its columns: give their numbers');

  const named = options.header === false ? undefined : findNamedRow(given, names);
  const rows = named ? given.slice(given.indexOf(named)) : withoutTitles(given);
  const first = rows.find((row) => filled(row) > 1);
  if (!first)
    throw new ParseError(given[0]?.line ?? 1, 'there are no edges here: each needs a row with its two ends');
  const { line, cells } = first;
  if (names && !named)
    throw new ParseError(
      line,
      `no row has the columns ${names.map(show).join(' and ')}; this one has ${cells.map(show).join(', ')}`,
    );

  const isUsed: boolean[] = [];
  for (const row of rows)
    for (let column = 0; column < row.cells.length; column++) isUsed[column] ||= row.cells[column] !== '';
  const used = [...isUsed.keys()].filter((column) => isUsed[column]);
  const asked = columns?.map((column) => (names ? columnNamed(first, String(column)) : Number(column) - 1)) as
    | Ends
    | undefined;
  const pairs = named ? endsNamedBy(cells) : rows.length > 1 ? endsPairedBy(cells, rows[1].cells) : [];
  const firstTwo = used.slice(0, 2) as Ends;
  const verdict =
    options.header ??
    (names !== undefined ||
      (first === rows[0] && isHeader(rows, asked ?? pairs[0] ?? firstTwo, pairs.length > 0)));
  if (verdict !== false && !asked && pairs.length > 1)
    throw new ParseError(
      line,
      "several pairs of these columns could hold an edge's ends",
      doubtOver(
        'columns',
        pairs.slice(0, 3).map((pair) => pair.map((column) => cells[column])),
      ),
    );

  const header = verdict ? first : undefined;
  const data = header ? rows.slice(rows.indexOf(header) + 1) : rows;
  const ends = asked ?? (header && pairs[0]) ?? firstTwo;
  const others = used.filter((column) => !ends.includes(column) && (!header || column < cells.length));
  const direction = others.find((column) =>
    mostly(
      data.slice(0, SAMPLED).flatMap((row) => row.cells[column] || []),
      (word) => saysUndirected(header?.cells[column] ?? '', word) !== undefined,
    ),
  );
  const areNamed = asked !== undefined || (pairs.length > 0 && verdict !== false);
  const found = {
    header,
    data,
    ends,
    areNamed,
    direction,
    spare: others.filter((column) => column !== direction),
  };
  if (!areNamed && found.spare.length > 0) requireEvidentEnds(found);
  if (verdict === undefined && (named || !isEdgeList))
    throw new ParseError(
      line,
      `${cells.map(show).join(', ')} could be a header or an edge`,
      doubtOver('header', [true, false]),
    );
  return found;
}

/** The column of the weights or, if numbers go unread, the names or numbers of their columns. */
export function findWeights(
  { header, data, spare }: Columns,
  asked: ParseGraphOptions['weight'],
): number | string[] | undefined {
  if (asked === false) return undefined;
  if (asked !== undefined) {
    if (header && columnNamed(header, asked) >= 0) return columnNamed(header, asked);
    if (isPosition(asked)) return Number(asked) - 1;
    const known = header
      ? `the columns are ${header.cells.map(show).join(', ')}`
      : 'there is no header, so give its number';
    throw new ParseError((header ?? data[0]).line, `no column is named ${show(asked)}; ${known}`);
  }
  const numeric = spare.filter(
    (column) =>
      /^weight$/i.test(header?.cells[column] ?? '') || data.some(({ cells }) => holdsNumber(cells[column])),
  );
  if (!header)
    return numeric.length === 0
      ? undefined
      : spare.length === 1
        ? spare[0]
        : numeric.map((column) => String(column + 1));
  const { name, unread } = chooseWeight(numeric.map((column) => header.cells[column]));
  return unread ?? numeric.find((column) => header.cells[column] === name);
}
