// Turns the form's text into a problem. This runs in the worker.

import { InputError, requireInteger, show } from '../../core/errors.js';
import type { GraphFormat } from '../../formats/graphs/data.js';
import { parseGraphFor } from '../../formats/graphs/index.js';
import { type ParsedGraph, parseCover, parseSudoku } from '../../formats/index.js';
import { readTours } from '../../formats/tours/index.js';
import { readGraph } from '../../problems/graphs/read.js';
import {
  colorings,
  cycles,
  exactCover,
  paths,
  permutations,
  type QueensStrategy,
  queens,
  type Square,
  tours,
} from '../../problems/index.js';
import { readSquares } from '../../problems/queens/board.js';
import { readGrid } from '../../problems/sudoku/grid.js';
import { sudokuOn } from '../../problems/sudoku/index.js';
import type { ToursProblem } from '../../problems/tours/index.js';
import type { Problem } from '../../verbs/problem.js';
import type { Figure } from '../answers/answer.js';
import { mapOf } from '../answers/routes.js';
import { tablesOf } from '../answers/tables.js';
import { asControl } from './advice.js';
import { subjectFromCode } from './code.js';
import type { Ends, Setup, Subject } from './subject.js';

const MOST_QUEENS = 64;
const MOST_OFFERED = 2000;

export interface Purpose {
  /** If so, ends that the graph no longer has are replaced. */
  readonly isGraphNew: boolean;
  readonly isRecorded: boolean;
}

/** An error gets the name of its field. */
async function read<Value>(
  setup: Setup,
  field: string,
  parse: (text: string) => Value | Promise<Value>,
): Promise<Value> {
  try {
    return await parse(setup[field] ?? '');
  } catch (error) {
    throw Object.assign(error as Error, { field });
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

function graphOf(setup: Setup, weight?: false): Promise<ParsedGraph> {
  const options = {
    weight,
    format: (setup.format || undefined) as GraphFormat | undefined,
    header: setup.header ? setup.header === 'true' : undefined,
    columns: setup.columns ? setup.columns.split(',').map((name) => name.trim()) : undefined,
    separator: setup.separator || undefined,
    names: setup.names?.trim() || undefined,
  } as const;
  return read(setup, 'graph', (text) => parseGraphFor(asControl, text, options));
}

function endsIn(graph: ParsedGraph, setup: Setup, mayReplace: boolean): Ends {
  const vertices = readGraph(graph, {}, {}).vertices.names.map(String);
  const kept = (name: string): string | undefined =>
    !mayReplace || vertices.includes(name) ? name : undefined;
  const from = kept(setup.from.trim()) ?? vertices[0] ?? '';
  const to = setup.to.trim() && (kept(setup.to.trim()) ?? vertices.findLast((name) => name !== from) ?? '');
  return { vertices: vertices.slice(0, MOST_OFFERED), from, to };
}

const inRows = (rows: unknown[][]): string => rows.map((row) => row.join(' ')).join('\n');

/** For solutions that are best shown as their text. */
const inWords = (render: (solution: never) => string): Pick<Subject, 'render' | 'draw'> => ({
  render,
  draw: (solution: never) => [{ kind: 'text', text: render(solution) }],
});

function toursIn(text: string, setup: Setup): Subject {
  const [vehicles, capacity, speed] = [setup.vehicles, setup.capacity, setup.speed].map((given) =>
    given ? Number(given) : undefined,
  );
  const ignore = setup.ignore ? setup.ignore.split(',').map((name) => name.trim()) : undefined;
  const { definition, places } = readTours(text, { vehicles, capacity, speed, ignore });
  const problem = tours(definition) as ToursProblem;
  const { fleet, names } = problem.read;
  const render = (plan: number[][]): string =>
    plan
      .flatMap((stops, vehicle) =>
        stops.length === 0
          ? []
          : `vehicle ${vehicle}: ${stops.map((stop) => names?.[stop] ?? stop).join(' → ')}`,
      )
      .join('\n');
  const draw = (plan: number[][]): Figure[] => [
    mapOf(fleet, plan, names, places),
    { kind: 'text', text: render(plan) },
  ];
  return { problem, title: 'tours', render, draw };
}

const SUBJECTS: Readonly<Record<string, (setup: Setup, purpose: Purpose) => Promise<Subject>>> = {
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
      draw: (columns: number[]) =>
        tablesOf(columns.map((column) => columns.map((_, other) => (other === column ? '♛' : '')))),
    };
  },
  async paths(setup: Setup, purpose: Purpose): Promise<Subject> {
    const graph = await graphOf(setup);
    const ends = endsIn(graph, setup, purpose.isGraphNew);
    const { from, to } = ends;
    const render = (path: unknown[]): string => path.join(' → ');
    const make = (): Problem<unknown> =>
      paths(graph, { from, to: to || undefined, undirected: setup.edges === 'undirected' });
    return {
      problem: await read(setup, ends.vertices.includes(from) ? 'to' : 'from', make),
      title: `paths from ${from}${to ? ` to ${to}` : ''}`,
      ends,
      ...inWords(render),
    };
  },
  async cycles(setup: Setup): Promise<Subject> {
    return {
      problem: cycles(await graphOf(setup), { undirected: setup.edges === 'undirected' }),
      title: 'cycles',
      ...inWords((cycle: unknown[]) => [...cycle, cycle[0]].join(' → ')),
    };
  },
  async colorings(setup: Setup): Promise<Subject> {
    const colors = await read(setup, 'colors', wholeNumber('the number of colors', 0, 1000));
    return {
      problem: colorings(await graphOf(setup, false), { colors }),
      title: `colorings with ${colors}`,
      render: (coloring: Map<unknown, number>): string => inRows([...coloring]),
    };
  },
  tours: (setup) => read(setup, 'stops', (text) => toursIn(text, setup)),
  sudoku: (setup) =>
    read(setup, 'puzzle', (text) => {
      const [{ puzzle, boxHeight, symbols }, ...others] = parseSudoku(text, {
        size: setup.size ? Number(setup.size) : undefined,
      });
      if (others.length > 0) throw new InputError(`give one puzzle, not ${others.length + 1}`);
      const spelled = (rows: number[][]): string[][] =>
        rows.map((row) => row.map((value) => symbols[value - 1]));
      return {
        problem: sudokuOn(readGrid(puzzle, boxHeight, symbols)),
        title: 'sudoku',
        render: (rows: number[][]) => inRows(spelled(rows)),
        draw: (rows: number[][]) => tablesOf(spelled(rows)),
      };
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
      ...inWords((items: string[]) => items.join(' ')),
    })),
  code: (setup, purpose) => subjectFromCode(setup.code, purpose.isRecorded),
};

export async function subjectOf(setup: Setup, purpose: Purpose): Promise<Subject> {
  if (!Object.hasOwn(SUBJECTS, setup.problem)) throw new InputError('choose a problem from the list');
  return SUBJECTS[setup.problem](setup, purpose);
}
