import { SOLVED, type Space } from '../../core/protocol.js';
import { ALL_FIXED, Brancher, isHalved } from '../enumerate/brancher.js';
import type { PropagationEngine } from '../enumerate/propagation-engine.js';
import { AT_MOST, type Cube, Decision, EQUAL } from '../program/cube.js';
import type { SearchState } from './search-state.js';

/** A decision, and the shares of the tree that lie below its two children. A cube's own decisions have only one of them. */
class Level extends Decision {
  firstChild = 0;
  firstShare = 0;
  secondShare = 0;
}

/** The binary tree of one cube, on the propagators of enumeration. It refuses whatever cannot beat the best solution. */
export class BranchSpace implements Space<(variable: number) => number> {
  /** The share of the tree that is done. */
  done = 0;
  private readonly state: SearchState;
  private readonly engine: PropagationEngine;
  private readonly brancher: Brancher;
  private readonly levels: Level[] = [];
  private cube: Cube = { decisions: [], children: [] };
  /** That of the node that was last tried. */
  private share = 1;

  constructor(state: SearchState, engine: PropagationEngine) {
    this.state = state;
    this.engine = engine;
    this.brancher = new Brancher(engine.program, engine.domains);
  }

  /** Goes back to the root. */
  aimAt({ decisions, children }: Cube): void {
    const { isRemoved } = this.state.compiled.presolved;
    const isKept = (_: unknown, level: number): boolean => !isRemoved[decisions[level].variable];
    this.engine.reset();
    this.cube = { decisions: decisions.filter(isKept), children: children.filter(isKept) };
    this.done = 0;
    this.share = 1;
  }

  allowPauses(): void {
    this.engine.mayPause = true;
  }

  expand(): number {
    const { engine, brancher, share } = this;
    const { depth } = engine.domains.undoStack;
    if (!engine.isRootFeasible) return 0;
    this.levels[depth] ??= new Level();
    const level = this.levels[depth];
    if (depth < this.cube.decisions.length) {
      const { variable, kind, value } = this.cube.decisions[depth];
      level.set(variable, kind, value).firstChild = this.cube.children[depth];
      level.firstShare = share;
      return 1;
    }
    const variable = brancher.pick();
    if (variable === ALL_FIXED) {
      this.done += share;
      return SOLVED;
    }
    const size = engine.domains.size(variable);
    brancher.decide(variable, level);
    level.firstChild = 0;
    level.firstShare = share / (isHalved(brancher.phase.values, size) ? 2 : size);
    level.secondShare = share - level.firstShare;
    return 2;
  }

  enter(index: number): boolean {
    const { engine } = this;
    const holds = engine.settle(engine.isPaused || this.decide(index));
    if (!holds) this.done += this.share;
    return holds;
  }

  leave(): void {
    this.engine.domains.undoStack.undo();
  }

  /** Reads the values, for as long as the space stays at this node. */
  solution(): (variable: number) => number {
    return (variable) => this.engine.domains.min(variable) + 0;
  }

  private decide(index: number): boolean {
    const { domains } = this.engine;
    const { goal, best, learner } = this.state;
    const { variable, kind, value, firstChild, firstShare, secondShare } =
      this.levels[domains.undoStack.depth];
    const isTrue = firstChild + index === 0;
    this.share = index === 0 ? firstShare : secondShare;
    domains.undoStack.mark();
    learner.nodes++;
    let holds: boolean;
    if (kind === EQUAL) holds = isTrue ? domains.fix(variable, value) : domains.remove(variable, value);
    else if (kind === AT_MOST)
      holds = isTrue ? domains.setMax(variable, value) : domains.setMin(variable, value + 1);
    else holds = isTrue ? domains.setMin(variable, value) : domains.setMax(variable, value - 1);
    return holds && (!best || goal === undefined || domains.raise(goal ^ 1, 1 - best.score));
  }
}
