import { type Effort, nodesLeft } from '../../core/effort.js';
import type { Hint } from '../../core/question.js';
import { seededRandom } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import type { Compiled } from '../learning/encode/compile.js';
import { atLeast, atMost, type Fact } from '../learning/facts.js';
import type { Learner } from '../learning/learner.js';
import { parametersWith } from '../parameters.js';
import { completing } from '../program/evaluate.js';
import type { Program } from '../program/program.js';
import { brokenSolution, learnerFor, prepare } from './search-state.js';

/** Each value can take a search of its own. */
export const MOST_POSSIBLE_VALUES = 100_000;

const within = (variable: number, min: number, max: number): Fact[] => [
  atLeast(variable, min),
  atMost(variable, max),
];

/** Finds the values that the outputs have in some solution. It only makes assumptions, so what it learns serves later questions. */
export class PossibleValues {
  private readonly compiled: Compiled;
  private readonly learner: Learner;

  static *of(program: Program): Steps<PossibleValues> {
    const plain = { ...program, objective: undefined, phases: [] };
    return new PossibleValues(yield* prepare(plain, parametersWith(), program.outputs));
  }

  private constructor(compiled: Compiled) {
    this.compiled = compiled;
    this.learner = learnerFor(compiled, seededRandom(0));
  }

  /** By output. The sets are empty if there is no solution. A number is an output that has too many values. */
  *find(given: Hint, effort: Effort): Steps<{ found: boolean; values: Map<number, Set<number>> } | number> {
    const { original, domains } = this.compiled.presolved;
    const values = new Map(original.outputs.map((variable) => [variable, new Set<number>()]));
    const assumptions = given.flatMap(([variable, value]) => within(variable, value, value));
    const found = yield* this.solve(assumptions, values, effort);
    for (const [variable, seen] of found ? values : []) {
      // The ranges in which it may have a value that has not been seen.
      const gaps: number[][] = [];
      let min = domains.mins[variable];
      for (const value of [...[...seen].sort((a, b) => a - b), domains.maxs[variable] + 1]) {
        gaps.push([min, value - 1]);
        min = value + 1;
      }
      for (let gap = gaps.pop(); gap; gap = gaps.pop()) {
        const [low, high] = gap;
        const solution =
          low <= high &&
          (yield* this.solve([...assumptions, ...within(variable, low, high)], values, effort));
        if (solution) gaps.push([low, solution[variable] - 1], [solution[variable] + 1, high]);
        if (seen.size > MOST_POSSIBLE_VALUES) return variable;
      }
    }
    return { found: found !== undefined, values };
  }

  /** Adds the values of one solution, if there is one. */
  private *solve(
    assumptions: Fact[],
    values: Map<number, Set<number>>,
    effort: Effort,
  ): Steps<Float64Array | undefined> {
    const { learner } = this;
    const { original, domains } = this.compiled.presolved;
    // Each output first tries a value that has not been seen, so that one solution shows many.
    for (const [variable, seen] of values) {
      const span = domains.span(variable) + 1;
      let step = seen.size < span && span < 1000 ? 0 : span;
      while (step < span && seen.has(domains.mins[variable] + step)) step++;
      if (step < span) learner.decider.setPhase(variable, domains.mins[variable] + step);
    }
    const steps = learner.solve({ assumptions, work: Infinity });
    for (; ; yield) {
      const { nodes } = learner;
      learner.nodeLimit = nodes + nodesLeft(effort);
      const { done, value } = steps.next();
      effort.nodes += learner.nodes - nodes;
      if (done && value !== 'solved') return undefined;
      if (done) break;
    }
    const all = learner.store.trail.values();
    const solution = yield* completing(
      original,
      original.decisions.map((variable) => all[variable]),
    );
    if (typeof solution === 'string') throw brokenSolution(solution);
    for (const [variable, seen] of values) seen.add(solution[variable] + 0);
    yield;
    return solution;
  }
}
