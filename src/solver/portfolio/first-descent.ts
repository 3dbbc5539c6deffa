import { Cursor } from '../../core/cursor.js';
import type { Steps } from '../../core/steps.js';
import { ModelSpace } from '../enumerate/model-space.js';
import { PropagationEngine } from '../enumerate/propagation-engine.js';
import type { Parameters } from '../parameters.js';
import { solutionFrom } from '../program/evaluate.js';
import { NUMBERS } from '../program/formulas.js';
import { type Program, scopeOf } from '../program/program.js';

export interface Descent {
  readonly values: Float64Array | undefined;
  readonly nodes: number;
}

/**
 * The start of a listing, for about as long as presolve and encoding would take. Many models that ask for any solution need
 * hardly any search, and are then spared both.
 */
export function* firstDescent(program: Program, parameters: Parameters, mostNodes: number): Steps<Descent> {
  const { mins, decisions, definitions, rules } = program;
  const mostSteps = parameters.descentSteps + 2 * decisions.length;
  if (mins.length > parameters.mostDescentVariables || mostNodes < 2 * mostSteps)
    return { values: undefined, nodes: 0 };
  const size = definitions
    .concat(rules)
    .reduce((sum, each) => sum + scopeOf(each).length * ('rows' in each ? 8 * each.rows.length : 1), 0);
  if (size > parameters.mostDescentSize) return { values: undefined, nodes: 0 };
  const engine = yield* PropagationEngine.of({ ...program, outputs: decisions });
  const space = new ModelSpace(engine, NUMBERS);
  const cursor = new Cursor(space, { levels: Infinity, suspects: [] });
  for (; cursor.steps < mostSteps && engine.effort() < parameters.descentEffort * (size + 1000); yield) {
    const halt = cursor.advance(8);
    if (halt === 'solution') return { values: solutionFrom(program, space.solution()), nodes: cursor.nodes };
    if (halt === 'done') break;
  }
  return { values: undefined, nodes: cursor.nodes };
}
