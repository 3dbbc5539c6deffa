import { BUSY } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import { ALL_FIXED, Brancher, isHalved } from '../enumerate/brancher.js';
import { PropagationEngine } from '../enumerate/propagation-engine.js';
import { AT_MOST, type Cube, Decision, EQUAL } from '../program/cube.js';
import { solutionFrom } from '../program/evaluate.js';
import type { CubeSearch } from './cube-search.js';
import type { SearchState } from './search-state.js';

/** In the units of a trail's work. */
const [WORK_PER_NODE, WORK_PER_EFFORT] = [8, 1 / 3];
const NODES_BETWEEN_PAUSES = 64;
/** The tree counts as small if, at its present pace, it would end within this many times all the work so far. */
const PATIENCE = 10;

/** A decision, the child being searched, and the shares of the tree that lie below its two children. */
class Level extends Decision {
  child = 0;
  firstShare = 0;
  secondShare = 0;
}

/**
 * Branch and bound on the propagators of enumeration, with no learning. Its nodes cost a small fraction of a
 * conflict, so it wins where failures have nothing in common, as in a Golomb ruler. It measures its way through the
 * tree, and so can tell the portfolio when the end is in sight.
 */
export class TreeSearch {
  private readonly state: SearchState;
  private readonly cubes: CubeSearch;
  private readonly engine: PropagationEngine;
  private readonly brancher: Brancher;
  private readonly levels: Level[] = [];
  private depth = 0;
  private cube: Cube | undefined;
  /** Whether the deepest level's child holds, and is on the undo stack. */
  private isEntered = false;
  /** The share of the cube's tree that is done. */
  private done = 0;

  static *of(state: SearchState, cubes: CubeSearch): Steps<TreeSearch> {
    return new TreeSearch(state, cubes, yield* PropagationEngine.of(state.program));
  }

  private constructor(state: SearchState, cubes: CubeSearch, engine: PropagationEngine) {
    this.state = state;
    this.cubes = cubes;
    this.engine = engine;
    this.brancher = new Brancher(state.program, engine.domains);
    engine.mayPause = true;
  }

  /** Returns whether the end is in sight. */
  *turn(work: number): Steps<boolean> {
    const { state, cubes, engine } = this;
    const { trail, learner } = state;
    if (this.cube !== cubes.cube) this.restart(cubes.cube);
    const [doneBefore, stopAt] = [this.done, trail.work + work];
    while (trail.work < stopAt && this.cube === cubes.cube && !state.isFinished()) {
      const [effort, nodes] = [engine.effort(), learner.nodes];
      const isOpen = this.advance(Math.min(learner.nodeLimit, nodes + NODES_BETWEEN_PAUSES));
      trail.work +=
        Math.ceil(WORK_PER_EFFORT * (engine.effort() - effort)) + WORK_PER_NODE * (learner.nodes - nodes);
      if (!isOpen) {
        cubes.refuted = this.cube;
        break;
      }
      yield;
    }
    return (1 - this.done) * work < (this.done - doneBefore) * PATIENCE * trail.work;
  }

  private restart(cube: Cube): void {
    this.engine.reset();
    this.cube = cube;
    this.depth = this.done = 0;
    this.isEntered = this.engine.isRootFeasible;
  }

  /** Searches up to a number of nodes, a solution or a pause. Returns false at the end of the cube. */
  private advance(nodeLimit: number): boolean {
    const { state, engine } = this;
    try {
      if (engine.isPaused) this.note(engine.settle(true));
      while (state.learner.nodes < nodeLimit) {
        if (!this.isEntered) {
          if (!this.backtrack()) return false;
        } else if (!this.branch()) {
          state.offer(solutionFrom(state.program, engine.valuesOf(state.program.decisions)));
          if (this.depth > 0) engine.domains.undoStack.undo();
          this.note(false);
          break;
        }
        this.enter(this.levels[this.depth - 1]);
      }
    } catch (thrown) {
      if (thrown !== BUSY) throw thrown;
    }
    return true;
  }

  /** Adds a level: the cube's next decision, or else the brancher's. Returns false at a solution. */
  private branch(): boolean {
    const { domains } = this.engine;
    const { decisions, children } = this.cube as Cube;
    const share = this.share();
    const level = this.levels[this.depth] ?? new Level();
    this.levels[this.depth] = level;
    if (this.depth < decisions.length) {
      const { variable, kind, value } = decisions[this.depth];
      level.set(variable, kind, value).child = children[this.depth++];
      level.firstShare = level.secondShare = share;
      return true;
    }
    const variable = this.brancher.pick();
    if (variable === ALL_FIXED) return false;
    const size = domains.size(variable);
    this.brancher.decide(variable, level);
    level.child = 0;
    level.firstShare = share / (isHalved(this.brancher.phase.values, size) ? 2 : size);
    level.secondShare = share - level.firstShare;
    this.depth++;
    return true;
  }

  /** Moves to the next child that is left, if there is one below the cube. */
  private backtrack(): boolean {
    const top = (this.cube as Cube).decisions.length;
    while (this.depth > top && this.levels[this.depth - 1].child === 1)
      if (--this.depth > 0) this.engine.domains.undoStack.undo();
    if (this.depth <= top) return false;
    this.levels[this.depth - 1].child = 1;
    return true;
  }

  private enter({ variable, kind, value, child }: Level): void {
    const { state, engine } = this;
    const { domains } = engine;
    const { goal, best } = state;
    domains.undoStack.mark();
    state.learner.nodes++;
    let holds: boolean;
    if (kind === EQUAL) holds = child === 0 ? domains.fix(variable, value) : domains.remove(variable, value);
    else if (kind === AT_MOST)
      holds = child === 0 ? domains.setMax(variable, value) : domains.setMin(variable, value + 1);
    else holds = child === 0 ? domains.setMin(variable, value) : domains.setMax(variable, value - 1);
    if (best && goal !== undefined)
      holds &&=
        (goal & 1) === 0
          ? domains.setMax(goal >> 1, best.score - 1)
          : domains.setMin(goal >> 1, 1 - best.score);
    this.note(engine.settle(holds));
  }

  private note(holds: boolean): void {
    this.isEntered = holds;
    if (!holds) this.done += this.share();
  }

  private share(): number {
    if (this.depth === 0) return 1;
    const { child, firstShare, secondShare } = this.levels[this.depth - 1];
    return child === 0 ? firstShare : secondShare;
  }
}
