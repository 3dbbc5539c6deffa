import type { Picture } from '../../core/picture.js';
import { BUSY, SOLVED, type Space } from '../../core/protocol.js';
import { runSteps, type Steps } from '../../core/steps.js';
import { scoreOf } from '../../jobs/score.js';
import type { VariableDecoder } from '../program/formulas.js';
import type { Phase, Program } from '../program/program.js';
import { ModelSpace } from './model-space.js';
import { listOutputs, type OutputListing, OutputTable } from './output-table.js';
import { PropagationEngine } from './propagation-engine.js';

const NODES_BETWEEN_PAUSES = 256;
/** After so many steps with no solution, the program's own tree gets one step for every few more. */
const [LEAST_BARREN_STEPS, STEPS_PER_LISTING_STEP] = [64, 4];

function withOutputsFirst(program: Program): Program {
  const outputs = new Set(program.outputs);
  const branched = new Set(program.phases.flatMap(({ variables }) => variables));
  const phasesOf = (areOutputs: boolean): Phase[] =>
    program.phases.map((phase) => ({
      ...phase,
      variables: phase.variables.filter((each) => outputs.has(each) === areOutputs),
    }));
  const variables = [...outputs].filter((variable) => !branched.has(variable)).sort((a, b) => a - b);
  return {
    ...program,
    phases: [
      ...phasesOf(true),
      { variables, pick: 'smallest-domain', values: 'ascending' },
      ...phasesOf(false),
    ],
  };
}

/**
 * The tree of a model whose solutions count as one if their outputs agree. It branches on the outputs. Once they are fixed,
 * a node has one child, which can be entered if the other variables have some completion.
 *
 * Outputs may say so little that this tree is far larger than the program's own. So while it finds nothing, that other tree
 * is listed a little at a time. If the listing ends, only the nodes that lead to one of its solutions are entered.
 */
export class DistinctSpace<Solution> implements Space<Solution> {
  readonly engine: PropagationEngine;
  private readonly inner: ModelSpace<Solution>;
  private readonly outputs: ReadonlySet<number>;
  /** At a node whose outputs are fixed, how many children the inner tree has there. Elsewhere 0. */
  private restWidth = 0;
  private isCompleted = false;
  private completing: Steps<number> | undefined;
  /** The best completion is sought only for a search that asks for bounds. Any other takes the first. */
  private wantsCosts = false;
  private bestScore: number | undefined;
  private listing: OutputListing | undefined;
  private table: OutputTable | undefined;
  private barrenSteps = 0;
  private isRefusedByTable = false;

  static *of<Solution>(program: Program, decoder: VariableDecoder<Solution>): Steps<DistinctSpace<Solution>> {
    return new DistinctSpace(yield* PropagationEngine.of(withOutputsFirst(program)), program, decoder);
  }

  private constructor(engine: PropagationEngine, program: Program, decoder: VariableDecoder<Solution>) {
    this.engine = engine;
    this.inner = new ModelSpace(engine, decoder);
    this.outputs = new Set(program.outputs);
    if (program.decisions.some((variable) => !this.outputs.has(variable)))
      this.listing = listOutputs(program);
  }

  expand(): number {
    const width = this.isCompleted ? SOLVED : this.inner.expand();
    if (width === SOLVED) this.barrenSteps = 0;
    if (this.isCompleted) return SOLVED;
    this.restWidth = width > 0 && !this.outputs.has(this.inner.variable()) ? width : 0;
    return this.restWidth > 0 ? 1 : width;
  }

  allowPauses(): void {
    this.inner.allowPauses();
  }

  enter(index: number): boolean {
    if (this.restWidth === 0) return this.enterByOutput(index);
    this.completing ??= this.complete(this.wantsCosts);
    let step = this.completing.next();
    for (; !step.done; step = this.completing.next()) if (this.engine.mayPause) throw BUSY;
    this.completing = undefined;
    this.bestScore = this.wantsCosts ? step.value : undefined;
    this.isCompleted = step.value < Infinity;
    return this.isCompleted;
  }

  leave(): void {
    if (!this.isCompleted) {
      this.inner.leave();
      this.restWidth = 0;
    }
    this.isCompleted = false;
  }

  solution(): Solution {
    return this.inner.solution();
  }

  cost(): number {
    if (!this.isCompleted) return this.inner.cost();
    this.bestScore ??= runSteps(this.complete(true));
    return this.scoreOf(this.bestScore) + 0;
  }

  bound(): number {
    this.wantsCosts = true;
    return this.isCompleted ? this.cost() : this.inner.bound();
  }

  label(index: number): string {
    return this.restWidth > 0 ? 'the other variables' : this.inner.label(index);
  }

  reason(): string {
    if (this.isRefusedByTable) return 'no solution has these values';
    return this.restWidth > 0 ? 'no values for them keep all the rules' : this.inner.reason();
  }

  deadEnd(): string {
    return this.inner.deadEnd();
  }

  picture(): Picture {
    return this.inner.picture();
  }

  private enterByOutput(index: number): boolean {
    const { domains } = this.engine;
    this.isRefusedByTable = false;
    this.countBarrenStep();
    if (!this.inner.enter(index)) return false;
    this.isRefusedByTable = this.table?.allows(domains, domains.undoStack.depth) === false;
    if (this.isRefusedByTable) this.inner.leave();
    return !this.isRefusedByTable;
  }

  /** Only a search that can pause lists. Probes and the cuts of shards must see the tree as it is. */
  private countBarrenStep(): void {
    if (!this.listing || !this.engine.mayPause || ++this.barrenSteps < LEAST_BARREN_STEPS) return;
    const { done, value } = this.listing.next();
    if (!done) {
      this.barrenSteps -= STEPS_PER_LISTING_STEP * (value || 0);
      return;
    }
    this.listing = undefined;
    this.table = value && new OutputTable(this.engine.program.outputs, value);
  }

  private scoreOf(cost: number): number {
    return scoreOf(cost, this.engine.program.objective?.goal ?? 'minimize');
  }

  /** Searches the inner tree below this node, and comes back. Returns the best score, 0 if any will do, or Infinity. */
  private *complete(isOptimizing: boolean): Steps<number> {
    const { inner } = this;
    const score = (): number => (isOptimizing ? this.scoreOf(inner.bound()) : 0);
    const least = score();
    const levels = [{ next: 0, width: this.restWidth }];
    let best = Infinity;
    for (let nodes = 1; levels.length > 0; nodes++) {
      if (nodes % NODES_BETWEEN_PAUSES === 0) yield;
      const level = levels[levels.length - 1];
      if (level.next === level.width || best === least) {
        levels.pop();
        if (levels.length > 0) inner.leave();
        continue;
      }
      let isEntered: boolean;
      this.countBarrenStep();
      try {
        isEntered = inner.enter(level.next);
      } catch (thrown) {
        if (thrown !== BUSY) throw thrown;
        yield;
        continue;
      }
      level.next++;
      if (!isEntered) continue;
      const width = score() < best ? inner.expand() : 0;
      if (width === SOLVED) best = score();
      levels.push({ next: 0, width: Math.max(0, width) });
    }
    return best;
  }
}
