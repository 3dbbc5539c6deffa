import type { Random } from '../../../core/random.js';
import type { Parameters } from '../../parameters.js';
import { isLongTour, LongTour } from './long-tour.js';
import type { Improver, Routing } from './routing.js';
import { StringRemovals } from './string-removals.js';

/** Numbers that the moves read in the time of one unit of a trail's work. */
export const READS_PER_WORK = 12;

/** There must be a stop. */
export const improverFor = (routing: Routing, parameters: Parameters, random: Random): Improver =>
  new (isLongTour(routing) ? LongTour : StringRemovals)(routing, parameters, random);
