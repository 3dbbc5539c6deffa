import { Cursor } from '../../core/cursor.js';
import type { Steps } from '../../core/steps.js';
import { PropagationEngine } from '../enumerate/propagation-engine.js';
import type { Cube } from '../program/cube.js';
import { BranchSpace } from './branch-space.js';
import type { CubeSearch } from './cube-search.js';
import type { SearchState } from './search-state.js';
import type { Strategy } from './strategies.js';

/** In the units of a trail's work. */
const [WORK_PER_NODE, WORK_PER_EFFORT] = [8, 1 / 3];
const NODES_BETWEEN_PAUSES = 64;
const NO_LIMIT = { levels: Infinity, suspects: [] };

/**
 * Branch and bound with no learning. Its nodes cost a small fraction of a conflict, so it wins where failures have
 * nothing in common, as in a Golomb ruler. It measures its way through the tree, and asks for more turns when the end is in sight.
 */
export function treeSearch(state: SearchState, cubes: CubeSearch): Strategy {
  const { trail, learner, program, original, parameters } = state;
  let search: { engine: PropagationEngine; space: BranchSpace } | undefined;
  let aim: { cube: Cube; cursor: Cursor<unknown> } | undefined;
  function* open(): Steps<NonNullable<typeof search>> {
    // The original's decisions are branched on last, in case propagation leaves one of them open.
    const decisions = [...new Set([...program.decisions, ...original.decisions])];
    const named = new Set(program.phases.flatMap(({ variables }) => variables));
    const own = program.decisions.filter((variable) => !named.has(variable));
    const phases = [
      ...program.phases,
      { variables: own, pick: 'smallest-domain', values: 'ascending' } as const,
    ];
    const engine = yield* PropagationEngine.of({ ...program, phases, decisions });
    return { engine, space: new BranchSpace(state, engine) };
  }
  return function* (work) {
    search ??= yield* open();
    const { engine, space } = search;
    if (aim?.cube !== cubes.cube) {
      space.aimAt(cubes.cube);
      aim = { cube: cubes.cube, cursor: new Cursor(space, NO_LIMIT) };
    }
    const { cube, cursor } = aim;
    const [doneBefore, stopAt] = [space.done, trail.work + work];
    for (; trail.work < stopAt && cube === cubes.cube && !state.isFinished(); yield) {
      const [effort, nodes] = [engine.effort(), learner.nodes];
      const halt = cursor.advance(Math.min(learner.nodeLimit - nodes, NODES_BETWEEN_PAUSES));
      trail.work +=
        Math.ceil(WORK_PER_EFFORT * (engine.effort() - effort)) + WORK_PER_NODE * (learner.nodes - nodes);
      if (halt === 'solution') state.propose(space.solution());
      if (halt !== 'done') continue;
      cubes.refuted = cube;
      break;
    }
    const isInSight =
      (1 - space.done) * work < (space.done - doneBefore) * parameters.treePatience * trail.work;
    return isInSight ? parameters.treeShare : 0;
  };
}
