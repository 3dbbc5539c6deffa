// Whether to sweep or to walk. The choice goes by nodes and not by the clock, so that all shards make the same one.
import { EVERYTHING, type JobOffer, type Task } from '../core/job.js';
import type { Question } from '../core/question.js';
import { seededRandom } from '../core/random.js';
import type { Lazy, Steps } from '../core/steps.js';
import type { Walk } from '../core/walk.js';
import { SweepJob } from './job.js';
import { memoryFor, type SweepPlan } from './plan.js';

/** A walk this short is over before a sweep is planned. */
const SHORT_WALK = 5000;
const MOST_TRIAL_NODES = 2_000_000;
/** Below this many states, sweep without probing. */
const SMALL_SWEEP = 200_000;
/** Probes can miss nearly all of a tree, so a sweep of a few seconds is safer than a walk that they say is shorter. */
const SAFE_SWEEP = 100_000_000;
/** The states of a layer that fit in the usual memory. Past that, splitting multiplies the time. */
const ROOMY_LAYER = 8_000_000;
const PROBES = 32;

/** What the choice needs to know of a problem. */
export interface Sweepable {
  readonly scheme: string;
  /** Undefined if the problem is too wide or too large to sweep. */
  readonly plan: Lazy<SweepPlan | undefined>;
  /** Planning takes as long as a walk of this many nodes. */
  readonly planningCost: number;
  /** The job that would count otherwise. */
  walk(question: Question): Walk<unknown> & { readonly saved?: number };
}

/** In states, each of which takes about as long as a node of a walk. */
function costOf({ steps }: SweepPlan): number {
  const excess = steps.reduce((most, { states }) => Math.max(most, states / ROOMY_LAYER), 1);
  return steps.reduce((sum, { states }) => sum + states, 0) * excess * excess * excess;
}

export function* suitsSweep(
  { plan: lazyPlan, planningCost, walk: walkFor }: Sweepable,
  question: Question,
): Steps<boolean> {
  if (question.maxNodes <= SHORT_WALK || question.maxDepth !== undefined) return false;
  const walk = walkFor({ ...question, seed: undefined, memoMegabytes: 64 });
  let task: Task | undefined = EVERYTHING;
  let [nodes, solutions] = [0, 0n];
  function* walkEndsWithin(most: number): Steps<boolean> {
    for (; task && nodes < most && solutions < question.limit; yield) {
      const outcome = walk.run(task, { ms: 2, nodes: most - nodes, solutions: Infinity });
      nodes += outcome.nodes;
      solutions += outcome.count;
      task = outcome.reached ? { from: outcome.reached, to: null } : undefined;
    }
    return !task || solutions >= question.limit;
  }
  if (yield* walkEndsWithin(SHORT_WALK + planningCost)) return false;
  const plan = yield* lazyPlan.inSteps();
  if (!plan) return false;
  const cost = costOf(plan);
  if (cost <= SMALL_SWEEP) return true;

  const prober = walkFor(question);
  let guess = 0;
  for (let probe = 0, random = seededRandom(0); probe < PROBES; probe++)
    guess += (yield* prober.guess(random)).nodes / PROBES;
  // Probes cannot see what a walk saves by its keys, or where a limit ends it.
  const isClear = guess > 100 * cost && !walk.saved && question.limit === Infinity;
  if (!isClear && (yield* walkEndsWithin(Math.min(Math.ceil(cost / 4), MOST_TRIAL_NODES)))) return false;
  return cost < Math.max(guess, SAFE_SWEEP);
}

export const offerSweep = (problem: Sweepable, question: Question): JobOffer<never> => ({
  scheme: problem.scheme,
  suits: () => suitsSweep(problem, question),
  open: () => new SweepJob(problem.scheme, problem.plan, { ...question, memoMegabytes: memoryFor(question) }),
});
