import type { Picture } from '../../../core/picture.js';
import { SOLVED, type Space } from '../../../core/protocol.js';
import type { VariableDecoder } from '../formulas.js';
import type { Objective } from '../program.js';
import type { Solver } from '../state/solver.js';
import type { TrailedDomains } from '../state/trailed-domains.js';
import { ALL_FIXED, Brancher, isDescending, isHalved } from './brancher.js';
import { Describer } from './describe.js';

class Level {
  variable = 0;
  isDescending = false;
  /** 0 if the children are the domain's halves. */
  values = 0;
}

/** The tree of `list` and `count`, which depends on the path alone: a child for each value, or for each half. */
export class ModelSpace<Solution> implements Space<Solution> {
  private readonly solver: Solver;
  private readonly domains: TrailedDomains;
  private readonly decoder: VariableDecoder<Solution>;
  private readonly brancher: Brancher;
  private readonly levels: Level[] = [];
  private madeDescriber: Describer | undefined;

  constructor(solver: Solver, decoder: VariableDecoder<Solution>) {
    this.solver = solver;
    this.domains = solver.domains;
    this.decoder = decoder;
    this.brancher = new Brancher(solver.program, solver.domains);
  }

  expand(): number {
    const { domains, brancher, levels } = this;
    const { depth } = domains.trail;
    if (depth === 0 && !this.solver.isRootFeasible) return 0;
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
    this.solver.mayPause = true;
  }

  enter(index: number): boolean {
    const { domains } = this;
    if (this.solver.isPaused) return this.solver.settle(true);
    const level = this.levels[domains.trail.depth];
    const { variable } = level;
    const rank = this.rankOf(level, index);
    domains.trail.mark();
    if (level.values > 0) return this.solver.settle(domains.fix(variable, domains.valueAt(variable, rank)));
    const middle = domains.middle(variable);
    return this.solver.settle(
      rank === 0 ? domains.setMax(variable, middle) : domains.setMin(variable, middle + 1),
    );
  }

  leave(): void {
    this.domains.trail.undo();
  }

  solution(): Solution {
    return this.decoder.solution(this.solver.valuesOf(this.solver.program.outputs));
  }

  cost(): number {
    return this.bound() + 0;
  }

  bound(): number {
    const { variable, goal } = this.solver.program.objective as Objective;
    return goal === 'maximize' ? this.domains.max(variable) : this.domains.min(variable);
  }

  label(index: number): string {
    const { domains, decoder } = this;
    const level = this.levels[domains.trail.depth];
    const { variable } = level;
    const rank = this.rankOf(level, index);
    const [sign, value] =
      level.values > 0
        ? ['=', domains.valueAt(variable, rank)]
        : [rank === 0 ? '<=' : '>', domains.middle(variable)];
    return `${this.describer.name(variable)} ${sign} ${decoder.value(variable, value)}`;
  }

  reason(): string {
    const place = this.solver.failedConstraint();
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
    this.madeDescriber ??= new Describer(this.solver.program, this.decoder);
    return this.madeDescriber;
  }

  /** The variable that this node's children decide. */
  variable(): number {
    return this.levels[this.domains.trail.depth].variable;
  }

  private rankOf(level: Level, index: number): number {
    return level.isDescending ? (level.values || 2) - 1 - index : index;
  }
}
