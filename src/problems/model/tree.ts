import type { Recipe } from '../../core/protocol.js';
import { type Problem, problemFrom } from '../../verbs/verbs.js';
import type { Program } from './program.js';
import { type Legend, ModelSpace } from './search/model-space.js';
import { seeker } from './search/scouts.js';

const NUMBERS: Legend<number[]> = {
  solution: (values) => values,
  name: String,
  value: String,
};

export function programProblem<Solution>(
  program: Program,
  legend: Legend<Solution>,
  notes: readonly string[] = [],
  choiceValues: readonly unknown[] = [],
): Problem<Solution> {
  const holdsFunctions = program.rules.some(({ kind }) => kind === 'predicate' || kind === 'custom');
  const recipe = (): Recipe<Solution> => ({
    factory: 'numberedModel',
    args: [program],
    names: [...program.outputs.map(legend.name), ...choiceValues],
    revive: legend.solution,
  });
  return problemFrom({
    scheme: 'model/1',
    goal: program.objective?.goal,
    notes,
    recipe: holdsFunctions ? undefined : recipe,
    open: () => new ModelSpace(program, legend),
    shortcut: (question) =>
      question.verb === 'find' || question.verb === 'best' ? seeker(program, legend, question) : undefined,
  });
}

/** How a thread rebuilds a model. */
export function numberedModel(program: Program): Problem<number[]> {
  return programProblem(program, NUMBERS);
}
