import { requireArity } from '../core/arguments.js';
import type { Effort, Ranked, Ranking } from '../core/effort.js';
import { choose } from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Result, StopReason } from '../core/result.js';
import { rankByWalk } from '../jobs/rank.js';
import { requireCost, scoreOf } from '../jobs/score.js';
import type { Solutions } from './listing.js';
import { narrowed } from './narrowing.js';
import { readQuestion, type Verb, WALK_OPTION_NAMES, type WalkOptions } from './options.js';
import type { Problem } from './problem.js';
import { showingResult } from './showing-result.js';
import { refuseLongSearch, SingleRun } from './single-run.js';

export const RANKED: Verb = { name: 'ranked', optionNames: WALK_OPTION_NAMES, wants: 'solutions' };

function* rank<Solution>(tree: Tree<Solution>, effort: Effort): Ranking<Solution> {
  const chosen = yield* choose(tree.offers?.ranked?.(effort));
  yield* chosen?.open() ?? rankByWalk(tree, effort);
}

/** A ranking within its limits, and its result so far. */
export function startRanking<Solution>(
  run: SingleRun,
): [ranking: Ranking<Solution>, report: () => Result<bigint>] {
  const tree = run.tree as Tree<Solution>;
  requireCost(tree);
  const steps = rank(tree, run);
  const { assumption } = tree;
  let ended: Result<bigint> | undefined;
  function* limited(): Ranking<Solution> {
    let ending: StopReason | null | undefined;
    try {
      for (let isPaused = true; ; ) {
        const limit = run.solutions >= run.question.limit ? 'limit' : run.ending();
        // Solutions that are already ranked need no more nodes.
        ending = limit === 'maxNodes' && !isPaused ? undefined : limit;
        if (ending) return;
        const { done, value } = steps.next();
        ending = done ? null : undefined;
        // A solution is in its true place only if none outside the tree is better.
        if (
          (done || value) &&
          assumption?.coversAllBelow(value ? scoreOf(value.cost, tree.goal) : Infinity) === false
        )
          ending = 'range';
        if (ending !== undefined) return;
        isPaused = !value;
        if (value) run.solutions++;
        yield value;
      }
    } finally {
      ended = run.result(
        BigInt(run.solutions),
        ending ?? (run.solutions >= run.question.limit ? 'limit' : ending),
      );
    }
  }
  return [limited(), () => ended ?? run.result(BigInt(run.solutions), undefined)];
}

/**
 * Lists solutions with their costs, lazily, the most favorable first. Whatever it has yielded is in its true place, even
 * if a limit then stops it.
 *
 * @example
 * const routes = paths({ a: { b: 1, c: 4 }, b: { c: 1 } }, { from: 'a', to: 'c' });
 * [...ranked(routes, { limit: 2 })].map(({ cost }) => cost); // [2, 4]
 */
export function ranked<Solution>(
  problem: Problem<Solution>,
  options: WalkOptions = {},
): Solutions<Ranked<Solution>> {
  requireArity('ranked', 2, arguments);
  refuseLongSearch(RANKED, options);
  const [ranking, report] = startRanking<Solution>(
    new SingleRun(narrowed(problem, options), readQuestion(RANKED, options)),
  );
  function* items(): Generator<Ranked<Solution>, undefined> {
    for (const item of ranking) if (item) yield item;
  }
  return showingResult(items(), report);
}
