import { type JobOffer, offer } from '../core/job.js';
import { openedBy, type Recipe, type Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { DistinctSpace } from '../solver/enumerate/distinct-space.js';
import { ModelSpace } from '../solver/enumerate/model-space.js';
import { PropagationEngine } from '../solver/enumerate/propagation-engine.js';
import { divideProgram } from '../solver/enumerate/shard-space.js';
import type { Parameters } from '../solver/parameters.js';
import { LearningJob } from '../solver/portfolio/learning-job.js';
import { rankProgram } from '../solver/portfolio/ranking.js';
import { NUMBERS, type VariableDecoder } from '../solver/program/formulas.js';
import { hasBranching, type Program, withoutConditions } from '../solver/program/program.js';
import { problemFrom } from '../verbs/listing.js';
import type { Problem } from '../verbs/problem.js';

/** A program, and what its numbers mean. */
export interface Statement<Solution>
  extends Pick<Tree<Solution>, 'notes' | 'readHint' | 'identity' | 'former' | 'assumption'> {
  readonly program: Program;
  /** If the program shares sums, the same with each written out, which is what enumeration and threads go by. */
  readonly expanded?: () => Program;
  readonly decoder: VariableDecoder<Solution>;
  readonly choiceValues?: readonly unknown[];
  readonly parameters?: Partial<Parameters>;
}

export function programProblem<Solution>(statement: Statement<Solution>): Problem<Solution> {
  const {
    program,
    expanded = () => program,
    decoder,
    notes = [],
    readHint,
    former,
    choiceValues = [],
    parameters,
  } = statement;
  const holdsFunctions = program.rules
    .map(withoutConditions)
    .some(({ kind }) => kind === 'predicate' || kind === 'custom');
  const recipe = (): Recipe<Solution> => ({
    factory: 'numberedModel',
    args: [expanded()],
    names: [...program.outputs.map(decoder.name), ...choiceValues],
    revive: decoder.solution,
  });
  function learning(question: Question, followsBranching: boolean): JobOffer<Solution>[] {
    const divide = (pieces: number): ReturnType<typeof divideProgram> =>
      divideProgram(expanded(), question.seed, pieces);
    return [
      offer(new LearningJob({ program, expanded, decoder, followsBranching, divide, parameters }, question)),
    ];
  }
  return problemFrom({
    scheme: program.isDistinct ? 'model/distinct/1' : 'model/1',
    goal: program.objective?.goal,
    notes,
    readHint,
    assumption: statement.assumption,
    former,
    withParameters: (changes) => programProblem({ ...statement, parameters: changes }),
    // Its positions must differ from those that are for the former tree, and those have no identity.
    identity: statement.identity ?? (former && !holdsFunctions ? 'none' : undefined),
    ...(holdsFunctions ? { data: recipe } : { recipe }),
    ...openedBy<Solution>(function* () {
      if (program.isDistinct) return yield* DistinctSpace.of(expanded(), decoder);
      return new ModelSpace(yield* PropagationEngine.of(expanded()), decoder);
    }),
    offers: {
      ranked: (effort) => [{ open: () => rankProgram(program, decoder, effort) }],
      find: (question) => learning(question, program.search !== 'free' && hasBranching(program)),
      best: (question) =>
        program.objective ? learning(question, program.search === 'fixed' && hasBranching(program)) : [],
    },
  });
}

/** How a thread rebuilds a model. */
export function numberedModel(program: Program): Problem<number[]> {
  return programProblem({ program, decoder: NUMBERS });
}
