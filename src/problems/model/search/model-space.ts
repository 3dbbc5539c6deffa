import { SOLVED, type Space } from '../../../core/protocol.js';
import type { Objective } from '../program.js';
import type { Domains } from '../state/domains.js';
import type { Solver } from '../state/solver.js';
import { ALL_FIXED, Brancher, MOST_LISTED } from './brancher.js';

/** Says what a program's numbers mean in the user's model. */
export interface VariableDecoder<Solution> {
  /** From the values of the program's outputs. */
  solution(values: number[]): Solution;
  name(variable: number): string;
  value(variable: number, value: number): string;
}

/** What every search of a program has, however it branches. */
export abstract class SolverSpace<Solution> implements Space<Solution> {
  readonly solver: Solver;
  protected readonly domains: Domains;
  protected readonly decoder: VariableDecoder<Solution>;

  constructor(solver: Solver, decoder: VariableDecoder<Solution>) {
    this.solver = solver;
    this.domains = this.solver.domains;
    this.decoder = decoder;
  }

  abstract expand(): number;
  abstract enter(index: number): boolean;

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
}

class Level {
  variable = 0;
  isDescending = false;
  /** 0 if the children are the domain's halves. */
  values = 0;
}

/** The tree of `list` and `count`, which depends on the path alone: a child for each value, or for each half. */
export class ModelSpace<Solution> extends SolverSpace<Solution> {
  private readonly brancher = new Brancher(this.solver.program, this.domains);
  private readonly levels: Level[] = [];

  expand(): number {
    const { domains, brancher, levels } = this;
    const { depth } = domains.trail;
    if (depth === 0 && !this.solver.restart()) return 0;
    const variable = brancher.pick();
    if (variable === ALL_FIXED) return SOLVED;
    if (depth === levels.length) levels.push(new Level());
    const level = levels[depth];
    const size = domains.size(variable);
    level.variable = variable;
    level.isDescending = brancher.phase.values === 'descending';
    level.values = size > MOST_LISTED || brancher.phase.values === 'split' ? 0 : size;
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

  label(index: number): string {
    const { domains, decoder } = this;
    const level = this.levels[domains.trail.depth];
    const { variable } = level;
    const rank = this.rankOf(level, index);
    const [sign, value] =
      level.values > 0
        ? ['=', domains.valueAt(variable, rank)]
        : [rank === 0 ? '<=' : '>', domains.middle(variable)];
    return `${decoder.name(variable)} ${sign} ${decoder.value(variable, value)}`;
  }

  private rankOf({ isDescending, values }: Level, index: number): number {
    return isDescending ? (values || 2) - 1 - index : index;
  }
}
