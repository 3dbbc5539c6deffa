import { InputError, requireInteger, requireKnownKeys, show } from '../core/errors.js';
import { EVERYTHING, type Point } from '../core/job.js';
import { Ledger } from '../core/ledger.js';
import { MAX_SHARDS, type Shard } from '../core/position.js';
import { seededRandom, shuffle } from '../core/random.js';
import type { Steps } from '../core/steps.js';
import { digest } from '../verbs/hash.js';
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

/** Keeps only this shard's tasks. Every shard cuts the work in the same places, and deals out the pieces alike. */
export function* narrowToShard(search: Search<unknown>, shard: Shard): Steps<void> {
  yield* search.identify();
  const { index, count } = shard;
  const pieces =
    count === 1
      ? 1
      : Math.max(LEAST_PIECES_PER_SHARD * count, Math.min(PIECES_PER_SHARD * count, MOST_PIECES));
  const cuts = search.job.divide ? yield* search.job.divide(pieces) : [];
  const starts: Point[] = [EVERYTHING.from, ...cuts];
  const random = seededRandom(count);
  const owners = [...Array(count).keys()];
  const tasks = starts.flatMap((from, piece) => {
    if (piece % count === 0) shuffle(owners, random);
    return owners[piece % count] === index - 1 ? [{ from, to: cuts[piece] ?? null }] : [];
  });
  search.ledger = new Ledger(tasks, 0);
  search.division = digest(cuts.join(' '));
}
