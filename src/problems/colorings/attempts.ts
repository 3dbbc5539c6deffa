import type { Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { Walk } from '../../core/walk.js';
import {
  type Attempt,
  type AttemptOutcome,
  completeAttempt,
  type RestartPolicy,
} from '../../jobs/with-restarts.js';
import type { Arcs } from '../../support/arcs.js';
import type { ColoringDecoder } from './coloring-space.js';
import { ColorLearner, MOST_ENCODED } from './learning.js';
import type { MinColorSpace } from './min-color-space.js';
import type { Ranking } from './ranking.js';

export interface ColoringTools<Solution> {
  readonly graph: Arcs;
  readonly decoder: ColoringDecoder<Solution>;
  ranking(): Ranking;
  /** The tree of `find` for so many colors, whose solutions are each vertex's color. */
  treeFor(colors: number): Tree<number[]>;
}

/** Gives out attempts to color the graph in so many colors: DSATUR in a shuffled order, and learning, in turn. */
class Colorer {
  readonly colors: number;
  private readonly tools: ColoringTools<unknown>;
  private readonly question: Question;
  private readonly tree: Tree<number[]>;
  private learner: ColorLearner | undefined;
  private attempts = 0;

  constructor(tools: ColoringTools<unknown>, question: Question, colors: number) {
    this.colors = colors;
    this.tools = tools;
    this.question = question;
    this.tree = tools.treeFor(colors);
  }

  attempt(seed: number): Attempt<number[]> {
    const { tools, question, colors } = this;
    const turn = this.attempts++;
    if (
      turn % 2 === 0 ||
      (tools.graph.ends.length / 2) * colors > MOST_ENCODED ||
      colors < tools.ranking().clique.length
    ) {
      const attempt = completeAttempt(
        new Walk(this.tree, { ...question, seed: turn === 0 ? question.seed : seed }),
      );
      return (budget) => attempt({ ...budget, solutions: 1 });
    }
    this.learner ??= new ColorLearner(tools.graph, tools.ranking(), colors, question);
    const { learner } = this;
    return (budget) => {
      const { coloring, nodes } = learner.run(budget);
      return {
        state: coloring === null ? 'exhausted' : 'running',
        solutions: coloring ? [coloring] : [],
        nodes,
      };
    };
  }
}

function policyOf<Solution>(
  { graph }: ColoringTools<Solution>,
  attempt: RestartPolicy<Solution>['attempt'],
): RestartPolicy<Solution> {
  const nodes = 4 * graph.starts.length + 1000;
  return { headStart: nodes, nodes, mainShare: 2, attempt };
}

export function findAttempts<Solution>(
  tools: ColoringTools<Solution>,
  question: Question,
  colors: number,
): RestartPolicy<Solution> {
  const colorer = new Colorer(tools, question, colors);
  return policyOf(tools, (_index, seed) => {
    const attempt = colorer.attempt(seed);
    return (budget) => {
      const outcome = attempt(budget);
      return { ...outcome, solutions: outcome.solutions.map(tools.decoder.solution) };
    };
  });
}

/**
 * Closes in on the fewest colors from both sides: attempts try one color fewer than the best so far, and as few as have
 * not been ruled out. `open` gives a fresh space of the main search, in which a coloring is then found again, for its point.
 */
export function bestAttempts<Solution>(
  tools: ColoringTools<Solution>,
  question: Question,
  open: () => MinColorSpace<Solution>,
): RestartPolicy<Solution> {
  let colorers: Colorer[] = [];
  let floor = 0;
  return policyOf(tools, (index, seed, { scoreToBeat = Infinity }) => {
    floor = Math.max(floor, tools.ranking().clique.length);
    if (scoreToBeat === Infinity) return () => ({ state: 'failed', solutions: [], nodes: 0 });
    if (scoreToBeat <= floor) return () => ({ state: 'exhausted', solutions: [], nodes: 0 });
    colorers = [...new Set([floor, scoreToBeat - 1])].map(
      (colors) => colorers.find((each) => each.colors === colors) ?? new Colorer(tools, question, colors),
    );
    const colorer = colorers[index % colorers.length];
    const attempt = colorer.attempt(seed);
    return (budget): AttemptOutcome<Solution> => {
      const {
        state,
        solutions: [coloring],
        nodes,
      } = attempt(budget);
      if (coloring) {
        const space = open();
        const point = space.descendTo(coloring, question.seed);
        return {
          state: 'failed',
          solutions: [space.solution()],
          nodes,
          best: { score: space.cost(), point },
        };
      }
      if (state === 'exhausted') floor = colorer.colors + 1;
      const isProved = floor >= (budget.scoreToBeat ?? Infinity);
      return {
        state: isProved ? 'exhausted' : state === 'running' ? state : 'failed',
        solutions: [],
        nodes,
        wholeBound: floor,
      };
    };
  });
}
