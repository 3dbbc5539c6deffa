// A fingerprint tells one search from another, to catch mix-ups. It is no defense against forgery.
//
// It is written `sampled:data:identity`, and any part may be missing. The data part hashes the problem's plain data. The
// identity stands for what a user's functions depend on. Without one, it is a mark that only the same object has. The sampled
// part is for such functions too. It hashes a few random descents of the tree, which catches some changes that an identity
// has left out.
import { InputError, SearchError } from '../core/errors.js';
import {
  childCount,
  opening,
  type ProblemData,
  type Recipe,
  type Space,
  type Tree,
} from '../core/protocol.js';
import { type Random, seededRandom } from '../core/random.js';
import type { Steps } from '../core/steps.js';
import { addData, addJson, digest, Hash, outlines } from './hash.js';

const PROBES = 8;
const STEPS_PER_PROBE = 64;
const MARK = '@';

const marks = new WeakMap<object, string>();

export const holdsFunctions = (tree: Tree<unknown>): boolean => tree.holdsFunctions ?? !tree.recipe;

export const dataOf = (tree: Tree<unknown>): ProblemData => tree.data?.() ?? tree.recipe?.() ?? { args: [] };

/** Notes what one random descent meets, and comes back to the root. */
function* descend(
  space: Space<unknown>,
  root: number,
  random: Random,
  hasCost: boolean,
  seen: unknown[],
): Steps<void> {
  let width = childCount(root);
  let depth = 0;
  for (let step = 0; step < STEPS_PER_PROBE && width > 0; step++) {
    yield;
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
function* sampleShape(tree: Tree<unknown>, verb: string): Steps<string> {
  const random = seededRandom(0);
  const seen: unknown[] = verb === 'best' ? [tree.goal] : [];
  try {
    const space = yield* opening(tree);
    const root = space.expand(false);
    seen.push(root);
    for (let probe = 0; probe < PROBES; probe++) yield* descend(space, root, random, verb === 'best', seen);
  } catch (error) {
    // The search itself may never come to the node where a callback fails.
    if (!(error instanceof SearchError)) throw error;
  }
  return digest(seen.join());
}

function* digestOfNames(names: readonly unknown[] | undefined): Steps<string> {
  return String(yield* addJson(new Hash(), outlines(names)));
}

/** What the sampled part takes from a recipe. */
export function* sampledData(recipe: Recipe<unknown> | undefined): Steps<unknown[]> {
  return [
    recipe?.sampledArgs ? yield* recipe.sampledArgs() : recipe?.args,
    yield* digestOfNames(recipe?.names),
  ];
}

export function* sampledPart(tree: Tree<unknown>, verb: string): Steps<string> {
  const data = yield* sampledData(tree.recipe?.());
  return String(yield* addJson(new Hash(), [verb, ...data, yield* sampleShape(tree, verb)]));
}

function* dataPart(tree: Tree<unknown>, verb: string): Steps<string> {
  const { args, names } = dataOf(tree);
  const hash = new Hash().addText(verb);
  yield* addData(hash, args);
  return String(yield* addJson(hash, outlines(names)));
}

export const isIdentified = (tree: Tree<unknown>): boolean =>
  tree.identity !== undefined || !holdsFunctions(tree);

function identityPart(tree: Tree<unknown>): string | undefined {
  if (isIdentified(tree)) return tree.identity;
  const { owner = tree } = tree;
  if (!marks.has(owner)) marks.set(owner, MARK + digest(String(crypto.getRandomValues(new Uint32Array(2)))));
  return marks.get(owner);
}

function* contentParts(tree: Tree<unknown>, verb: string): Steps<string> {
  const sampled = holdsFunctions(tree) ? yield* sampledPart(tree, verb) : '';
  return `${sampled}:${yield* dataPart(tree, verb)}`;
}

export function* fingerprintOf(tree: Tree<unknown>, verb: string): Steps<string> {
  const [content, identity] = [yield* contentParts(tree, verb), identityPart(tree)];
  return identity === undefined ? content : `${content}:${identity}`;
}

/** Undefined for a problem of plain data that states none, and for all that release 0.2 stored. */
export const identityPartOf = (fingerprint: string): string | undefined => fingerprint.split(':')[2];

/** `purpose` completes "to". */
export function identityError({ sources }: Tree<unknown>, purpose: string): Error {
  const cause =
    sources?.unseenReads ??
    'this problem holds functions, and a change to what they depend on cannot be seen';
  return new InputError(
    `${cause}: to ${purpose}, give the problem an identity, which is plain data that stands for all that they depend on, as in { identity: { items, version: 1 } }`,
  );
}

/** Whether a stored identity is the tree's. A position that has only a mark is trusted to be for a problem that now states one. */
export function hasIdentityOf(tree: Tree<unknown>, fingerprint: string): boolean {
  const stored = identityPartOf(fingerprint);
  return (
    stored === undefined || stored === identityPart(tree) || (stored.startsWith(MARK) && isIdentified(tree))
  );
}

export const sampledPartOf = (fingerprint: string): string => fingerprint.split(':')[0];

/** Whether two fingerprints have a part in common, and agree in every part that both have. Marks are left out. */
export function agree(first: string, second: string): boolean {
  const others = second.split(`:${MARK}`)[0].split(':');
  const verdicts = first
    .split(`:${MARK}`)[0]
    .split(':')
    .flatMap((part, place) => (part && others[place] ? [part === others[place]] : []));
  return verdicts.length > 0 && !verdicts.includes(false);
}

/** What a worker must find in a module's problem. Other recipes hold all their data, so there is nothing to check. */
export function* shapeOf(tree: Tree<unknown>, verb: string): Steps<string> {
  return tree.data ? yield* contentParts(tree, verb) : '';
}
