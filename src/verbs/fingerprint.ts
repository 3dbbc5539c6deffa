import { SearchError } from '../core/errors.js';
import { childCount, type Space, type Tree } from '../core/protocol.js';
import type { Verb } from '../core/question.js';
import { mixText, type Random, seededRandom } from '../core/random.js';

const PROBES = 8;
const STEPS_PER_PROBE = 64;
const FIELDS_PER_OBJECT = 32;

export function digest(text: string): string {
  return [1, 2].map((lane) => (mixText(lane, text) >>> 0).toString(16).padStart(8, '0')).join('');
}

/** Notes what one random descent meets, and comes back to the root. */
function descend(
  space: Space<unknown>,
  root: number,
  random: Random,
  hasCost: boolean,
  seen: unknown[],
): void {
  let width = childCount(root);
  let depth = 0;
  for (let step = 0; step < STEPS_PER_PROBE && width > 0; step++) {
    const entered = space.enter(random(width));
    seen.push(entered);
    if (!entered) continue;
    const expanded = space.expand(false);
    seen.push(expanded, hasCost && expanded < 0 ? space.cost?.() : undefined);
    width = childCount(expanded);
    depth++;
  }
  seen.push(space.signature?.());
  for (; depth > 0; depth--) space.leave();
}

/** Hashes a few fixed random descents. Two trees that differ will very likely differ here. */
function sampleShape(tree: Tree<unknown>, verb: Verb): string {
  const random = seededRandom(0);
  const seen: unknown[] = verb === 'best' ? [tree.goal] : [];
  try {
    const space = tree.open();
    const root = space.expand(false);
    seen.push(root);
    for (let probe = 0; probe < PROBES; probe++) descend(space, root, random, verb === 'best', seen);
  } catch (error) {
    // The search itself may never come to the node where a callback fails.
    if (!(error instanceof SearchError)) throw error;
  }
  return digest(seen.join());
}

/** A user's object may be vast or cyclic, so only its first fields count, two levels down. */
function outline(value: unknown, levels = 2): unknown {
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Date) return value.getTime();
  const fields =
    levels === 0 ? [] : value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return fields.slice(0, FIELDS_PER_OBJECT).map((field: unknown) => outline(field, levels - 1));
}

export const digestOfNames = (names: readonly unknown[] = []): string =>
  digest(JSON.stringify(names.map((name) => outline(name))));

/** What a worker must find in the problem that it has rebuilt from the same recipe. */
export function shapeOf(tree: Tree<unknown>, verb: Verb): string {
  return digest(JSON.stringify([tree.recipe?.().identity, sampleShape(tree, verb)]));
}

/** Tells one search from another, to catch mix-ups. It is no defense against forgery. */
export function fingerprint(tree: Tree<unknown>, verb: Verb): string {
  const { identity, args, names } = tree.recipe?.() ?? {};
  return digest(JSON.stringify([verb, identity ?? args, digestOfNames(names), sampleShape(tree, verb)]));
}
