import { InputError, requireInteger, requireKnownKeys, show } from '../core/errors.js';
import { EVERYTHING, type Point } from '../core/job.js';
import { MAX_SHARDS, type Position, type Shard } from '../core/position.js';
import { seededRandom, shuffle } from '../core/random.js';
import { digest } from '../verbs/fingerprint.js';
import type { Search } from '../verbs/search.js';

/** Pieces differ wildly in size, but so many even out. */
const PIECES_PER_SHARD = 256;
const MOST_PIECES = 65_536;
const LEAST_PIECES_PER_SHARD = 16;

export function readShard(given: Shard | string): Shard {
  if (typeof given === 'string') {
    const [, index, count] = /^(\d+)\/(\d+)$/.exec(given) ?? [];
    if (index === undefined) throw new InputError(`a shard is written I/N, such as 3/16, not ${show(given)}`);
    return readShard({ index: Number(index), count: Number(count) });
  }
  requireKnownKeys('shard', given, ['index', 'count']);
  const count = requireInteger('the number of shards', given.count, 1, MAX_SHARDS);
  return { index: requireInteger("the shard's index", given.index, 1, count), count };
}

/** Where one shard of a fresh search starts. Every shard cuts the work in the same places, and deals the pieces alike. */
export function shardPosition(search: Search<unknown>, shard: Shard): Position {
  const { index, count } = shard;
  const pieces =
    count === 1
      ? 1
      : Math.max(LEAST_PIECES_PER_SHARD * count, Math.min(PIECES_PER_SHARD * count, MOST_PIECES));
  const cuts = search.job.divide?.(pieces) ?? [];
  const starts: Point[] = [EVERYTHING.from, ...cuts];
  const random = seededRandom(count);
  const hand = [...Array(count).keys()];
  const tasks = starts.flatMap((from, piece) => {
    if (piece % count === 0) shuffle(hand, random);
    return hand[piece % count] === index - 1 ? [{ from, to: cuts[piece] ?? null }] : [];
  });
  return { ...search.position(tasks), shard, division: digest(cuts.join(' ')) };
}
