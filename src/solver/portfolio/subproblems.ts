import type { Steps } from '../../core/steps.js';
import { linearPickers, type RootSolution } from '../improve/linear-pickers.js';
import { type Neighborhood, Neighborhoods, structuralPickers } from '../improve/neighborhoods.js';
import type { Verdict } from '../learning/learner.js';
import { parametersWith } from '../parameters.js';
import type { Program } from '../program/program.js';
import { CubeSearch } from './cube-search.js';
import { LinearSearch } from './linear-search.js';
import { prepare, SearchState } from './search-state.js';
import type { Strategy } from './strategies.js';

/** The program within the root's bounds, which allow only better solutions, and with the neighborhood's values kept. */
function confined({ program, trail, compiled }: SearchState, { free, center }: Neighborhood): Program {
  const { isRemoved } = compiled.presolved;
  const mins = program.mins.map((min, variable) =>
    isRemoved[variable] ? min : trail.rootLow(2 * variable) + 0,
  );
  const maxs = program.maxs.map((max, variable) =>
    isRemoved[variable] ? max : 0 - trail.rootLow(2 * variable + 1),
  );
  const isWide = (variable: number): boolean =>
    maxs[variable] - mins[variable] > 1 && !compiled.store.values.hasTable(variable);
  // Amounts are left to the simplex, which sets them at little cost, unless they are most of the decisions.
  const leavesAmounts = program.decisions.filter(isWide).length < 0.8 * program.decisions.length;
  for (const variable of program.decisions) {
    if (free.has(variable) || (leavesAmounts && isWide(variable))) continue;
    if (!isRemoved[variable] && compiled.store.domains.has(variable, center[variable]))
      mins[variable] = maxs[variable] = center[variable];
  }
  return { ...program, mins, maxs, phases: [] };
}

/**
 * Neighborhoods for a model whose relaxation is strong. Each is presolved into a small problem of its own, since a simplex
 * would pay for all the fixed columns at every step.
 */
export function subproblemSearch(state: SearchState, linear: LinearSearch): Strategy {
  const { program, trail, random, compiled } = state;
  const parameters = parametersWith(state.parameters, {
    presolveRounds: 2,
    mostWeakRounds: 1,
    leastRoundGain: 0.1,
    neighborhoodGrowth: 1.3,
  });
  let hope = 1;
  let neighborhoods: Neighborhoods | undefined;
  /** A subproblem has a learner of its own, so it can wait between turns. */
  let running: Steps<void> | undefined;
  let improvements = 0;

  function* search(neighborhood: Neighborhood): Steps<Verdict> {
    const part = new SearchState(yield* prepare(confined(state, neighborhood), parameters), true, random);
    const setUpWork = part.compiled.presolved.work + 40 * part.trail.variables;
    const stopAt = part.trail.work + parameters.subproblemWork + 2 * setUpWork;
    trail.work += setUpWork;
    const cubes = new CubeSearch(part);
    let own: LinearSearch | undefined;
    function* turn(): Steps<void> {
      if (!(yield* part.settle())) return;
      own ??= new LinearSearch(part, cubes);
      yield* own.turn(parameters.leastTurnWork);
    }
    while (part.trail.work < stopAt && !part.isFinished() && !cubes.refuted) {
      const before = part.best;
      yield* state.lend(part.learner, turn());
      const { best } = part;
      if (best && best !== before && state.propose((variable) => best.values[variable])) improvements++;
    }
    return part.isFinished() || cubes.refuted ? 'refuted' : 'unknown';
  }

  function* searchNext(kinds: Neighborhoods): Steps<void> {
    improvements = 0;
    kinds.adapt(yield* search(kinds.next(state.guide as Float64Array)), improvements > 0);
    hope = improvements > 0 ? 1 : Math.max(parameters.leastShare / 2, 0.85 * hope);
  }

  return function* (work) {
    neighborhoods ??= new Neighborhoods(
      program,
      [
        ...linearPickers(compiled, () => linear.root as RootSolution, random),
        ...structuralPickers(program, random),
      ],
      parameters,
      random,
    );
    for (const stopAt = trail.work + work; trail.work < stopAt && !state.isFinished(); yield) {
      if (!running && !(yield* state.settle())) break;
      running ??= searchNext(neighborhoods);
      if (running.next().done) running = undefined;
    }
    return parameters.linearShare * linear.strength ** 2 * hope;
  };
}
