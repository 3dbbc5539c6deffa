import { InputError } from '../core/errors.js';
import type { Position, Shard } from '../core/position.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { BestOptions } from '../verbs/options.js';
import { Search } from '../verbs/search.js';
import type { AsyncOptions } from './options.js';
import { readShard, shardPosition } from './shards.js';

const nameOf = (shard: Shard | undefined): string =>
  shard ? `shard ${shard.index}/${shard.count}` : 'the whole search';

/** The ways that a search, or its shard, can begin. */
export class Start<Solution> {
  private readonly tree: Tree<Solution>;
  private readonly question: Question;
  private readonly options: BestOptions<Solution> & AsyncOptions;
  private readonly shard: Shard | undefined;

  constructor(tree: Tree<Solution>, question: Question, options: BestOptions<Solution> & AsyncOptions) {
    this.tree = tree;
    this.question = question;
    this.options = options;
    this.shard = options.shard === undefined ? undefined : readShard(options.shard);
  }

  afresh(): Search<Solution> {
    if (!this.shard) return this.open(undefined);
    // Limits can sway the choice of job, and all shards must make the same one.
    const whole = new Search(this.tree, { ...this.question, limit: Infinity, maxNodes: Infinity }, {});
    return this.open(shardPosition(whole, this.shard));
  }

  /** `source` names where a stored position lay, for the message if it does not fit. */
  from(position: Position, source?: string): Search<Solution> {
    try {
      const search = this.open(position);
      const [had, wanted] = [nameOf(search.shard), nameOf(this.shard)];
      if (had !== wanted && (source || this.shard))
        throw new InputError(`the position belongs to ${had}, not ${wanted}`);
      return search;
    } catch (error) {
      throw source && error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;
    }
  }

  private open(resume: Position | undefined): Search<Solution> {
    const search = new Search(this.tree, this.question, { ...this.options, resume });
    search.onNote = this.options.onNote;
    return search;
  }
}
