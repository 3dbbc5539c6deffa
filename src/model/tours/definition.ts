// Reads a definition of tours into a fleet, whose numbers are all whole.
import { InputError, requireInteger, requireKnownKeys, show } from '../../core/errors.js';
import { type Fleet, type Metric, matrixMetric, type Vehicle } from '../../solver/program/fleet.js';
import { MAX_MAGNITUDE } from '../../solver/program/program.js';
import { MOST_DECIMALS, scaleFor } from '../../support/decimals.js';

export const MAX_PLACES = 10_000;
export const MAX_MATRIX_PLACES = 5000;

type Matrix = readonly ArrayLike<number>[];
type Window = readonly [earliest: number, latest: number] | readonly number[];
type ByPlace<Entry> = readonly (Entry | null | undefined)[];

/** One of the vehicles of `tours`. */
export interface VehicleDefinition {
  /** The default is the definition's own. */
  readonly capacity?: number;
  /** Places. It starts at 0 by default, and ends where it starts. */
  readonly start?: number;
  readonly end?: number;
  /** When it may leave, and when it must be back. */
  readonly shift?: Window;
  /** What it costs to use it at all. */
  readonly fixedCost?: number;
}

/** Places are numbered from 0, which is the depot. Numbers are taken to six decimal places. */
export interface ToursDefinition {
  /** A square matrix, which need not be symmetric. */
  readonly distances?: Matrix;
  /** In place of `distances`: `[x, y]` pairs, whose distances are rounded to `decimals` places, 0 by default. */
  readonly points?: Matrix;
  readonly decimals?: number;
  /** Travel times, if they are not the distances. */
  readonly durations?: Matrix;
  /** How many may be used, 1 by default, or a list of them. */
  readonly vehicles?: number | readonly VehicleDefinition[];
  readonly capacity?: number;
  /** What is brought to each place from the vehicle's start. */
  readonly demands?: ByPlace<number>;
  /** How long a vehicle stays at each place. */
  readonly service?: ByPlace<number>;
  /** When the service at each place may start. A vehicle may wait. A depot's is the working day. */
  readonly windows?: ByPlace<Window>;
  /** A place that has one may be left out at that cost. */
  readonly skipCosts?: ByPlace<number>;
  /** `[pickup, delivery]`: one vehicle visits both, in that order, and carries the pickup's demand in between. */
  readonly pairs?: readonly (readonly number[])[];
  /** What messages call the places. */
  readonly names?: readonly string[];
}

export interface ReadFleet {
  readonly fleet: Fleet;
  /** What the definition's costs and times, and its loads, have been multiplied by. */
  readonly scale: number;
  readonly loadScale: number;
  readonly notes: readonly string[];
  readonly names?: readonly string[];
  nameOf(place: number): string;
}

const KEYS =
  'distances points decimals durations vehicles capacity demands service windows skipCosts pairs names'.split(
    ' ',
  );

function requireNumber(name: () => string, given: unknown, least: number, mayBeInfinite = false): number {
  if (typeof given === 'number' && given >= least && (mayBeInfinite || Number.isFinite(given))) return given;
  throw new InputError(`${name()} must be a number${least === 0 ? ' of 0 or more' : ''}, not ${show(given)}`);
}

function requireList<Item>(name: string, given: readonly Item[], length?: number): readonly Item[] {
  if (!Array.isArray(given) && !ArrayBuffer.isView(given))
    throw new InputError(`${name} must be a list, not ${show(given)}`);
  if (length !== undefined && given.length !== length)
    throw new InputError(
      `${name} has ${given.length} entries, and there are ${length} places, the depot included`,
    );
  return given;
}

class DefinitionReader {
  readonly size: number;
  private readonly names: ToursDefinition['names'];

  constructor({ distances, points, names }: ToursDefinition) {
    if ((distances === undefined) === (points === undefined))
      throw new InputError('tours needs either distances or points');
    this.size = requireList(points ? 'points' : 'distances', (points ?? distances) as Matrix).length;
    requireInteger('the number of places', this.size, 1, points ? MAX_PLACES : MAX_MATRIX_PLACES);
    this.names = names && requireList('names', names, this.size);
  }

  nameOf(place: number): string {
    return this.names ? show(this.names[place]) : `place ${place}`;
  }

  /** The diagonal plays no part. */
  matrix(name: string, rows: Matrix): Float64Array {
    const { size } = this;
    requireInteger(`the number of places in ${name}`, size, 1, MAX_MATRIX_PLACES);
    const matrix = new Float64Array(size * size);
    for (const [from, row] of requireList(name, rows, size).entries()) {
      if (row?.length !== size || typeof row === 'string')
        throw new InputError(
          `${name} must be square, with ${size} numbers in each row, and the row of ${this.nameOf(from)} is ${row?.length === undefined ? show(row) : `${row.length} long`}`,
        );
      for (let to = 0; to < size; to++) {
        if (to === from) continue;
        const entry = row[to];
        matrix[from * size + to] =
          typeof entry === 'number' && entry >= 0 && entry < Infinity
            ? entry
            : requireNumber(
                () => `the entry of ${name} from ${this.nameOf(from)} to ${this.nameOf(to)}`,
                entry,
                0,
              );
      }
    }
    return matrix;
  }

  points(given: Matrix): Float64Array {
    return Float64Array.from(
      given.flatMap((point, place) => {
        if (point?.length !== 2)
          throw new InputError(`the point of ${this.nameOf(place)} must be [x, y], not ${show(point)}`);
        return [0, 1].map((axis) =>
          requireNumber(() => `a coordinate of ${this.nameOf(place)}`, point[axis], -Infinity),
        );
      }),
    );
  }

  numbers(name: string, given: ByPlace<number> | undefined, absent: number, least: number): number[] {
    return Array.from(requireList(name, given ?? new Array(this.size), this.size), (entry, place) =>
      requireNumber(
        () => `the entry of ${name} for ${this.nameOf(place)}`,
        entry ?? absent,
        least,
        absent === Infinity,
      ),
    );
  }

  place(name: string, given: unknown): number {
    return requireInteger(name, given, 0, this.size - 1);
  }
}

function readWindow(name: string, given: Window | null | undefined): number[] {
  if (given === undefined || given === null) return [0, Infinity];
  if (!Array.isArray(given) || given.length !== 2)
    throw new InputError(`${name} must be [earliest, latest], not ${show(given)}`);
  const earliest = requireNumber(() => `the start of ${name}`, given[0] ?? 0, 0);
  const latest = requireNumber(() => `the end of ${name}`, given[1] ?? Infinity, 0, true);
  if (latest < earliest) throw new InputError(`${name} ends at ${latest}, before it starts at ${earliest}`);
  return [earliest, latest];
}

function readVehicles(
  { vehicles = 1, capacity }: ToursDefinition,
  windows: readonly number[][],
  reader: DefinitionReader,
): Vehicle[] {
  const count = requireInteger(
    'the number of vehicles',
    Array.isArray(vehicles) ? vehicles.length : vehicles,
    1,
    MAX_PLACES,
  );
  return Array.from({ length: count }, (_, place) => {
    const own: VehicleDefinition = typeof vehicles === 'number' ? {} : vehicles[place];
    const name = `vehicle ${place}`;
    requireKnownKeys(name, own, ['capacity', 'start', 'end', 'shift', 'fixedCost']);
    const start = reader.place(`the start of ${name}`, own.start ?? 0);
    const end = reader.place(`the end of ${name}`, own.end ?? start);
    const [earliest, latest] = readWindow(`the shift of ${name}`, own.shift);
    return {
      start,
      end,
      capacity: requireNumber(
        () => (own.capacity === undefined ? 'capacity' : `the capacity of ${name}`),
        own.capacity ?? capacity ?? Infinity,
        0,
        true,
      ),
      earliest: Math.max(earliest, windows[start][0]),
      latest: Math.min(latest, windows[end][1]),
      fixedCost: requireNumber(() => `the fixed cost of ${name}`, own.fixedCost ?? 0, 0),
    };
  });
}

/** It also gives each delivery its pickup's demand. */
function readPairs(
  given: ToursDefinition['pairs'],
  demands: number[],
  depots: ReadonlySet<number>,
  reader: DefinitionReader,
): (number | null)[] {
  const partners = demands.map((): number | null => null);
  for (const pair of requireList('pairs', given ?? [])) {
    if (pair?.length !== 2) throw new InputError(`a pair must be [pickup, delivery], not ${show(pair)}`);
    const [pickup, delivery] = pair.map((place) => reader.place(`a place of the pair ${show(pair)}`, place));
    const misfit = [pickup, delivery].find(
      (place) => depots.has(place) || partners[place] !== null || pickup === delivery,
    );
    if (misfit !== undefined)
      throw new InputError(
        `${reader.nameOf(misfit)} ${depots.has(misfit) ? 'is a depot, and cannot be in a pair' : 'comes twice in pairs: list it twice as a place, once for each'}`,
      );
    if (demands[delivery] !== 0 && Math.abs(demands[delivery]) !== demands[pickup])
      throw new InputError(
        `${reader.nameOf(delivery)} has a demand of ${demands[delivery]}, and its pickup ${demands[pickup]}: a pair carries the pickup's demand`,
      );
    [partners[pickup], partners[delivery], demands[delivery]] = [delivery, ~pickup, demands[pickup]];
  }
  for (const [place, demand] of demands.entries())
    requireNumber(() => `the demand of ${reader.nameOf(place)}`, demand, 0);
  return partners;
}

const largestOf = (lists: readonly ArrayLike<number>[]): number => {
  let largest = 0;
  for (const list of lists)
    for (let place = 0; place < list.length; place++)
      if (list[place] < Infinity) largest = Math.max(largest, Math.abs(list[place]));
  return largest;
};

/** The scale that makes all these numbers whole, or else the finest that is allowed. */
function scaleOf(lists: readonly ArrayLike<number>[], least: number, reach: number): number {
  const scale = lists.reduce<number>(
    (most, list) => Math.max(most, scaleFor(list) ?? 10 ** MOST_DECIMALS),
    least,
  );
  if (scale * reach <= MAX_MAGNITUDE) return scale;
  throw new InputError(
    `the numbers of these tours could add up to ${reach.toPrecision(3)}, which is too much to be exact with ${Math.log10(scale)} decimal places: round them, or use larger units`,
  );
}

export function readFleet(definition: ToursDefinition): ReadFleet {
  requireKnownKeys('tours', definition, KEYS);
  const reader = new DefinitionReader(definition);
  const { size } = reader;
  if (definition.decimals !== undefined && !definition.points)
    throw new InputError('decimals is for points: distances are taken as they are');
  const precision = 10 ** requireInteger('decimals', definition.decimals ?? 0, 0, MOST_DECIMALS);
  const points = definition.points && reader.points(definition.points);
  const [distances, durations] = (['distances', 'durations'] as const).map(
    (name) => definition[name] && reader.matrix(name, definition[name]),
  );
  const windows = Array.from(
    requireList('windows', definition.windows ?? new Array(size), size),
    (window, place) => readWindow(`the window of ${reader.nameOf(place)}`, window),
  );
  const vehicles = readVehicles(definition, windows, reader);
  const depots = new Set(vehicles.flatMap(({ start, end }) => [start, end]));
  const demands = reader.numbers('demands', definition.demands, 0, -Infinity);
  const service = reader.numbers('service', definition.service, 0, 0);
  const skipCosts = reader.numbers('skipCosts', definition.skipCosts, Infinity, 0);
  const partners = readPairs(definition.pairs, demands, depots, reader);
  const notes = [...depots]
    .filter((depot) => demands[depot] > 0 || service[depot] > 0)
    .map((depot) => `${reader.nameOf(depot)} is a depot, so its demand and its service time play no part`);
  for (const depot of depots) [demands[depot], service[depot], skipCosts[depot]] = [0, 0, Infinity];
  // A pair can be left out only as a whole.
  for (const [place, partner] of partners.entries())
    if (partner !== null && skipCosts[partner < 0 ? ~partner : partner] === Infinity)
      skipCosts[place] = Infinity;

  const times = [...windows, ...vehicles.map(({ earliest, latest }) => [earliest, latest])].flat();
  const amounts = [
    distances ?? [],
    durations ?? [],
    service,
    skipCosts,
    vehicles.map(({ fixedCost }) => fixedCost),
  ];
  const longest = Math.max(largestOf(amounts), points ? 3 * largestOf([points]) : 0);
  const scale = scaleOf(
    [...amounts, times],
    precision,
    2 * (size + vehicles.length) * longest +
      largestOf([windows.map(([earliest]) => earliest), vehicles.map(({ earliest }) => earliest)]),
  );
  const loadScale = scaleOf(
    [demands, vehicles.map(({ capacity }) => capacity)],
    1,
    size * largestOf([demands]),
  );
  const scaled = (number: number): number => Math.round(number * scale);
  const metricOf = (matrix: Float64Array): Metric =>
    matrixMetric(size, scale === 1 ? matrix : matrix.map(scaled));
  const metric = distances
    ? metricOf(distances)
    : { size, matrix: undefined, points, precision, unit: scale / precision };
  const fleet: Fleet = {
    distances: metric,
    durations: durations ? metricOf(durations) : metric,
    isTimed: [...windows.map(([, latest]) => latest), ...vehicles.map(({ latest }) => latest)].some(
      Number.isFinite,
    ),
    vehicles: vehicles.map((own) => ({
      ...own,
      capacity: Math.round(own.capacity * loadScale),
      earliest: scaled(own.earliest),
      latest: scaled(own.latest),
      fixedCost: scaled(own.fixedCost),
    })),
    stops: [...demands.keys()].filter((place) => !depots.has(place)),
    demands: demands.map((demand) => Math.round(demand * loadScale)),
    service: service.map(scaled),
    earliest: windows.map(([earliest]) => scaled(earliest)),
    latest: windows.map(([, latest]) => scaled(latest)),
    skipCosts: skipCosts.map(scaled),
    partners,
  };
  return { fleet, scale, loadScale, notes, names: definition.names, nameOf: (place) => reader.nameOf(place) };
}
