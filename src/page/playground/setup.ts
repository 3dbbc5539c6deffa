// Turns the form's text into a problem. This runs in the worker.
import { reword } from '../../core/doubt.js';
import { InputError, requireInteger, show } from '../../core/errors.js';
import type { GraphFormat } from '../../formats/graphs/data.js';
import { parseGraphFor } from '../../formats/graphs/index.js';
import { type ParsedGraph, parseCover, parseSudoku } from '../../formats/index.js';
import {
  colorings,
  cycles,
  exactCover,
  paths,
  permutations,
  type QueensStrategy,
  queens,
  type Square,
  sudoku,
} from '../../problems/index.js';
import { readSquares } from '../../problems/queens/board.js';
import type { Problem } from '../../verbs/problem.js';
import { asControl } from './advice.js';

const MOST_QUEENS = 64;

/** The form's fields, by name. */
export type Setup = Readonly<Record<string, string>>;

export interface Subject {
  readonly problem: Problem<unknown>;
  readonly title: string;
  render(solution: unknown): string;
}

/** The first word of a fault's message names its field, as in the errors of `paths`. */
async function read<Value>(
  setup: Setup,
  field: string,
  parse: (text: string) => Value | Promise<Value>,
): Promise<Value> {
  try {
    return await parse(setup[field] ?? '');
  } catch (error) {
    const { message, doubt } = error as InputError;
    throw new InputError(`${field}: ${reword(message, doubt, asControl)}`);
  }
}

const wordsOf = (text: string): string[] => text.match(/[^\s,;]+/g) ?? [];
const wholeNumber =
  (name: string, least: number, most?: number) =>
  (text: string): number =>
    requireInteger(name, text.trim() === '' ? text : Number(text), least, most);

function parseSquares(name: string, text: string, n: number): Square[] {
  const pair = /(\d+)\s*,\s*(\d+)/g;
  const [stray] = text.replace(pair, ' ').match(/[^\s,;()[\]]+/) ?? [];
  if (stray) throw new InputError(`write squares as row,column, such as 0,3 2,1, and not ${show(stray)}`);
  const squares = [...text.matchAll(pair)].map(([, row, column]): Square => [Number(row), Number(column)]);
  return readSquares(name, squares, n);
}

function graphOf(setup: Setup): Promise<ParsedGraph> {
  const options = {
    weight: false,
    format: (setup.format || undefined) as GraphFormat | undefined,
    header: setup.header ? setup.header === 'true' : undefined,
    columns: setup.columns ? setup.columns.split(',').map((name) => name.trim()) : undefined,
    separator: setup.separator || undefined,
    names: setup.names?.trim() || undefined,
  } as const;
  return read(setup, 'graph', (text) => parseGraphFor(asControl, text, options));
}

const inRows = (rows: unknown[][]): string => rows.map((row) => row.join(' ')).join('\n');

const SUBJECTS: Readonly<Record<string, (setup: Setup) => Promise<Subject>>> = {
  async queens(setup: Setup): Promise<Subject> {
    const n = await read(setup, 'n', wholeNumber('n', 1, MOST_QUEENS));
    const [placed, blocked] = await Promise.all(
      ['placed', 'blocked'].map((name) => read(setup, name, (text) => parseSquares(name, text, n))),
    );
    const make = (strategy: string): Problem<number[]> =>
      queens(n, { placed, blocked, strategy: (strategy || undefined) as QueensStrategy });
    const rowOf = (column: number): string => `${'.'.repeat(column)}Q`.padEnd(n, '.');
    return {
      problem: await read(setup, 'strategy', make),
      title: `queens ${n}`,
      render: (columns: number[]): string => columns.map(rowOf).join('\n'),
    };
  },
  async paths(setup: Setup): Promise<Subject> {
    const [from, to] = [setup.from.trim(), setup.to.trim() || undefined];
    return {
      problem: paths(await graphOf(setup), { from, to, undirected: setup.edges === 'undirected' }),
      title: `paths from ${from}${to ? ` to ${to}` : ''}`,
      render: (path: unknown[]): string => path.join(' → '),
    };
  },
  async cycles(setup: Setup): Promise<Subject> {
    return {
      problem: cycles(await graphOf(setup), { undirected: setup.edges === 'undirected' }),
      title: 'cycles',
      render: (cycle: unknown[]): string => [...cycle, cycle[0]].join(' → '),
    };
  },
  async colorings(setup: Setup): Promise<Subject> {
    const colors = await read(setup, 'colors', wholeNumber('the number of colors', 0, 1000));
    return {
      problem: colorings(await graphOf(setup), { colors }),
      title: `colorings with ${colors}`,
      render: (coloring: Map<unknown, number>): string => inRows([...coloring]),
    };
  },
  sudoku: (setup) =>
    read(setup, 'puzzle', (text) => {
      const [{ puzzle, boxHeight }, ...others] = parseSudoku(text, {
        size: setup.size ? Number(setup.size) : undefined,
      });
      if (others.length > 0) throw new InputError(`give one puzzle, not ${others.length + 1}`);
      return { problem: sudoku(puzzle, { boxHeight }), title: 'sudoku', render: inRows };
    }),
  cover: (setup) =>
    read(setup, 'cover', (text) => ({
      problem: exactCover(parseCover(text)),
      title: 'exact cover',
      render: inRows,
    })),
  permutations: (setup) =>
    read(setup, 'items', (text) => ({
      problem: permutations(wordsOf(text)),
      title: 'permutations',
      render: (items: string[]): string => items.join(' '),
    })),
};

export async function subjectOf(setup: Setup): Promise<Subject> {
  if (!Object.hasOwn(SUBJECTS, setup.problem)) throw new InputError('problem: choose one from the list');
  return SUBJECTS[setup.problem](setup);
}
