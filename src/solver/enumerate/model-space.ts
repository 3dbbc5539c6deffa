import type { Picture } from '../../core/picture.js';
import { SOLVED, type Space } from '../../core/protocol.js';
import type { VariableDecoder } from '../program/formulas.js';
import type { Objective } from '../program/program.js';
import { ALL_FIXED, Brancher, isDescending, isHalved } from './brancher.js';
import { Describer } from './describe.js';
import type { PropagationEngine } from './propagation-engine.js';
import type { UndoableDomains } from './undoable-domains.js';

class Level {
  variable = 0;
  isDescending = false;
  /** 0 if the children are the domain's halves. */
  values = 0;
}

/** The tree of `list` and `count`, which depends on the path alone: a child for each value, or for each half. */
export class ModelSpace<Solution> implements Space<Solution> {
  readonly engine: PropagationEngine;
  private readonly domains: UndoableDomains;
  private readonly decoder: VariableDecoder<Solution>;
  private readonly brancher: Brancher;
  private readonly levels: Level[] = [];
  private madeDescriber: Describer | undefined;

  constructor(engine: PropagationEngine, decoder: VariableDecoder<Solution>) {
    this.engine = engine;
    this.domains = engine.domains;
    this.decoder = decoder;
    this.brancher = new Brancher(engine.program, engine.domains);
  }

  expand(): number {
    const { domains, brancher, levels } = this;
    const { depth } = domains.undoStack;
    if (depth === 0 && !this.engine.isRootFeasible) return 0;
    const variable = brancher.pick();
    if (variable === ALL_FIXED) return SOLVED;
    if (depth === levels.length) levels.push(new Level());
    const level = levels[depth];
    const size = domains.size(variable);
    level.variable = variable;
    level.isDescending = isDescending(brancher.phase.values);
    level.values = isHalved(brancher.phase.values, size) ? 0 : size;
    return level.values || 2;
  }

  allowPauses(): void {
    this.engine.mayPause = true;
  }

  enter(index: number): boolean {
    const { domains } = this;
    if (this.engine.isPaused) return this.engine.settle(true);
    const level = this.levels[domains.undoStack.depth];
    const { variable } = level;
    const rank = this.rankOf(level, index);
    domains.undoStack.mark();
    if (level.values > 0) return this.engine.settle(domains.fix(variable, domains.valueAt(variable, rank)));
    const middle = domains.middle(variable);
    return this.engine.settle(
      rank === 0 ? domains.setMax(variable, middle) : domains.setMin(variable, middle + 1),
    );
  }

  leave(): void {
    this.domains.undoStack.undo();
  }

  solution(): Solution {
    return this.decoder.solution(this.engine.valuesOf(this.engine.program.outputs));
  }

  cost(): number {
    return this.bound() + 0;
  }

  bound(): number {
    const { variable, goal, scale = 1 } = this.engine.program.objective as Objective;
    return (goal === 'maximize' ? this.domains.max(variable) : this.domains.min(variable)) / scale;
  }

  label(index: number): string {
    const { domains, decoder } = this;
    const level = this.levels[domains.undoStack.depth];
    const { variable } = level;
    const rank = this.rankOf(level, index);
    const [sign, value] =
      level.values > 0
        ? ['=', domains.valueAt(variable, rank)]
        : [rank === 0 ? '<=' : '>', domains.middle(variable)];
    return `${this.describer.name(variable)} ${sign} ${decoder.value(variable, value)}`;
  }

  reason(): string {
    const place = this.engine.failedConstraint();
    return place === undefined
      ? 'some variables would each have to be above the next, in a circle'
      : this.describer.failure(place);
  }

  deadEnd(): string {
    return this.reason();
  }

  picture(): Picture {
    return this.describer.picture(this.domains);
  }

  private get describer(): Describer {
    this.madeDescriber ??= new Describer(this.engine.program, this.decoder);
    return this.madeDescriber;
  }

  /** The variable that this node's children decide. */
  variable(): number {
    return this.levels[this.domains.undoStack.depth].variable;
  }

  private rankOf(level: Level, index: number): number {
    return level.isDescending ? (level.values || 2) - 1 - index : index;
  }
}
