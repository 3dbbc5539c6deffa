import { type JobOffer, offer } from '../../core/job.js';
import type { Recipe } from '../../core/protocol.js';
import { openedBy } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import type { Program } from './program.js';
import { ModelSpace, type VariableDecoder } from './search/model-space.js';
import { seeker } from './search/scouts.js';
import { Solver } from './state/solver.js';

const NUMBERS: VariableDecoder<number[]> = {
  solution: (values) => values,
  name: String,
  value: String,
};

export function programProblem<Solution>(
  program: Program,
  decoder: VariableDecoder<Solution>,
  notes: readonly string[] = [],
  choiceValues: readonly unknown[] = [],
): Problem<Solution> {
  const holdsFunctions = program.rules.some(({ kind }) => kind === 'predicate' || kind === 'custom');
  const recipe = (): Recipe<Solution> => ({
    factory: 'numberedModel',
    args: [program],
    names: [...program.outputs.map(decoder.name), ...choiceValues],
    revive: decoder.solution,
  });
  const offers = (question: Question): JobOffer<Solution>[] => [offer(seeker(program, decoder, question))];
  return problemFrom({
    scheme: 'model/1',
    goal: program.objective?.goal,
    notes,
    ...(holdsFunctions ? { identity: recipe } : { recipe }),
    ...openedBy(function* () {
      return new ModelSpace(yield* Solver.of(program), decoder);
    }),
    jobs: { find: offers, best: offers },
  });
}

/** How a thread rebuilds a model. */
export function numberedModel(program: Program): Problem<number[]> {
  return programProblem(program, NUMBERS);
}
