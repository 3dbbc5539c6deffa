// Colorings by conflict learning, which takes turns with DSATUR. Each is far quicker than the other on some graphs.

import type { Budget } from '../../core/job.js';
import { EVERYTHING } from '../../core/job.js';
import type { Question } from '../../core/question.js';
import { justValue } from '../../core/steps.js';
import { LearningJob } from '../../solver/portfolio/learning-job.js';
import { NUMBERS } from '../../solver/program/formulas.js';
import type { Constraint, Program } from '../../solver/program/program.js';
import type { Arcs } from '../../support/arcs.js';
import type { Ranking } from './ranking.js';

/** A larger encoding, counted as edges times colors, takes too much memory. */
export const MOST_ENCODED = 1_000_000;

/** A variable for each vertex. Those of the clique are given their colors, since any coloring can be renamed to fit. */
function programFor({ starts, ends }: Arcs, { clique }: Ranking, colors: number): Program {
  const vertices = [...Array(starts.length - 1).keys()];
  const [mins, maxs] = [0, colors - 1].map((bound) => vertices.map(() => bound));
  for (const [color, vertex] of clique.entries()) mins[vertex] = maxs[vertex] = color;
  const rules = vertices.flatMap((tail) =>
    Array.from(ends.subarray(starts[tail], starts[tail + 1]))
      .filter((head) => tail < head)
      .map(
        (head): Constraint => ({
          kind: 'unequal',
          variables: [tail, head],
          coefficients: [1, -1],
          constant: 0,
        }),
      ),
  );
  const origins = vertices.map((vertex) => [vertex]);
  return {
    mins,
    maxs,
    decisions: vertices,
    origins,
    definitions: [],
    rules,
    phases: [],
    objective: undefined,
    outputs: vertices,
  };
}

/** Seeks a coloring in so many colors, no fewer than the clique has, a slice at a time. */
export class ColorLearner {
  readonly colors: number;
  private readonly job: LearningJob<number[]>;

  constructor(graph: Arcs, ranking: Ranking, colors: number, question: Question) {
    const decoder = { ...NUMBERS, solution: (values: number[]): number[] => values };
    const plan = {
      program: programFor(graph, ranking, colors),
      decoder,
      followsBranching: false,
      divide: () => justValue([]),
    };
    this.colors = colors;
    this.job = new LearningJob(plan, { ...question, verb: 'find' });
  }

  /** `coloring` is null if there is none, and undefined while that is open. */
  run({ ms, nodes }: Budget): { coloring: number[] | null | undefined; nodes: number } {
    const outcome = this.job.run(EVERYTHING, { ms, nodes, solutions: 1 });
    return { coloring: outcome.solutions[0] ?? (outcome.reached ? undefined : null), nodes: outcome.nodes };
  }
}
