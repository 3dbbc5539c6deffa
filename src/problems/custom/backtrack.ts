import { requireArity } from '../../core/arguments.js';
import { InputError, requireFunction, requireKnownKeys } from '../../core/errors.js';
import type { Goal, Space, Tree } from '../../core/protocol.js';
import { requireGoal } from '../../jobs/score.js';
import { type Identified, readIdentity } from '../../verbs/identity.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { withOffers } from './offers.js';
import type { Choosing, PlainSearch } from './replay.js';
import { ReplaySpace } from './replay-space.js';

/** Options of `backtrack`. */
export interface BacktrackOptions<Solution> extends Identified {
  /** The cost of what the function returned, for `best` and `ranked`. */
  cost?(solution: Solution): number;
  /** Whether `best` wants the lowest cost, which is the default, or the highest. */
  goal?: Goal;
}

const OPTION_NAMES = ['cost', 'goal', 'identity'];

/**
 * Describes a search as a plain function, with nothing to undo. Whatever the function returns is a solution. The engine
 * runs it again for each way to choose, so it must offer the same choices each time, and change nothing outside itself.
 *
 * @example
 * const pairs = backtrack(({ choose, check }) => {
 *   const a = choose([1, 2, 3]);
 *   const b = choose([1, 2, 3], (b) => b > a);
 *   check(a + b !== 4, 'the sum is 4');
 *   return [a, b];
 * });
 * [...pairs]; // [[1, 2], [2, 3]]
 */
export function backtrack<Solution>(
  search: (choosing: Choosing) => Solution,
  options: BacktrackOptions<NoInfer<Solution>> = {},
): Problem<Solution> {
  requireArity('backtrack', 2, arguments);
  return locatedBacktrack(undefined, search, options);
}

/** The same, with a way to tell which line of the function is running. */
export function locatedBacktrack<Solution>(
  currentLine: PlainSearch['currentLine'],
  search: (choosing: Choosing) => Solution,
  options: BacktrackOptions<Solution> = {},
): Problem<Solution> {
  requireFunction("backtrack's first argument", search);
  const kind = Reflect.get(search, Symbol.toStringTag);
  if (kind?.startsWith('Async'))
    throw new InputError(
      "backtrack's function cannot be async: the search does not wait for it, so load what it needs first",
    );
  if (kind === 'GeneratorFunction')
    throw new InputError("backtrack's function cannot be a generator: call choose, and return the solution");
  requireKnownKeys('backtrack', options, OPTION_NAMES);
  const { cost, goal } = options;
  requireFunction('cost', cost, true);
  requireGoal(goal);
  if (goal && !cost) throw new InputError('goal needs a cost');
  const definition = { search, cost, currentLine, goal: cost && (goal ?? 'minimize') };
  const tree: Tree<Solution> = {
    scheme: 'backtrack/1',
    goal: definition.goal,
    mayBeEndless: true,
    identity: readIdentity(options.identity),
    open: () => new ReplaySpace(definition) as Space<Solution>,
  };
  return problemFrom(withOffers(tree, true, true));
}
