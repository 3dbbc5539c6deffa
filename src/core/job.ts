import type { Costs } from './costs.js';
import type { Random } from './random.js';
import type { Steps } from './steps.js';
import type { Tallies } from './tallies.js';

/** A place in a job's order of work. For the cursor, the child indices that lead to a node. */
export type Point = readonly number[];

/** The stretch of work from one point up to, but not including, another. Null is the very end. */
export interface Task {
  readonly from: Point;
  readonly to: Point | null;
}

export const EVERYTHING: Task = { from: [], to: null };

/** Depth-first order: a point comes before its extensions. */
export function comparePoints(a: Point | null, b: Point | null): number {
  if (a === b) return 0;
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return a.length - b.length;
}

/** A job stops when it has used up any one of these, but always does some work first. */
export interface Budget {
  readonly ms: number;
  readonly nodes: number;
  readonly solutions: number;
  /** For `best`: the score of the best solution known, lower being better, and its place. */
  readonly scoreToBeat?: number;
  readonly pointToBeat?: Point;
  readonly laterScoresToBeat?: readonly number[];
  /** For a portfolio: which of its runners this is, and on threads, the lemmas that the others have sent since its last slice. */
  readonly seat?: number;
  readonly lemmas?: readonly number[];
}

/** A solution of `best`. */
export interface Scored {
  readonly score: number;
  /** Those of the objectives that break ties, in their order. */
  readonly laterScores?: readonly number[];
  readonly point: Point;
}

export function isBetter(own: Omit<Scored, 'point'>, other: Omit<Scored, 'point'>): boolean {
  if (own.score !== other.score) return own.score < other.score;
  return comparePoints(own.laterScores ?? [], other.laterScores ?? []) < 0;
}

/** What one slice of work on a task came to. */
export interface Outcome<Solution> {
  /** The task is done up to here. Null if all of it is. */
  readonly reached: Point | null;
  /** Set if the task is no further on, because the time went into set-up or into an attempt at a restart. */
  readonly isDetour?: boolean;
  /** A good place to divide what remains, if it can be divided. */
  readonly cut: Point | null;
  /** The solutions in the stretch that was done, in the job's units. */
  readonly count: bigint;
  /** The solutions themselves, unless only counting. */
  readonly solutions: Solution[];
  readonly nodes: number;
  /** Roughly what part of the whole search this was. */
  readonly share: number;
  /** For `best`: the one solution found. */
  readonly best?: Scored;
  /** For `best`: a score that nothing in the rest of the task is below, unless the best known is no worse. */
  readonly bound?: number;
  /** The same for the whole problem. */
  readonly wholeBound?: number;
  /** A point past `reached` with nothing before it left to do. A position starts there, so that every run gets somewhere. */
  readonly resumeAt?: Point;
  /** A warning for the user, who is told it once. */
  readonly note?: string;
  /** For a portfolio: what its other runners may find useful. */
  readonly lemmas?: readonly number[];
  readonly tallies?: Tallies;
}

/** One unbiased guess at the size of a whole search. */
export interface Guess {
  nodes: number;
  solutions: number;
}

/** The outcome of a slice that left its task where it was. */
export const detour = ({ from }: Task): Outcome<never> => ({
  reached: from,
  isDetour: true,
  cut: null,
  count: 0n,
  solutions: [],
  nodes: 0,
  share: 0,
});

/** Does a slice of a task somewhere else. */
export type RunLater<Solution> = (task: Task, budget: Budget) => Promise<Outcome<Solution>>;

/** What a helper does with each piece of work that it is sent. It claims no more of it once it is dismissed. */
export type HelperRole = (plan: never) => (work: never, isDismissed: () => boolean) => void;

/** Threads that work inside a job's slices, on memory that they share with it. */
export interface Helpers {
  readonly count: number;
  /** Sends some work to at most so many of them. Each is given its role and the plan once, when it starts. */
  share(role: string, plan: unknown, work: unknown, most: number): Steps<void>;
}

/** A way to do tasks. What a stretch counts must not depend on who does it, or in how many slices. */
export interface Job<Solution> {
  /** Names the meaning of points and totals. Those of different schemes never mix. */
  readonly scheme: string;
  /** How many units of `count` make one solution, if not 1. */
  readonly unitsPerSolution?: bigint;
  /** Whether runners do best to search the same task at once, each in its own way. It must not be used to count. */
  readonly isPortfolio?: boolean;
  /** The tree that its positions are fingerprinted by, if the problem itself would take too long. */
  readonly subject?: object;
  run(task: Task, budget: Budget): Outcome<Solution>;
  /** For a job whose tasks are costly to divide: one runner does them all, and the other threads help it. This comes before any `run`. */
  takeHelpers?(helpers: Helpers): void;
  /** Goes on with the work in progress of an earlier job, whose search this one resumes. This comes before any `run`. */
  succeed?(earlier: Job<unknown>): void;
  /** For shards: ascending points that cut all the work into up to so many pieces. A fresh job always gives the same. */
  divide?(pieces: number): Steps<Point[]>;
  /** For `best`: finds a solution again from its point. */
  recall?(point: Point): Steps<Outcome<Solution>>;
  /** For `best`, if a solution may come to more than one cost. */
  costsAt?(point: Point): Costs;
  /** For `best` with several objectives: how many are proved optimal while this task is the first that is open. */
  ranksProvedBefore?(task: Task): number;
  /** A way to do the same tasks on a GPU. It is given a `Gpu` of problems/gpu.ts. */
  onGpu?(gpu: unknown): Promise<RunLater<Solution>>;
  /** For `estimate`. Every counting job has it. */
  guess?(random: Random): Steps<Guess>;
  /** Why its guesses may mislead, given what it has done so far. */
  doubt?(): string | undefined;
}

/** A way to answer some verb that a problem offers. */
export interface Offer<Method> {
  /** Whether a fresh search should take it. Without this method, it should. */
  suits?(): Steps<boolean>;
  open(): Method;
}

/** The first that suits. */
export function* choose<Each extends Offer<unknown>>(offers: Iterable<Each> = []): Steps<Each | undefined> {
  for (const each of offers) if (!each.suits || (yield* each.suits())) return each;
  return undefined;
}

export interface JobOffer<Solution> extends Offer<Job<Solution>> {
  /** That of the job. A resumed search, a thread or a worker asks for the job by it. */
  readonly scheme: string;
  readonly runsOnGpu?: boolean;
  /** Whether it works only on the calling thread, and on the whole search. */
  readonly isLocal?: boolean;
}

/** Offers a job that costs nothing until it is run. */
export const offer = <Solution>(job: Job<Solution>): JobOffer<Solution> => ({
  scheme: job.scheme,
  open: () => job,
});
