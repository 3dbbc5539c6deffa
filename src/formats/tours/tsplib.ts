// TSPLIB (Reinelt, 1991), and VRPLIB, which extends it. A keyword or a section that would change the problem is never passed over.
import { requireInteger, show } from '../../core/errors.js';
import { MAX_MATRIX_PLACES, MAX_PLACES, type ToursDefinition } from '../../model/tours/definition.js';
import { MOST_DECIMALS } from '../../support/decimals.js';
import { type Line, linesOf } from '../lines.js';
import { ParseError } from '../parse-error.js';
import { numbersOn, wordsOf } from './numbers.js';

const KEYWORDS =
  'NAME COMMENT TYPE DIMENSION CAPACITY VEHICLES SERVICE_TIME EDGE_WEIGHT_TYPE EDGE_WEIGHT_FORMAT NODE_COORD_TYPE DISPLAY_DATA_TYPE'.split(
    ' ',
  );
const SECTIONS = 'NODE_COORD EDGE_WEIGHT DISPLAY_DATA DEMAND DEPOT TIME_WINDOW SERVICE_TIME'
  .split(' ')
  .map((name) => `${name}_SECTION`);
const TYPES = ['TSP', 'ATSP', 'CVRP', 'ACVRP', 'VRPTW', 'CVRPTW'];

type Point = readonly number[];

/** Degrees and minutes, with the value of pi that the published optima rest on. */
const radians = (angle: number): number =>
  // biome-ignore lint/suspicious/noApproximativeNumericConstant: TSPLIB defines its distances with this value.
  (3.141_592 * (Math.trunc(angle) + (5 * (angle - Math.trunc(angle))) / 3)) / 180;
const offsets = (a: Point, b: Point): number[] => a.map((own, axis) => Math.abs(own - b[axis]));

const METRICS: Record<string, (a: Point, b: Point) => number> = {
  EUC_3D: (a, b) => Math.round(Math.hypot(...offsets(a, b))),
  CEIL_2D: (a, b) => Math.ceil(Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)),
  MAN_2D: (a, b) => Math.round(offsets(a, b).reduce((x, y) => x + y)),
  MAX_2D: (a, b) => Math.max(...offsets(a, b).map(Math.round)),
  ATT: (a, b) => Math.ceil(Math.sqrt(((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) / 10)),
  GEO(a, b) {
    const [across, along, total] = [
      radians(a[1]) - radians(b[1]),
      radians(a[0]) - radians(b[0]),
      radians(a[0]) + radians(b[0]),
    ].map(Math.cos);
    return Math.trunc(
      6378.388 * Math.acos(Math.min(1, ((1 + across) * along - (1 - across) * total) / 2)) + 1,
    );
  },
};

export const isTsplib = (text: string): boolean => /^\s*(NODE_COORD|EDGE_WEIGHT)_SECTION/im.test(text);

/** Each keyword's line with only its value, and each section's own line and then those of its data. */
function partsOf(text: string): Map<string, Line[]> {
  const parts = new Map<string, Line[]>();
  let section: Line[] | undefined;
  for (const line of linesOf(text)) {
    const [, word, value] = /^\s*([a-z_]+)\s*:?\s*(.*?)\s*$/i.exec(line.text) ?? [];
    const name = word?.toUpperCase();
    if (name === 'EOF') break;
    if (name === undefined) {
      if (!section && wordsOf(line).length > 0)
        throw new ParseError(line.number, 'these numbers belong to no section');
      if (wordsOf(line).length > 0) section?.push(line);
      continue;
    }
    if (!KEYWORDS.includes(name) && !SECTIONS.includes(name))
      throw new ParseError(line.number, `${show(word)} is not a keyword or a section that can be read`);
    if (parts.has(name) && name !== 'COMMENT') throw new ParseError(line.number, `${name} comes twice`);
    parts.set(name, [{ number: line.number, text: value }]);
    section = SECTIONS.includes(name) ? parts.get(name) : undefined;
  }
  return parts;
}

function explicitMatrix(lines: readonly Line[], format: string, size: number): number[][] {
  const [, side, diagonal, order] = /^(UPPER|LOWER)(_DIAG)?_(ROW|COL)$/.exec(format) ?? [];
  if (!side && format !== 'FULL_MATRIX')
    throw new ParseError(lines[0].number, `the EDGE_WEIGHT_FORMAT ${show(format)} is not known`);
  const numbers = lines.flatMap((line) => numbersOn(line));
  const wanted = side ? (size * (diagonal ? size + 1 : size - 1)) / 2 : size * size;
  if (numbers.length !== wanted)
    throw new ParseError(
      lines[0].number,
      `a ${format} of ${size} nodes has ${wanted} numbers, and this has ${numbers.length}`,
    );
  const matrix = Array.from({ length: size }, () => new Array<number>(size).fill(0));
  const isLower = (side === 'LOWER') === (order === 'ROW');
  for (let from = 0, place = 0; from < size; from++) {
    for (let to = 0; to < size; to++) {
      if (side && (to === from ? !diagonal : to < from !== isLower)) continue;
      matrix[from][to] = numbers[place++];
      if (side) matrix[to][from] = matrix[from][to];
    }
  }
  return matrix;
}

export function readTsplib(text: string): ToursDefinition {
  const parts = partsOf(text);
  const lineOf = (name: string): number => parts.get(name)?.[0].number ?? 1;
  const wordOf = (name: string): string => parts.get(name)?.[0].text.split(/\s/)[0].toUpperCase() ?? '';
  const numberOf = (name: string): number | undefined =>
    parts.get(name)?.map((line) => numbersOn(line, 1)[0])[0];
  const required = (name: string): Line[] => {
    if (!parts.has(name)) throw new ParseError(1, `this file needs ${name}`);
    return parts.get(name) as Line[];
  };
  for (const name of ['DIMENSION', 'EDGE_WEIGHT_TYPE']) required(name);
  const [type, metric] = [wordOf('TYPE') || 'TSP', wordOf('EDGE_WEIGHT_TYPE')];
  if (!TYPES.includes(type))
    throw new ParseError(lineOf('TYPE'), `the TYPE must be one of ${TYPES.join(', ')}, not ${show(type)}`);
  const size = requireInteger(
    'DIMENSION',
    numberOf('DIMENSION'),
    1,
    metric === 'EUC_2D' ? MAX_PLACES : MAX_MATRIX_PLACES,
  );
  const nodeOn = ({ number }: Line, node: number): number => {
    if (!Number.isInteger(node) || node < 1 || node > size)
      throw new ParseError(number, `the nodes are numbered from 1 to ${size}, and this is ${node}`);
    return node - 1;
  };
  const depots = (parts.get('DEPOT_SECTION') ?? []).flatMap((line) =>
    numbersOn(line)
      .filter((node) => node !== -1)
      .map((node) => nodeOn(line, node)),
  );
  if (depots.length > 1)
    throw new ParseError(
      lineOf('DEPOT_SECTION'),
      'this format does not say which vehicle belongs to which depot: give the definition as JSON',
    );
  const nodes = [...new Set([...depots, ...Array(size).keys()])];
  function rowsOf(name: string, width: number): number[][] {
    const rows = new Map<number, number[]>();
    for (const line of required(name).slice(1)) {
      const [node, ...row] = numbersOn(line, width + 1);
      if (rows.size === rows.set(nodeOn(line, node), row).size)
        throw new ParseError(line.number, `node ${node} comes twice`);
    }
    if (rows.size < size)
      throw new ParseError(lineOf(name), `${name} has ${rows.size} nodes, and the DIMENSION is ${size}`);
    return nodes.map((node) => rows.get(node) as number[]);
  }
  function metricOf(): ToursDefinition {
    // Results on problems with time windows are published for distances that are not rounded.
    if (metric === 'EUC_2D')
      return {
        points: rowsOf('NODE_COORD_SECTION', 2),
        ...(parts.has('TIME_WINDOW_SECTION') && { decimals: MOST_DECIMALS }),
      };
    if (metric === 'EXPLICIT') {
      const matrix = explicitMatrix(required('EDGE_WEIGHT_SECTION'), wordOf('EDGE_WEIGHT_FORMAT'), size);
      return { distances: nodes.map((from) => nodes.map((to) => matrix[from][to])) };
    }
    if (!Object.hasOwn(METRICS, metric))
      throw new ParseError(lineOf('EDGE_WEIGHT_TYPE'), `the EDGE_WEIGHT_TYPE ${show(metric)} is not known`);
    const points = rowsOf('NODE_COORD_SECTION', metric === 'EUC_3D' ? 3 : 2);
    return {
      distances: points.map((from) => points.map((to) => (from === to ? 0 : METRICS[metric](from, to)))),
    };
  }
  if (type.includes('VRP')) required('CAPACITY');
  const [capacity, vehicles, stay] = ['CAPACITY', 'VEHICLES', 'SERVICE_TIME'].map(numberOf);
  return {
    ...metricOf(),
    names: nodes.map((node) => String(node + 1)),
    ...(vehicles !== undefined && { vehicles }),
    ...(capacity !== undefined && { capacity }),
    ...((capacity !== undefined || parts.has('DEMAND_SECTION')) && {
      demands: rowsOf('DEMAND_SECTION', 1).flat(),
    }),
    ...(parts.has('TIME_WINDOW_SECTION') && { windows: rowsOf('TIME_WINDOW_SECTION', 2) }),
    ...(stay !== undefined && { service: nodes.map((_, place) => (place === 0 ? 0 : stay)) }),
    ...(parts.has('SERVICE_TIME_SECTION') && { service: rowsOf('SERVICE_TIME_SECTION', 1).flat() }),
  };
}
