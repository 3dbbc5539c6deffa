// The dive of a user's definition: plain recursion, which keeps its path in its own frames. Only when it stops or fails
// does each frame write its part of the path down. It calls the definition itself, as DefinedSpace does: with those
// calls in functions that both share, its loop takes a third longer on short searches.
import type { Cutoff, Dive } from '../../core/protocol.js';
import type { AnyDefinition } from './definition.js';
import type * as returns from './returns.js';
import type { SlipWatch } from './slips.js';

/** The way to the current node. */
export interface Path {
  /** For each level down to the current one, its choices and the one that was made. */
  readonly offered: (readonly unknown[])[];
  readonly made: unknown[];
  /** The callback that made a dive fail, and the level of the choice that led to it. */
  failed: { callback: string; level: number } | undefined;
}

interface Parts {
  readonly definition: AnyDefinition;
  readonly state: unknown;
  readonly path: Path;
  readonly dive: Dive;
  readonly cutoff: Cutoff | undefined;
  readonly slips: SlipWatch;
  readonly checks: Pick<typeof returns, 'asVerdict' | 'asList' | 'asNumber'>;
}

/** Uses nothing from this module, so that it can be copied: see specialize.ts. V8 then treats all its parts as constants. */
export function makeDescent(parts: Parts): (level: number) => number {
  const { definition, state, path, dive, cutoff, slips, checks } = parts;
  const { allows, apply, isSolution, choices, undo, bound, cost, extend } = definition;
  const { offered, made } = path;
  const { widths, nexts } = dive;
  // Few enough for any call stack.
  const mostLevels = 64;
  const reach = { lastLevel: 0 };

  /** Searches some children of the node at `level`. Returns 0 if it is back there, or else the level where it stopped. */
  const descend = (level: number, list: readonly unknown[], first: number, end: number): number => {
    let choice: unknown;
    let callback = 'allows';
    try {
      for (let index = first; index < end; index++) {
        choice = list[index];
        if (allows !== undefined) {
          callback = 'allows';
          const verdict = allows(state, choice);
          if (verdict === false || (verdict !== true && !checks.asVerdict(verdict))) continue;
        }
        callback = 'apply';
        const returned: unknown = apply(state, choice);
        if (returned !== undefined && slips.watchesApply) slips.applied(state, returned);

        let floor = -Infinity;
        if (cutoff !== undefined && bound !== undefined && !Number.isNaN(cutoff.incumbent.score)) {
          callback = 'bound';
          floor = cutoff.sign * checks.asNumber(bound(state));
          if (floor >= cutoff.incumbent.score) {
            if (floor < cutoff.leastCut) cutoff.leastCut = floor;
            callback = 'undo';
            undo(state, choice);
            continue;
          }
        }
        dive.nodes++;

        callback = 'isSolution';
        const verdict = isSolution(state);
        let isSolved =
          verdict === true || (verdict !== false && Boolean(verdict) && checks.asVerdict(verdict));
        let below = list;
        let width = 0;
        if (!isSolved || extend) {
          callback = 'choices';
          const given = choices(state);
          below = Array.isArray(given) ? given : checks.asList(given);
          width = below.length;
        }
        if (isSolved && cutoff !== undefined) {
          callback = 'cost';
          const score = cutoff.sign * checks.asNumber(cost?.(state));
          isSolved = !(score >= cutoff.incumbent.score);
          if (!isSolved && score < cutoff.leastCut) cutoff.leastCut = score;
        }

        if (width > 0 || isSolved) {
          let stop = 0;
          if (isSolved && dive.passesLeft === 0) {
            dive.isOnSolution = true;
            stop = level + 1;
          } else {
            if (isSolved) dive.passesLeft--;
            if (level + 1 >= reach.lastLevel || width > dive.stepsLeft) stop = level + 1;
            else if (width > 0) {
              dive.stepsLeft -= width;
              stop = descend(level + 1, below, 0, width);
            }
          }
          if (stop > 0) {
            if (stop === level + 1) nexts[stop] = 0;
            nexts[level] = index + 1;
            widths[level + 1] = width;
            made[level] = choice;
            offered[level + 1] = below;
            if (cutoff !== undefined && level + 1 < cutoff.floors.length) cutoff.floors[level + 1] = floor;
            return stop;
          }
        }
        callback = 'undo';
        undo(state, choice);
      }
      return 0;
    } catch (error) {
      path.failed ??= { callback, level };
      made[level] = choice;
      throw error;
    }
  };

  // Works its way back up the path that was written down, and descends from each node that has children left.
  return (start) => {
    let level = start;
    for (; level > dive.floor; level--) {
      const first = nexts[level];
      if (first < widths[level]) {
        const end = widths[level] - first > dive.stepsLeft ? first + dive.stepsLeft : widths[level];
        dive.stepsLeft -= end - first;
        nexts[level] = end;
        reach.lastLevel = level + mostLevels < nexts.length ? level + mostLevels : nexts.length - 1;
        const stop = descend(level, offered[level], first, end);
        if (stop > 0) return stop;
        if (end < widths[level]) return level;
      }
      const before = slips.watchesUndo ? slips.beforeUndo() : undefined;
      try {
        undo(state, made[level - 1]);
      } catch (error) {
        path.failed = { callback: 'undo', level: level - 1 };
        throw error;
      }
      if (before !== undefined) slips.afterUndo(before);
    }
    return level;
  };
}
