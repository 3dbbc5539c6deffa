// A table with a row for each place, and a header that names its columns. The first row is the depot.
import Papa from 'papaparse';
import { InputError, requireInteger, show } from '../../core/errors.js';
import { MAX_MATRIX_PLACES, type ToursDefinition } from '../../model/tours/definition.js';
import { ParseError } from '../parse-error.js';
import { NUMBER } from './numbers.js';
import { amountIn, isTime, refuseDoubtfulWindows, type TimeCell, timeOfDay, unitOf } from './times.js';

export interface ReadTours {
  readonly definition: ToursDefinition;
  /** Where to draw places on the globe, since the definition has only their distances. */
  readonly places?: number[][];
}

export interface StopOptions {
  /** For a table: the distance that a vehicle covers in an hour. Times are then in minutes. */
  readonly speed?: number;
  /** For a table: the columns of numbers that play no part. */
  readonly ignore?: readonly string[];
}

/** What a header may say, in lower case and with only its letters, before any unit in brackets. */
const COLUMNS = {
  name: /^(name|stop|place|city|town|customer|client|location|address|label|site)(name)?$/,
  id: /^(stop|customer)?(id|no|nr|number|)$/,
  x: /^(x|xcoord(inate)?|easting)$/,
  y: /^(y|ycoord(inate)?|northing)$/,
  latitude: /^lat(itude)?$/,
  longitude: /^(lon|lng|long|longitude)$/,
  demand: /^(demand|load|quantity|qty|weight)s?$/,
  service:
    /^(service(time|duration)?|visit(length|duration)|duration)(in)?(hours|hrs|h|minutes|mins?|seconds|secs?|s)?$/,
  earliest: /^(earliest|opens?|ready(time)?|from|(window|tw)start|earliest(time|arrival|start)|notbefore)$/,
  latest: /^(latest|closes?|due(date|time)?|to|until|(window|tw)end|latest(time|arrival|start)|notafter)$/,
  skipCost: /^skipcost$/,
};
type Column = keyof typeof COLUMNS;

const SEPARATORS = [';', '\t', ',', '|', ' '];
const EARTH_KILOMETERS = 6371.0088;
const DECIMALS = 3;
const TOTALS = /^((grand |sub)?totals?|sum):?$/i;
const TIMES: readonly Column[] = ['service', 'earliest', 'latest'];

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

const columnOf = (header: string): Column | undefined =>
  (Object.keys(COLUMNS) as Column[]).find((column) =>
    COLUMNS[column].test(header.toLowerCase().replace(/[([].*|[^a-z]/g, '')),
  );

function isHeader({ cells }: Row): boolean {
  const columns = cells.map(columnOf);
  return (
    (columns.includes('x') && columns.includes('y')) ||
    (columns.includes('latitude') && columns.includes('longitude'))
  );
}

/** The rows from the header on, by the first separator that shows a header. */
function rowsOf(given: string): Row[] {
  const text = given.replace(/\r\n?/g, '\n');
  for (const delimiter of SEPARATORS) {
    const { data, errors } = Papa.parse<string[]>(
      delimiter === ' ' ? text.replace(/^ +| +(?= )/gm, '') : text,
      { delimiter, newline: '\n' },
    );
    let line = 1;
    const rows = data.map((cells) => {
      const row = { line, cells: cells.map((cell) => cell.replace(/^\s+"([^"]*)"\s*$/, '$1').trim()) };
      line += cells.join().split('\n').length;
      return row;
    });
    const first = rows.slice(0, 30).findIndex(isHeader);
    if (first < 0) continue;
    if (errors.length > 0)
      throw new ParseError(rows[errors[0].row ?? 0].line, 'a quoted field is not closed properly');
    return rows.slice(first).filter(({ cells }) => cells.some((cell) => /[^-:`\s]/.test(cell)));
  }
  throw new ParseError(
    1,
    'this is not a file of TSPLIB, of Solomon or of Li and Lim, nor JSON, and a table of stops needs a header with x and y, or with latitude and longitude',
  );
}

/** A spreadsheet's last row of totals is no place. A stop may have such a name too, so its numbers must also add up. */
function withoutTotals(rows: readonly Row[]): readonly Row[] {
  const [above, last] = [rows.slice(0, -1), rows.at(-1)?.cells ?? []];
  if (!last.some((cell) => TOTALS.test(cell))) return rows;
  const amountOf = (cell = ''): number => Number(cell.replace(',', '.'));
  const isSum = (cell: string, column: number): boolean =>
    Math.abs(above.reduce((sum, { cells }) => sum + amountOf(cells[column]), 0) - amountOf(cell)) < 0.01;
  const columns = [...last.keys()].filter((column) => NUMBER.test(last[column].replace(',', '.')));
  return columns.length > 0 && columns.every((column) => isSum(last[column], column)) ? above : rows;
}

/** A comma is a decimal point, unless it could just as well part thousands. */
function numberIn(cell: string, line: number, column: Column, header: string): number {
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(cell) && column !== 'latitude' && column !== 'longitude')
    throw new ParseError(
      line,
      `${show(cell)} under ${show(header)} could have a decimal comma, or one for thousands: write it with a point, or without the comma`,
    );
  const text = cell.replace(',', '.').replace('−', '-');
  const wanted = TIMES.includes(column) ? 'a number, or a time such as 9:30 or 45 min,' : 'a number';
  if (!NUMBER.test(text))
    throw new ParseError(line, `expected ${wanted} under ${show(header)}, not ${show(cell)}`);
  const most = column === 'latitude' ? 90 : column === 'longitude' ? 180 : Infinity;
  if (Math.abs(+text) > most)
    throw new ParseError(line, `a ${column} lies between -${most} and ${most}, and this is ${cell}`);
  return +text;
}

function minutesIn(cell: TimeCell, column: Column): number {
  const [number, unit] = amountIn(cell.text) ?? [cell.text, unitOf(cell) ?? 1];
  return timeOfDay(cell.text) ?? unit * numberIn(number, cell.line, column, cell.header);
}

/** A number, a time, or a range of those. */
const isQuantity = (cell: string): boolean =>
  /\d/.test(cell) &&
  cell.split(/\s*(?:[-–]|\bto\b)\s*/).every((part) => /^[+\d.,: ]*$/.test(part) || isTime(part));

/** Along the globe, by the haversine formula. */
function kilometersBetween(
  [latitude, longitude]: readonly number[],
  [otherLatitude, otherLongitude]: readonly number[],
): number {
  const across =
    Math.cos(latitude) * Math.cos(otherLatitude) * Math.sin((longitude - otherLongitude) / 2) ** 2;
  return (
    2 *
    EARTH_KILOMETERS *
    Math.asin(Math.min(1, Math.sqrt(Math.sin((latitude - otherLatitude) / 2) ** 2 + across)))
  );
}

const matrixOf = (
  points: readonly number[][],
  measure: (from: number[], to: number[]) => number,
): number[][] =>
  points.map((from) => points.map((to) => Math.round(measure(from, to) * 10 ** DECIMALS) / 10 ** DECIMALS));

/** A flat map around the first place, with north at the top. The angles are in radians. */
function projected(points: readonly number[][]): number[][] {
  const [[homeLatitude, homeLongitude]] = points;
  const eastOf = (angle: number): number =>
    Math.atan2(Math.sin(angle), Math.cos(angle)) * Math.cos(homeLatitude);
  return points.map(([latitude, longitude]) => [eastOf(longitude - homeLongitude), latitude]);
}

export function readStops(text: string, { speed, ignore = [] }: StopOptions): ReadTours {
  const [header, ...below] = rowsOf(text);
  const rows = withoutTotals(below);
  if (speed !== undefined && !(speed > 0 && speed < Infinity))
    throw new InputError(`speed must be a number above 0, not ${show(speed)}`);
  if (rows.length === 0) throw new ParseError(header.line, 'the table has no places');
  const isIgnored = (cell: string): boolean =>
    ignore.some((name) => name.toLowerCase() === cell.toLowerCase());
  const columns = header.cells.map((cell) => (isIgnored(cell) ? undefined : columnOf(cell)));
  for (const { line, cells } of rows)
    if (cells.slice(columns.length).some(Boolean))
      throw new ParseError(
        line,
        'this row has more cells than the header: put quotes around a cell that holds the separator',
      );
  for (const [place, cell] of header.cells.entries()) {
    const column = columns[place];
    const isRepeated =
      column !== undefined && column !== 'name' && column !== 'id' && columns.indexOf(column) < place;
    const isUnread = !column && !isIgnored(cell) && rows.some(({ cells }) => isQuantity(cells[place] ?? ''));
    const doubt = { purpose: 'if it plays no part', settings: [{ option: 'ignore', value: [cell] }] };
    if (isRepeated)
      throw new ParseError(header.line, `${show(cell)} is a second column for the ${column}`, doubt);
    if (isUnread)
      throw new ParseError(
        header.line,
        `the numbers under ${show(cell)} would go unread: if they count, name their column demand, service, earliest, latest or skip cost`,
        doubt,
      );
  }
  const has = (column: Column): boolean => columns.includes(column);
  const cellsOf = (column: Column): string[] => rows.map(({ cells }) => cells[columns.indexOf(column)] ?? '');
  const placedIn = (column: Column): TimeCell[] =>
    cellsOf(column).map((text, place) => ({
      text,
      line: rows[place].line,
      header: header.cells[columns.indexOf(column)] ?? '',
    }));
  const numbersOf = (column: Column, mayBeEmpty = true): (number | null)[] =>
    placedIn(column).map((cell) => {
      if (cell.text === '' && mayBeEmpty) return null;
      return TIMES.includes(column)
        ? minutesIn(cell, column)
        : numberIn(cell.text, cell.line, column, cell.header);
    });
  const isOnGlobe = has('latitude') && has('longitude');
  const [firsts, seconds] = (isOnGlobe ? (['latitude', 'longitude'] as const) : (['x', 'y'] as const)).map(
    (column) => numbersOf(column, false) as number[],
  );
  const points = firsts.map((first, place) =>
    [first, seconds[place]].map((number) => (isOnGlobe ? (number * Math.PI) / 180 : number)),
  );
  if (isOnGlobe || speed) requireInteger('the number of places', points.length, 1, MAX_MATRIX_PLACES);
  const measure = isOnGlobe
    ? kilometersBetween
    : (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const hasWindows = has('earliest') || has('latest');
  const hasUnits = TIMES.flatMap(placedIn).some((cell) => isTime(cell.text) || unitOf(cell) !== undefined);
  if (hasWindows && !speed && (isOnGlobe || hasUnits))
    throw new ParseError(header.line, 'times need a speed, since the table has only distances', {
      purpose: `to give it in ${isOnGlobe ? 'kilometers' : 'its units'} an hour`,
      settings: [{ option: 'speed' }],
    });
  if (speed) refuseDoubtfulWindows([...placedIn('earliest'), ...placedIn('latest')]);
  const latest = numbersOf('latest');
  const windows = numbersOf('earliest').map((earliest, place) => [earliest ?? 0, latest[place] ?? Infinity]);
  const reversed = windows.findIndex(([start, end]) => end < start);
  if (reversed >= 0)
    throw new ParseError(
      rows[reversed].line,
      `this window ends before it starts${speed ? ': after midnight, go on counting, so that 6:00 of the next day is 30:00' : ''}`,
    );
  const naming = (['name', 'id'] as const).find((column) => has(column) && cellsOf(column).some(Boolean));
  const definition: ToursDefinition = {
    ...(isOnGlobe ? { distances: matrixOf(points, measure) } : { points, decimals: DECIMALS }),
    ...(speed && { durations: matrixOf(points, (from, to) => (60 * measure(from, to)) / speed) }),
    ...(naming && { names: cellsOf(naming).map((cell, place) => cell || String(place)) }),
    ...(has('demand') && { demands: numbersOf('demand') }),
    ...(has('service') && { service: numbersOf('service') }),
    ...(hasWindows && { windows }),
    ...(has('skipCost') && { skipCosts: numbersOf('skipCost') }),
  };
  return { definition, places: isOnGlobe ? projected(points) : undefined };
}
