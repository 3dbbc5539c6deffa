import { InputError } from '../core/errors.js';
import type { Position, Shard } from '../core/position.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { type Steps, until } from '../core/steps.js';
import { identityError, isIdentified } from '../verbs/fingerprint.js';
import { narrowed } from '../verbs/narrowing.js';
import type { Options } from '../verbs/options.js';
import type { Search } from '../verbs/search.js';
import { jobFor, LEAST_CHOOSING_MS, openSearch, type SearchVerb } from '../verbs/search-verb.js';
import { type AsyncOptions, readAsyncQuestion } from './options.js';
import { narrowToShard, readShard } from './shards.js';

/** With these, the work outlives the problem's object. */
const STORED_OPTIONS = ['checkpoint', 'shard', 'queue'] as const;

const nameOf = (shard: Shard | undefined): string =>
  shard ? `shard ${shard.index}/${shard.count}` : 'the whole search';

/** The ways that a search, or its shard, can begin. */
export class Start<Kind extends Search<unknown>> {
  private readonly verb: SearchVerb<Kind>;
  private readonly tree: Tree<unknown>;
  private readonly question: Question;
  private readonly options: Options & AsyncOptions;
  private readonly shard: Shard | undefined;
  private readonly startedAt = performance.now();

  constructor(verb: SearchVerb<Kind>, given: Tree<unknown>, options: Options & AsyncOptions) {
    const tree = narrowed(given, options);
    this.verb = verb;
    this.tree = tree;
    this.question = readAsyncQuestion(verb, tree, options);
    this.options = options;
    this.shard = options.shard === undefined ? undefined : readShard(options.shard);
  }

  *afresh(): Steps<Kind> {
    const stored = STORED_OPTIONS.find((name) => this.options[name] !== undefined);
    if (stored && !isIdentified(this.tree)) throw identityError(this.tree, `use a ${stored}`);
    if (!this.shard) return yield* this.open(undefined);
    // Limits can sway the choice of job, and all shards must make the same one.
    const unlimited = { ...this.question, limit: Infinity, maxNodes: Infinity };
    const { scheme } = yield* jobFor(this.verb, this.tree, unlimited, {
      needsGpu: Boolean(this.options.gpu),
      isShared: true,
    });
    const search = yield* this.open(undefined, scheme);
    return yield* this.cutIfDue(Object.assign(search, { shard: this.shard, division: '' }));
  }

  /** `source` names where a stored position lay, for the message if it does not fit. */
  *from(position: Position, source?: string): Steps<Kind> {
    try {
      const search = yield* this.open(position);
      const [had, wanted] = [nameOf(search.shard), nameOf(this.shard)];
      if (had !== wanted && (source || this.shard))
        throw new InputError(`the position belongs to ${had}, not ${wanted}`);
      return yield* this.cutIfDue(search);
    } catch (error) {
      throw source && error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;
    }
  }

  private *open(resume: Position | undefined, scheme?: string): Steps<Kind> {
    const { verb, tree, question, options, startedAt } = this;
    const search = yield* openSearch(
      verb,
      tree,
      question,
      { ...options, resume },
      {
        scheme,
        needsGpu: Boolean(options.gpu),
        isShared: Number(options.threads) > 1 || options.background || options.queue !== undefined,
      },
      startedAt,
    );
    search.onNote = options.onNote;
    return search;
  }

  /** If this is cut short, the search ends for the same reason before it does any work. */
  private *cutIfDue(search: Kind): Steps<Kind> {
    const shouldStop = (): boolean =>
      search.elapsedMs() > LEAST_CHOOSING_MS && (search.signal?.aborted || search.msLeft() <= 0);
    if (search.shard && search.division === '') yield* until(shouldStop, narrowToShard(search, search.shard));
    return search;
  }
}
