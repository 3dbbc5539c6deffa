// What the learning solver knows is a set of facts, each a lower bound on a view.
//
// View 2x is the variable x, and view 2x + 1 is -x. So `x <= 7` is the fact that view 2x + 1 is at least -7, and the
// negation of (view, bound) is (view ^ 1, 1 - bound). A literal is a view of a 0/1 variable: 2x says that x is 1, and
// 2x + 1 that it is 0. Clauses hold facts as they are, as in Aries (Bit-Monnot, 2023), so a range of 10^15 costs nothing.

export type Fact = readonly [view: number, bound: number];

/** The bound at which a literal is true. */
export const boundOf = (literal: number): number => 1 - (literal & 1);

export const factOf = (literal: number): Fact => [literal, boundOf(literal)];
export const not = ([view, bound]: Fact): Fact => [view ^ 1, 1 - bound];
export const atLeast = (variable: number, value: number): Fact => [2 * variable, value];
export const atMost = (variable: number, value: number): Fact => [2 * variable + 1, 0 - value];
