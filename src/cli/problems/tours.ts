import type { Command } from 'commander';
import type { ParseToursOptions } from '../../formats/tours/index.js';
import type { ReadFleet } from '../../model/tours/definition.js';
import type { journeyOf as JourneyOf } from '../../problems/tours/check.js';
import { declareEncoding, type InputFlags, readInput } from '../input.js';
import type { ProblemCommand } from '../problem-command.js';
import type { Subject } from '../subject.js';
import { parseNumber, parseWhole } from '../units.js';

interface Flags extends InputFlags, ParseToursOptions {}

/** Minutes as a time of day. */
const clock = (minutes: number): string =>
  `${Math.floor(Math.round(minutes) / 60)}:${String(Math.round(minutes) % 60).padStart(2, '0')}`;

function drawing(
  { fleet, scale, loadScale }: ReadFleet,
  names: readonly string[] | undefined,
  hasClock: boolean,
  journeyOf: typeof JourneyOf,
): (plan: number[][]) => string {
  const nameOf = (place: number): string => names?.[place] ?? String(place);
  const timeOf = (time: number): string =>
    hasClock ? clock(time / scale) : String(Number((time / scale).toFixed(2)));
  const showsTimes = fleet.isTimed || hasClock;
  return (plan) => {
    const lines = plan.flatMap((stops, vehicle) => {
      const { visits, distance } = journeyOf(fleet, vehicle, stops);
      if (visits.length === 0) return [];
      const load = visits.reduce((most, visit) => Math.max(most, visit.load), 0);
      const way = visits.map(
        ({ place, time }) => `${nameOf(place)}${showsTimes ? ` (${timeOf(time)})` : ''}`,
      );
      return [
        `vehicle ${vehicle}, distance ${distance / scale}${load > 0 ? `, load ${load / loadScale}` : ''}: ${way.join(' -> ')}\n`,
      ];
    });
    const visited = new Set(plan.flat());
    const skipped = fleet.stops.filter((stop) => !visited.has(stop)).map(nameOf);
    return lines.join('') + (skipped.length > 0 ? `left out: ${skipped.join(', ')}\n` : '');
  };
}

export const toursCommand: ProblemCommand<Flags> = {
  name: 'tours',
  summary: 'the rounds of a salesman, or of a fleet with capacities and time windows',
  declare(command: Command): void {
    declareEncoding(command)
      .argument(
        '<file>',
        'a table of stops, JSON, or a file of TSPLIB, VRPLIB, Solomon or Li and Lim (- for standard input)',
      )
      .option(
        '--vehicles <n>',
        'how many may be used (default: 1, or as many as it takes if there is a capacity)',
        parseWhole,
      )
      .option('--capacity <load>', 'what each holds', parseNumber)
      .option(
        '--speed <distance>',
        'for a table: the distance covered in an hour, in kilometers on the globe',
        parseNumber,
      )
      .option('--ignore <columns>', 'for a table: the columns that play no part, between commas', (text) =>
        text.split(','),
      );
  },
  async load(
    [path]: string[],
    { encoding, vehicles, capacity, speed, ignore }: Flags,
  ): Promise<Subject<number[][]>> {
    const { parseTours } = await import('../../formats/tours/index.js');
    const { readFleet } = await import('../../model/tours/definition.js');
    const { toursOf } = await import('../../problems/tours/index.js');
    const { journeyOf } = await import('../../problems/tours/check.js');
    return readInput(path, { encoding }, (text) => {
      const definition = parseTours(text, { vehicles, capacity, speed, ignore });
      const read = readFleet(definition);
      return {
        problem: toursOf(read),
        render: drawing(read, definition.names, speed !== undefined, journeyOf),
        separator: '\n',
        proviso: definition.vehicles === undefined ? ' with one vehicle: --vehicles allows more' : undefined,
      };
    });
  },
};
