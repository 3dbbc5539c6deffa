import type { Picture } from '../../core/picture.js';
import { BUSY, SOLVED, type Space } from '../../core/protocol.js';
import { runSteps, type Steps } from '../../core/steps.js';
import { scoreOf } from '../../jobs/score.js';
import type { VariableDecoder } from '../program/formulas.js';
import type { Phase, Program } from '../program/program.js';
import { ModelSpace } from './model-space.js';
import { PropagationEngine } from './propagation-engine.js';

const NODES_BETWEEN_PAUSES = 256;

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
 */
export class DistinctSpace<Solution> implements Space<Solution> {
  private readonly engine: PropagationEngine;
  private readonly inner: ModelSpace<Solution>;
  private readonly outputs: ReadonlySet<number>;
  /** At a node whose outputs are fixed, how many children the inner tree has there. Elsewhere 0. */
  private restWidth = 0;
  private isCompleted = false;
  private completing: Steps<number> | undefined;
  /** The best completion is sought only for a search that asks for bounds. Any other takes the first. */
  private wantsCosts = false;
  private bestScore: number | undefined;

  static *of<Solution>(program: Program, decoder: VariableDecoder<Solution>): Steps<DistinctSpace<Solution>> {
    return new DistinctSpace(yield* PropagationEngine.of(withOutputsFirst(program)), decoder);
  }

  private constructor(engine: PropagationEngine, decoder: VariableDecoder<Solution>) {
    this.engine = engine;
    this.inner = new ModelSpace(engine, decoder);
    this.outputs = new Set(engine.program.outputs);
  }

  expand(): number {
    if (this.isCompleted) return SOLVED;
    const width = this.inner.expand();
    this.restWidth = width > 0 && !this.outputs.has(this.inner.variable()) ? width : 0;
    return this.restWidth > 0 ? 1 : width;
  }

  allowPauses(): void {
    this.inner.allowPauses();
  }

  enter(index: number): boolean {
    if (this.restWidth === 0) return this.inner.enter(index);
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
    return this.restWidth > 0 ? 'no values for them keep all the rules' : this.inner.reason();
  }

  deadEnd(): string {
    return this.inner.deadEnd();
  }

  picture(): Picture {
    return this.inner.picture();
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
