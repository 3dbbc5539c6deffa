import { type DepthLimit, depthError } from './errors.js';
import type { Guess } from './job.js';
import { childCount, type Space } from './protocol.js';
import type { Random } from './random.js';
import type { Steps } from './steps.js';

/** A wider node has only this many of its children tried, drawn at random. */
const MOST_TRIES = 64;

/**
 * Knuth's estimator (1975): descend at random, and let each node on the way stand for all the
 * siblings that could have been taken instead. `root` is what the root expanded to; the space is
 * back there afterward. `worth` says how many solutions a solved node stands for.
 */
export function* probe(
  space: Space<unknown>,
  root: number,
  random: Random,
  limit: DepthLimit,
  worth: () => number = () => 1,
): Steps<Guess> {
  const guess: Guess = { nodes: 0, solutions: 0 };
  let weight = 1;
  let depth = 0;
  for (let expanded = root; ; expanded = space.expand(false)) {
    if (expanded < 0) guess.solutions += weight * worth();
    const width = childCount(expanded);
    const tries = Math.min(width, MOST_TRIES);
    let accepted = 0;
    let chosen = 0;
    for (let tried = 0; tried < tries; tried++) {
      const index = tries === width ? tried : random(width);
      // Entering is slow in the spaces that can pause.
      if (space.allowPauses) yield;
      if (!space.enter(index)) continue;
      space.leave();
      if (random(++accepted) === 0) chosen = index;
    }
    if (accepted === 0) break;
    weight *= (accepted * width) / tries;
    guess.nodes += weight;
    // Trying the children may have taught the space that this one leads nowhere.
    if (!space.enter(chosen)) break;
    if (++depth > limit.levels) throw depthError(limit);
    yield;
  }
  for (; depth > 0; depth--) space.leave();
  return guess;
}
