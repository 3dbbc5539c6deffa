import { requireArity } from '../../core/arguments.js';
import { InputError, requireKnownKeys, show } from '../../core/errors.js';
import type { ToursDefinition } from '../../model/tours/definition.js';
import { isSolomon, readSolomon } from './solomon.js';
import { type ReadTours, readStops, type StopOptions } from './stop-table.js';
import { isTsplib, readTsplib } from './tsplib.js';

/** Options of `parseTours`. The first two take the place of the file's own. */
export interface ParseToursOptions extends StopOptions {
  readonly vehicles?: number;
  readonly capacity?: number;
}

function readJson(text: string): ToursDefinition {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not valid JSON: ${(error as Error).message}`);
  }
}

export function readTours(given: string, options: ParseToursOptions): ReadTours {
  if (typeof given !== 'string') throw new InputError(`parseTours takes a string, not ${show(given)}`);
  requireKnownKeys('parseTours', options, ['vehicles', 'capacity', 'speed', 'ignore']);
  const text = given.replace(/^\ufeff/, '');
  const read = /^\s*\{/.test(text)
    ? readJson
    : isTsplib(text)
      ? readTsplib
      : isSolomon(text)
        ? readSolomon
        : undefined;
  if (read && (options.speed !== undefined || options.ignore))
    throw new InputError('speed and ignore are for a table of stops, and this is not one');
  const { definition, places }: ReadTours = read ? { definition: read(text) } : readStops(text, options);
  const { vehicles = definition.vehicles, capacity = definition.capacity } = options;
  if (Array.isArray(definition.vehicles) && options.vehicles !== undefined)
    throw new InputError('this file lists its vehicles, so their number cannot be given');
  // A file that has a capacity and no number of vehicles asks for as many as it takes.
  const enough =
    capacity === undefined || read === readJson
      ? undefined
      : Math.max(1, ((definition.points ?? definition.distances)?.length ?? 0) - 1);
  const withOptions = {
    ...definition,
    ...((vehicles ?? enough) !== undefined && { vehicles: vehicles ?? enough }),
    ...(capacity !== undefined && { capacity }),
  };
  return { definition: withOptions, places };
}

/**
 * Reads a definition for `tours`: a file of TSPLIB or VRPLIB, of Solomon or of Li and Lim, the definition as JSON, or a table of stops.
 *
 * @example
 * best(tours(parseTours('name,x,y\ndepot,0,0\nmill,0,3\nfarm,4,3'))).cost; // 12
 */
export function parseTours(given: string, options: ParseToursOptions = {}): ToursDefinition {
  requireArity('parseTours', 2, arguments);
  return readTours(given, options).definition;
}
