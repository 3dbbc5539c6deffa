import type { Drawing, Draws, Effort, Histogram, Marginals, Possible, Ranking } from './effort.js';
import type { DepthLimit } from './errors.js';
import type { JobOffer, Offer } from './job.js';
import type { Picture } from './picture.js';
import type { Hint, OnMisfit, Question, Restriction } from './question.js';
import type { CompiledCopies, Specializable } from './specialize.js';
import { runSteps, type Steps } from './steps.js';

/**
 * A search tree, seen from one current node. It opens at the root.
 *
 * Splitting and resuming rest on three laws:
 * 1. The number and order of a node's children depend only on the problem and the path to the node.
 * 2. Any child can be entered without trying its siblings first.
 * 3. Leaving a child restores order as well as content.
 */
export interface Space<Solution> extends Specializable {
  /**
   * Called at most once a visit, before any child is tried. Returns how many children it has, or `solved(children)`.
   * `exhaustive` promises that the whole subtree will be searched before the node is left: only then
   * may the space remember what it found there.
   */
  expand(exhaustive: boolean): number;
  /** Moves to a child, or refuses it and stays. */
  enter(index: number): boolean;
  /** Moves back to the parent. */
  leave(): void;
  /** A fresh copy of the solution at a solved node. */
  solution(): Solution;

  /** The cost of the solution at a solved node. Needed if the tree has a goal. */
  cost?(): number;
  /** A cost that no solution at or below this node improves on. Asked before `expand`. */
  bound?(): number;
  /** Nodes with equal keys have equally many solutions at or below them. Asked before `expand`. */
  key?(): Key | undefined;
  /** Whether entering a child takes as long as going down the whole path. */
  readonly repeatsPath?: boolean;
  /** The cost so far. What a solution below adds to it depends only on the key. */
  spent?(): number | undefined;

  /**
   * Does what the cursor would, but faster. It goes on from the current node, which is at `level`, until it has come back up
   * to `dive.floor` or must stop. Returns the level where it then stands.
   */
  dive?(dive: Dive, level: number): number;
  /** After this call, whatever the space searches on its own skips the nodes and solutions that cannot beat the cutoff. */
  heed?(cutoff: Cutoff): void;

  /** Names a child of this node, for people. */
  label?(index: number): string;
  /** Why this child has just been refused, as a clause such as "it is already on the path". */
  reason?(index: number): string | undefined;
  /** Why this node has just been expanded into nothing, as such a clause. */
  deadEnd?(): string | undefined;
  /** For the page: where in the problem's scene a child is, such as its row and column. */
  mark?(index: number): readonly number[];
  /** The same for what made this node a dead end. */
  deadEndMark?(): readonly number[] | undefined;
  /** What the page shows of this node, once it has been expanded. */
  picture?(): Picture;
  /** What a module's own `picture` function is given there. */
  shownState?(): unknown;

  /** Describes the state, for the fingerprint. Needed only if the problem's data does not identify it. */
  signature?(): string;
  /** For a space whose nodes can take long. After this call, `enter` may throw `BUSY`. */
  allowPauses?(): void;
}

/**
 * The terms of a dive. It stops on a solution while `passesLeft` is 0, and goes no deeper than its stack has levels.
 * It may also stop anywhere else, once it has taken a step.
 */
export interface Dive {
  /** The level of the first node on the way up that it must leave to the cursor. */
  floor: number;
  /** Each child that it tries takes one. It may pay for a node's children ahead. */
  stepsLeft: number;
  /** Each solution that it goes past takes one. */
  passesLeft: number;
  /** It adds the nodes that it enters. */
  nodes: number;
  /** It sets this if it has stopped on a solution that it has just entered. */
  isOnSolution: boolean;
  /** The cursor's stack, which it reads, and brings up to date before it returns. */
  readonly widths: number[];
  readonly nexts: number[];
}

/** What branch and bound shares with a space. A score is a cost times `sign`, so that lower is better. */
export interface Cutoff {
  readonly sign: number;
  /** NaN while there is no solution, since nothing compares as worse than that. */
  readonly incumbent: { readonly score: number };
  /** By level, for as many levels as it has: a dive that stops records the bounds of the nodes on its way, as scores. */
  readonly floors: number[];
  /** The least score of all that has been skipped for not beating the incumbent. */
  leastCut: number;
}

/** Thrown by `enter` to let its caller check the clock. Entering the same child again goes on with the work. */
export const BUSY: unique symbol = Symbol.for('tremaux.busy');

export type Key = string | number | bigint;

export type Goal = 'minimize' | 'maximize';

/** What `expand` returns for a solution below which the search goes on. Always negative. */
export const solved = (children: number): number => ~children;

/** What `expand` returns for a solution with no children. */
export const SOLVED: number = solved(0);

export const childCount = (expanded: number): number => (expanded < 0 ? ~expanded : expanded);

/** For a problem that is known at the outset to have no solution. */
export const NO_SOLUTIONS: Space<never> = {
  expand: () => 0,
  enter: () => false,
  leave(): void {},
  solution(): never {
    throw new Error('there is no solution to copy');
  },
};

/** How another thread rebuilds a problem: by calling a factory of `problems/rebuild.ts` with plain data. */
export interface Recipe<Solution> {
  readonly factory: string;
  readonly args: readonly unknown[];
  /** What the sampled fingerprint hashes in place of `args`. Any iterable counts as an array. */
  sampledArgs?(): Steps<unknown>;
  /** The user's own items, which `args` only numbers. */
  readonly names?: readonly unknown[];
  /** Turns the rebuilt problem's solution into this problem's, such as indices into the user's items. */
  revive?(solution: unknown): Solution;
}

/** The plain data that tells a problem from others of its kind. */
export type ProblemData = Pick<Recipe<unknown>, 'args' | 'names'>;

/** Says when it does not matter that a tree holds only some of its problem's solutions. */
export interface Assumption {
  /** For an answer that rests on it. */
  readonly note: string;
  /** Whether the tree has every solution that scores less than this. With Infinity, that is every solution. */
  coversAllBelow(score: number): boolean;
  /** Whether the tree has a solution that scores less than this, if the problem has. Infinity asks for any solution. */
  coversSomeBelow(score: number): boolean;
}

/** All that the engine knows of a problem. What is internal may change from release to release. */
export interface Tree<Solution> {
  /** Names the branching and numbering, with a version that changes whenever they do. */
  readonly scheme: string;
  /** @internal */
  open(): Space<Solution>;
  /** @internal The same as `open`, for a space whose set-up can take long. */
  openInSteps?(): Steps<Space<Solution>>;
  /** Present if solutions have a cost. */
  readonly goal?: Goal;
  /** @internal Says why there is no goal, if the input leaves the costs in doubt. */
  costError?(): Error;
  /** @internal Whether a user's function decides how deep the tree goes. */
  readonly mayBeEndless?: boolean;
  /** @internal Trees that run the same callbacks have the same, so that V8 tunes one copy of the loop to them all. */
  readonly compiledCopies?: CompiledCopies;
  /** Warnings for every result. A problem of the user's may add to them while it is searched. */
  readonly notes?: readonly string[];
  /** @internal Absent where the problem holds a function, which cannot cross to a thread. */
  recipe?(): Recipe<Solution>;
  /** @internal Needed only where there is no recipe, or the recipe does not hold the data. */
  data?(): ProblemData;
  /** @internal A hash of what its functions depend on, if that is known. */
  readonly identity?: string;
  /** @internal For a module: the files that it used, each as `name hash`, and why there may be more, if there may. */
  readonly sources?: { readonly files: readonly string[]; readonly unseenReads?: string };
  /** @internal Present if the search leaves out values that the problem allows. */
  readonly assumption?: Assumption;
  /** @internal For stored work: the tree that release 0.2 made of this problem, if that was another. */
  readonly former?: () => Tree<Solution>;
  /** @internal For stored work that no cost bears on: the recipe with no weights, since release 0.2 read fewer. */
  unweightedRecipe?(): Recipe<Solution>;
  /** @internal Whether a user's function shapes the tree, so that data alone cannot identify it. By default, where there is no recipe. */
  readonly holdsFunctions?: boolean;
  /** @internal Turns a solution, or a part of one, into numbers. Only a model has it. */
  readHint?(given: unknown, onMisfit: OnMisfit): Hint;
  /** @internal The same model with some values given, and some of its constraints left out. */
  narrow?(restriction: Restriction): Tree<Solution>;
  /** @internal The trees that are narrowed from one model have the same. */
  readonly owner?: object;
  /** @internal For tests and benchmarks: the same model, solved on this thread with some of the solver's parameters changed. */
  withParameters?(changes: object): Tree<Solution>;
  /** @internal What the page draws, if more than labels: a `Scene` of problems/scene.ts. */
  scene?(): unknown;
  /** @internal The tree for `trace` to walk, if another with the same nodes can say more about them. */
  traced?(isOptimizing: boolean): Tree<Solution>;
  /** @internal */
  readonly offers?: Offers<Solution>;
}

type JobOffers<Solution> = (question: Question) => Iterable<JobOffer<Solution>>;

/** @internal By verb, the methods that can answer faster than a walk of the tree, in order of preference. */
export interface Offers<Solution> {
  readonly count?: JobOffers<Solution>;
  readonly find?: JobOffers<Solution>;
  readonly best?: JobOffers<Solution>;
  readonly list?: JobOffers<Solution>;
  readonly sample?: (drawing: Drawing) => Offer<Steps<Draws<Solution>>>[];
  readonly ranked?: (effort: Effort) => Offer<Ranking<Solution>>[];
  readonly marginals?: (effort: Effort) => Steps<Marginals | 'memory'>;
  readonly histogram?: (effort: Effort) => Steps<Histogram | 'memory'>;
  readonly possible?: (effort: Effort) => Steps<Possible>;
}

/** @internal Both of a tree's ways to open a space. */
export function openedBy<Solution>(
  openInSteps: () => Steps<Space<Solution>>,
): Pick<Tree<Solution>, 'open' | 'openInSteps'> {
  return { open: () => runSteps(openInSteps()), openInSteps };
}

export function* opening<Solution>(tree: Tree<Solution>): Steps<Space<Solution>> {
  return tree.openInSteps ? yield* tree.openInSteps() : tree.open();
}

const DEFAULT_MAX_DEPTH = 2_000_000;

export function depthLimit(tree: Tree<unknown>, question: Question): DepthLimit {
  const levels = question.maxDepth ?? (tree.mayBeEndless ? DEFAULT_MAX_DEPTH : Infinity);
  return { levels, suspects: (tree.mayBeEndless && tree.notes) || [] };
}
