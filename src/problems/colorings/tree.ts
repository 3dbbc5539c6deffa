// The searches of a numbered graph's colorings.

import { InputError } from '../../core/errors.js';
import { type JobOffer, offer } from '../../core/job.js';
import { openedBy, type Space, type Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { lazily, type Steps } from '../../core/steps.js';
import { BranchAndBound, type Incumbent } from '../../jobs/branch-and-bound.js';
import { findWithRestarts } from '../../jobs/with-restarts.js';
import type { Arcs } from '../graphs/network.js';
import { ClassCount } from './class-count.js';
import { type ColoringDecoder, type ColoringPlan, ColoringSpace } from './coloring-space.js';
import { MinColorSpace } from './min-color-space.js';
import { type Ranking, rank } from './ranking.js';

/** The hard vertices are those that `spare` colors might not be enough for. Those of the clique lead. */
function ordered({ order, cores, clique }: Ranking, spare: number): [order: Int32Array, hard: number] {
  const leading = new Set(clique.filter((vertex) => cores[vertex] >= spare));
  const reordered = new Int32Array(order.length);
  reordered.set([...leading]);
  let hard = 0;
  for (let place = 0, filled = leading.size; place < order.length; place++) {
    if (!leading.has(order[place])) reordered[filled++] = order[place];
    if (cores[order[place]] >= spare) hard++;
  }
  return [reordered, hard];
}

export function coloringTree<Solution>(
  graph: Arcs,
  given: number | undefined,
  decoder: ColoringDecoder<Solution>,
): Tree<Solution> {
  const ranking = lazily(() => rank(graph));

  /** Without a number of spare colors, there are as many as the clique needs. */
  function* planFor(spare: number | undefined): Steps<[plan: ColoringPlan<Solution>, hard: number]> {
    const { clique, cores, order: peeled } = yield* ranking.inSteps();
    const [order, hard] = ordered(ranking(), spare ?? clique.length);
    yield;
    return [
      { graph, order, decoder, colors: given ?? (cores[peeled[0]] ?? 0) + 1, cliqueSize: clique.length },
      hard,
    ];
  }
  const whole = lazily(function* () {
    return (yield* planFor(0))[0];
  });
  const everyColoring = openedBy(function* () {
    return new ColoringSpace(yield* whole.inSteps());
  });

  function minColorTree(spare: number | undefined, incumbent: Incumbent): Tree<Solution> {
    const planned = lazily(() => planFor(spare));
    function* openInSteps(): Steps<Space<Solution>> {
      return new MinColorSpace(...(yield* planned.inSteps()), incumbent);
    }
    return { scheme: 'colorings/frugal/1', goal: 'minimize', ...openedBy(openInSteps) };
  }

  function colorsFor({ verb }: Question): number {
    if (given !== undefined) return given;
    throw new InputError(`${verb} needs to know how many colors there are`, {
      doubt: { purpose: 'to say so', settings: [{ option: 'colors' }] },
    });
  }

  return {
    scheme: 'colorings/1',
    goal: 'minimize',
    ...everyColoring,
    jobs: {
      count: (question) => [offer(new ClassCount(whole, colorsFor(question), question))],
      list(question: Question): [] {
        colorsFor(question);
        return [];
      },
      find(question: Question): JobOffer<Solution>[] {
        const tree = minColorTree(colorsFor(question), { score: Number.NaN, isShared: true });
        // With a seed, find must be able to come upon any coloring.
        const searched = question.seed === undefined ? tree : { ...tree, ...everyColoring };
        return [findWithRestarts(searched, question, graph.starts.length - 1)];
      },
      best(question: Question): JobOffer<Solution>[] {
        const incumbent = { score: Number.NaN, isShared: true };
        return [offer(new BranchAndBound(minColorTree(undefined, incumbent), question, incumbent))];
      },
    },
  };
}
