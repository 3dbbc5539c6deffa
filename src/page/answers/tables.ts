// Lays out a plain value as people would: a grid as a table, and an object as its parts.
import { labelOf } from '../../core/errors.js';
import { jsonReplacer } from '../../problems/custom/returns.js';
import { shorten } from '../text.js';
import type { Figure, Table } from './answer.js';

const MOST_CELLS = 10_000;
const MOST_PARTS = 12;
const MOST_TEXT_LENGTH = 20_000;

type Part = readonly [key: string, value: unknown];

const isList = (value: unknown): value is Iterable<unknown> =>
  Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value);
const isLeaf = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** Empty for a value that has no parts. */
export function partsOf(value: unknown): Part[] {
  if (isLeaf(value)) return [];
  if (value instanceof Map) return Array.from(value, ([key, each]) => [labelOf(key), each]);
  return isList(value)
    ? Array.from(value, (each, place) => [String(place), each])
    : Object.entries(value as object);
}

/** On one line, with spaces where it may be broken. */
export function inline(value: unknown): string {
  if (isLeaf(value)) return String(value);
  const text = String(JSON.stringify(value, jsonReplacer, 1)).replace(/\n */g, ' ');
  return shorten(text.replace(/([[{]) | ([\]}])/g, '$1$2'), MOST_TEXT_LENGTH);
}

const cellOf = (value: unknown): string =>
  value === true ? '●' : value === false ? '' : inline(value ?? '');

function tableOf(value: unknown): Table | undefined {
  const parts = partsOf(value);
  const rows = parts.map(([, row]) => partsOf(row));
  if (parts.length === 0 || rows.reduce((cells, row) => cells + row.length + 1, 0) > MOST_CELLS)
    return undefined;
  const isNamed = !isList(value);
  if (parts.every(([, each]) => isLeaf(each)))
    return isNamed
      ? { kind: 'table', rows: parts.map(([name, each]) => ({ name, cells: [inline(each)] })) }
      : undefined;
  const columns = [...new Set(rows.flatMap((row) => row.map(([key]) => key)))];
  const areLists = parts.every(([, row]) => isList(row));
  const areAlike = rows.every((row) => row.length === columns.length);
  const isFlat = rows.every((row) => row.every(([, cell]) => isLeaf(cell)));
  if (!(areLists || areAlike) || (isNamed && !isFlat)) return undefined;
  return {
    kind: 'table',
    columns: areLists ? undefined : columns,
    rows: rows.map((row, place) => {
      const cells = new Map(row);
      return {
        name: isNamed ? parts[place][0] : undefined,
        cells: columns.map((key) => cellOf(cells.get(key))),
      };
    }),
  };
}

export function tablesOf(value: unknown, title?: string): Figure[] {
  const table = tableOf(value);
  const parts = isList(value) ? [] : partsOf(value);
  if (table) return [{ ...table, title }];
  if (parts.length === 0 || parts.length > MOST_PARTS || title?.includes('.'))
    return [{ kind: 'text', text: inline(value), title }];
  return parts.flatMap(([key, part]) => tablesOf(part, title ? `${title}.${key}` : key));
}

function linesOf({ columns, rows }: Table): string {
  const isNamed = rows.some(({ name }) => name !== undefined);
  const lines = [...(columns ? [{ cells: columns, name: '' }] : []), ...rows].map(({ name = '', cells }) =>
    isNamed ? [name, ...cells] : cells,
  );
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  return lines
    .map((line) =>
      line
        .map((cell, column) => (cell || '·').padEnd(widths[column]))
        .join(' ')
        .trimEnd(),
    )
    .join('\n');
}

/** The same layout in plain text. */
export function asPlainText(value: unknown): string {
  return tablesOf(value)
    .map((figure) => {
      const text = figure.kind === 'table' ? linesOf(figure) : figure.kind === 'text' ? figure.text : '';
      return figure.title ? `${figure.title}:${text.includes('\n') ? '\n' : ' '}${text}` : text;
    })
    .join('\n');
}
