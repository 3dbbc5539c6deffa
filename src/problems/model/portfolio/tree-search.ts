import { BUSY } from '../../../core/protocol.js';
import type { Steps } from '../../../core/steps.js';
import { solutionFrom } from '../evaluate.js';
import { ALL_FIXED, Brancher, isHalved } from '../search/brancher.js';
import { AT_MOST, Decision, EQUAL, type Route } from '../search/decisions.js';
import { Solver } from '../state/solver.js';
import type { CubeSearch } from './cube-search.js';
import type { Seeker } from './seeker.js';

/** In the units of a log's work. */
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
  private readonly seeker: Seeker;
  private readonly cubes: CubeSearch;
  private readonly solver: Solver;
  private readonly brancher: Brancher;
  private readonly levels: Level[] = [];
  private depth = 0;
  private cube: Route | undefined;
  /** Whether the deepest level's child holds, and is on the trail. */
  private isEntered = false;
  /** The share of the cube's tree that is done. */
  private done = 0;

  static *of(seeker: Seeker, cubes: CubeSearch): Steps<TreeSearch> {
    return new TreeSearch(seeker, cubes, yield* Solver.of(seeker.program));
  }

  private constructor(seeker: Seeker, cubes: CubeSearch, solver: Solver) {
    this.seeker = seeker;
    this.cubes = cubes;
    this.solver = solver;
    this.brancher = new Brancher(seeker.program, solver.domains);
    solver.mayPause = true;
  }

  /** Returns whether the end is in sight. */
  *turn(work: number): Steps<boolean> {
    const { seeker, cubes, solver } = this;
    const { log, learner } = seeker;
    if (this.cube !== cubes.cube) this.restart(cubes.cube);
    const [doneBefore, stopAt] = [this.done, log.work + work];
    while (log.work < stopAt && this.cube === cubes.cube && !seeker.isFinished()) {
      const [effort, nodes] = [solver.effort(), learner.nodes];
      const isOpen = this.advance(Math.min(learner.nodeLimit, nodes + NODES_BETWEEN_PAUSES));
      log.work +=
        Math.ceil(WORK_PER_EFFORT * (solver.effort() - effort)) + WORK_PER_NODE * (learner.nodes - nodes);
      if (!isOpen) {
        cubes.refuted = this.cube;
        break;
      }
      yield;
    }
    return (1 - this.done) * work < (this.done - doneBefore) * PATIENCE * log.work;
  }

  private restart(cube: Route): void {
    this.solver.reset();
    this.cube = cube;
    this.depth = this.done = 0;
    this.isEntered = this.solver.isRootFeasible;
  }

  /** Searches up to a number of nodes, a solution or a pause. Returns false at the end of the cube. */
  private advance(nodeLimit: number): boolean {
    const { seeker, solver } = this;
    try {
      if (solver.isPaused) this.note(solver.settle(true));
      while (seeker.learner.nodes < nodeLimit) {
        if (!this.isEntered) {
          if (!this.backtrack()) return false;
        } else if (!this.branch()) {
          seeker.offer(solutionFrom(seeker.program, solver.valuesOf(seeker.program.decisions)));
          if (this.depth > 0) solver.domains.trail.undo();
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
    const { domains } = this.solver;
    const { decisions, children } = this.cube as Route;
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
    const top = (this.cube as Route).decisions.length;
    while (this.depth > top && this.levels[this.depth - 1].child === 1)
      if (--this.depth > 0) this.solver.domains.trail.undo();
    if (this.depth <= top) return false;
    this.levels[this.depth - 1].child = 1;
    return true;
  }

  private enter({ variable, kind, value, child }: Level): void {
    const { seeker, solver } = this;
    const { domains } = solver;
    const { goal, best } = seeker;
    domains.trail.mark();
    seeker.learner.nodes++;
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
    this.note(solver.settle(holds));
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
