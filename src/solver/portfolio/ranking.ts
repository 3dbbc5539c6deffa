// `ranked` on a model. A portfolio finds the next cost, and one learner then finds every solution of that cost, ruling out
// each as it goes.
import { type Effort, nodesLeft, type Ranked, type Ranking } from '../../core/effort.js';
import { seededRandom } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { atLeast, atMost } from '../learning/facts.js';
import type { Learner } from '../learning/learner.js';
import { parametersWith } from '../parameters.js';
import type { VariableDecoder } from '../program/formulas.js';
import { boundOnScore, costIn, goalOf, objectivesOf } from '../program/objective.js';
import type { Objective, Program } from '../program/program.js';
import { Portfolio } from './portfolio.js';
import { type Found, prepare, SearchState } from './search-state.js';

/** Runs a learner's steps within the effort's nodes, until they end or `isOver` says so. */
function* spending(
  effort: Effort,
  learner: Learner,
  steps: Steps<unknown>,
  isOver: () => boolean = () => false,
): Steps<void> {
  for (; ; yield) {
    const { nodes } = learner;
    learner.nodeLimit = nodes + nodesLeft(effort);
    const { done } = steps.next();
    effort.nodes += learner.nodes - nodes;
    if (done || isOver()) return;
  }
}

function* stateFor(
  program: Program,
  isOptimizing: boolean,
  { question }: Effort,
  exact?: number[],
): Steps<SearchState> {
  const parameters = parametersWith({ isShuffled: question.seed !== undefined });
  return new SearchState(
    yield* prepare(program, parameters, exact),
    isOptimizing,
    seededRandom(question.seed ?? 0),
  );
}

function* optimumOf(program: Program, effort: Effort): Steps<Found | undefined> {
  const state = yield* stateFor(program, true, effort);
  const isSeeded = effort.question.seed !== undefined;
  const portfolio = new Portfolio(state, { followsBranching: false, isSeeded, hint: undefined, seat: 0 });
  yield* spending(
    effort,
    state.learner,
    portfolio.run(),
    () => state.isFinished() || portfolio.cubes.refuted !== undefined,
  );
  return state.best;
}

/** The program's solutions that score more than this, and that have none of these values for the variables. */
function remainderOf(
  program: Program,
  score: number,
  variables: readonly number[],
  rows: readonly number[][],
): Program {
  const worse = boundOnScore(program.objective as Objective, -1, score + 1);
  if (rows.length === 0) return { ...program, rules: [...program.rules, worse] };
  return {
    ...program,
    mins: [...program.mins, 0],
    maxs: [...program.maxs, rows.length],
    origins: [...program.origins, []],
    rules: [
      ...program.rules,
      worse,
      { kind: 'forbidden', variables, rows: [...rows], counter: program.mins.length },
    ],
  };
}

/** What all the ranks of one listing share. */
interface Listing<Solution> {
  readonly effort: Effort;
  /** The variables that tell solutions apart. */
  readonly told: readonly number[];
  /** With `distinct`, their values so far. Outputs that were given at their best cost could come again at a worse one. */
  readonly given: number[][];
  itemFor(values: Float64Array): Ranked<Solution>;
}

/** The solutions that tie in the program's objective are ranked by its later ones. */
function* rankTies<Solution>(program: Program, listing: Listing<Solution>): Ranking<Solution> {
  const { effort, told, given } = listing;
  const [objective, next, ...laterObjectives] = objectivesOf(program);
  if (!next) return yield* rankByOne(program, listing);
  for (
    let rest = program, optimum = yield* optimumOf(rest, effort);
    optimum;
    optimum = yield* optimumOf(rest, effort)
  ) {
    const rules = [...rest.rules, boundOnScore(objective, 1, optimum.score)];
    yield* rankTies({ ...rest, rules, objective: next, laterObjectives }, listing);
    if (told.length === 0) return;
    rest = remainderOf(program, optimum.score, told, given);
  }
}

function* rankByOne<Solution>(
  program: Program,
  { effort, told, given, itemFor }: Listing<Solution>,
): Ranking<Solution> {
  const objective = program.objective as Objective;
  const goal = goalOf(objective);
  let lister: SearchState | undefined;
  for (let optimum = yield* optimumOf(program, effort); optimum; ) {
    const { score } = optimum;
    for (let found: Found | undefined = optimum; found; found = lister.best) {
      const { values } = found;
      yield itemFor(values);
      if (told.length === 0) return;
      if (program.isDistinct) given.push(told.map((variable) => values[variable] + 0));
      lister ??= yield* stateFor(program, false, effort, [objective.variable, ...told]);
      lister.best = undefined;
      yield* spending(effort, lister.learner, lister.settle());
      lister.compiled.store.addClause(
        told.flatMap((variable) => [
          atMost(variable, values[variable] - 1),
          atLeast(variable, values[variable] + 1),
        ]),
      );
      lister.compiled.store.addClause([[goal, score]]);
      lister.guide = lister.guideFrom(values);
      yield* spending(
        effort,
        lister.learner,
        lister.solve({ assumptions: [[goal ^ 1, 0 - score]], work: Infinity }),
      );
    }
    optimum = yield* optimumOf(remainderOf(program, score, told, given), effort);
  }
}

export function rankProgram<Solution>(
  program: Program,
  decoder: VariableDecoder<Solution>,
  effort: Effort,
): Ranking<Solution> {
  const objectives = objectivesOf(program);
  return rankTies(program, {
    effort,
    told: [...new Set(program.isDistinct ? program.outputs : program.decisions)],
    given: [],
    itemFor(values) {
      const costs = objectives.map((objective) => costIn(objective, values));
      const solution = decoder.solution(program.outputs.map((variable) => values[variable] + 0));
      return { solution, cost: costs[0], ...(costs.length > 1 && { costs }) };
    },
  });
}
