// The numbers that the kernel and its driver agree on. Both compilers read this file.

// The causes of a change. One that is 0 or more is a clause, and the rest say who can explain the `detail`.
export const DECISION = -1;
export const DIFFERENCE = -2;
export const SUM = -3;
export const VALUE_LITERAL = -4;
/** A failure whose reason was given with it. */
export const GIVEN = -5;
export const SHARED = -6;
/** Propagator k is the cause `FIRST_PROPAGATOR - k`. */
export const FIRST_PROPAGATOR = -7;

export const NO_LITERAL = -1;
/** All assumptions are made at this one level, so that a restart or a backjump seldom has to make them again. */
export const ASSUMPTION_LEVEL = 1;
/** In place of a clause's glue, if the model itself gave it. */
export const ORIGINAL = 0;

// How a variable takes part in decisions.
export const ORDINARY = 0;
/** The start of a task: left to itself, it is as early as it can be. */
export const START = 1;
/** It follows from literals that are decided in its place: those for the order of tasks, or for the arcs of a tour. */
export const IMPLIED = 2;

// Why propagation came back.
export const SETTLED = 0;
export const FAILED = 1;
export const PAUSED = 2;
// A search comes back for those reasons and for these. It fails only among its assumptions, and is settled if it may not decide.
export const SOLVED = 3;
export const OUT_OF_NODES = 4;
export const OUT_OF_WORK = 5;
export const NEEDS_ROOT = 6;
export const NEEDS_RESTART = 7;
