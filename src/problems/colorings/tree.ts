// The searches of a numbered graph's colorings.

import { InputError } from '../../core/errors.js';
import { type JobOffer, offer } from '../../core/job.js';
import { openedBy, type Space, type Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { lazily, runSteps, type Steps } from '../../core/steps.js';
import { Walk } from '../../core/walk.js';
import { BranchAndBound } from '../../jobs/branch-and-bound.js';
import type { Incumbent } from '../../jobs/score.js';
import { WithRestarts } from '../../jobs/with-restarts.js';
import type { Arcs } from '../../support/arcs.js';
import { offerSweep, type Sweepable } from '../../sweep/choice.js';
import { offerSweptDraws } from '../../sweep/draw.js';
import type { Choices } from '../../sweep/unrank.js';
import { bestAttempts, findAttempts } from './attempts.js';
import { type ColoringDecoder, type ColoringPlan, ColoringSpace, NUMBERED } from './coloring-space.js';
import { MinColorSpace } from './min-color-space.js';
import { Partitions } from './partitions.js';
import { type Ranking, rank } from './ranking.js';
import { colorsFrom, planVertices, type VertexPlan } from './sweep-plan.js';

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
    return [{ graph, order, decoder, colors: given ?? (cores[peeled[0]] ?? 0) + 1, clique }, hard];
  }
  const whole = lazily(function* () {
    return (yield* planFor(0))[0];
  });
  const everyColoring = openedBy(function* () {
    return new ColoringSpace(yield* whole.inSteps());
  });

  /** `colors` is the most that may be used, and `spare` as for `planFor`. */
  function minColorSpaces<Shown>(
    shown: ColoringDecoder<Shown>,
    colors: number | undefined,
    spare: number | undefined,
  ): (incumbent?: Incumbent) => Steps<MinColorSpace<Shown>> {
    const planned = lazily(() => planFor(spare));
    return function* (incumbent = { score: Number.NaN, isShared: true }) {
      const [plan, hard] = yield* planned.inSteps();
      return new MinColorSpace({ ...plan, decoder: shown, colors: colors ?? plan.colors }, hard, incumbent);
    };
  }
  const treeOf = <Shown>(openInSteps: () => Steps<Space<Shown>>): Tree<Shown> => ({
    scheme: 'colorings/frugal/1',
    goal: 'minimize',
    ...openedBy(openInSteps),
  });
  const tools = {
    graph,
    decoder,
    ranking,
    treeFor: (colors: number): Tree<number[]> => treeOf(minColorSpaces(NUMBERED, colors, colors)),
  };

  function colorsFor({ verb }: Question): number {
    if (given !== undefined) return given;
    throw new InputError(`${verb} needs to know how many colors there are`, {
      doubt: { purpose: 'to say so', settings: [{ option: 'colors' }] },
    });
  }

  const partitionsFor = (question: Question): Partitions<Solution> =>
    new Partitions(whole, decoder, colorsFor(question));
  const swept = lazily(() => planVertices(graph, given ?? 0));
  const sweepable: Sweepable = {
    scheme: 'colorings/sweep/1',
    plan: swept,
    planningCost: 0,
    walk: (question) => partitionsFor(question).counter(question),
  };

  return {
    scheme: 'colorings/1',
    goal: 'minimize',
    ...everyColoring,
    traced(isOptimizing) {
      if (given !== undefined || isOptimizing) return this;
      const note = `no number of colors was given, so this tries ${whole().colors}, which are sure to be enough`;
      return { ...this, notes: [...(this.notes ?? []), note] };
    },
    offers: {
      sample(drawing) {
        const partitions = partitionsFor(drawing.question);
        const decode = (choices: Choices): Solution =>
          decoder.solution(colorsFrom(swept() as VertexPlan, choices));
        return [offerSweptDraws(sweepable, drawing, decode), { open: () => partitions.draw(drawing) }];
      },
      ranked: (effort) => [{ open: () => partitionsFor(effort.question).rank(effort) }],
      count: (question) =>
        [offerSweep(sweepable, question), offer(sweepable.walk(question))] as JobOffer<never>[],
      list(question: Question): [] {
        colorsFor(question);
        return [];
      },
      find(question: Question): JobOffer<Solution>[] {
        const colors = colorsFor(question);
        const tree = treeOf(minColorSpaces(decoder, colors, colors));
        // With a seed, find must be able to come upon any coloring.
        const main = new Walk(question.seed === undefined ? tree : { ...tree, ...everyColoring }, question);
        return [offer(new WithRestarts(main, findAttempts(tools, question, colors), question))];
      },
      best(question: Question): JobOffer<Solution>[] {
        const incumbent = { score: Number.NaN, isShared: true };
        const open = minColorSpaces(decoder, given, undefined);
        const main = new BranchAndBound(
          treeOf(() => open(incumbent)),
          question,
          incumbent,
        );
        return [
          offer(
            new WithRestarts(
              main,
              bestAttempts(tools, question, () => runSteps(open())),
              question,
            ),
          ),
        ];
      },
    },
  };
}
