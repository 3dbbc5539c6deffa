// Cuts `find` and `best` into shards. Shards that ran under different versions must fit together, so this binary
// tree must stay exactly as it is, though no search walks it.
import { divide } from '../../core/divide.js';
import type { Point } from '../../core/job.js';
import { SOLVED, type Space } from '../../core/protocol.js';
import { type Random, seededRandom } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { AT_LEAST, AT_MOST, Decision, EQUAL, encodeCube } from '../program/cube.js';
import type { Program } from '../program/program.js';
import { ALL_FIXED, Brancher, MOST_LISTED } from './brancher.js';
import { PropagationEngine } from './propagation-engine.js';

/** Where the user has not said how to branch, a larger domain is cut in half. */
const MOST_TRIED_SINGLY = 32;

class ShardSpace implements Space<undefined> {
  /** By level. */
  readonly decisions: Decision[] = [];
  private readonly engine: PropagationEngine;
  private readonly brancher: Brancher;
  /** Weighted degrees (Boussemart, Hemery, Lecoutre and Sais, 2004), unless the user has said how to branch. */
  private readonly weights: Float64Array | undefined;
  private readonly rising: ReadonlySet<number>;
  private readonly random: Random | undefined;

  constructor(engine: PropagationEngine, seed: number | undefined) {
    const { program } = engine;
    this.engine = engine;
    this.weights = program.phases.length > 0 ? undefined : new Float64Array(program.mins.length).fill(1);
    this.brancher = new Brancher(program, engine.domains, this.weights);
    this.rising = new Set(program.objective?.rising);
    this.random = seed === undefined ? undefined : seededRandom(seed);
  }

  expand(): number {
    const { depth } = this.engine.domains.undoStack;
    if (depth === 0 && !this.engine.isRootFeasible) return 0;
    const variable = this.brancher.pick();
    if (variable === ALL_FIXED) return SOLVED;
    this.decisions[depth] = this.decide(variable);
    return 2;
  }

  enter(index: number): boolean {
    const { engine, weights } = this;
    const decision = this.decisions[engine.domains.undoStack.depth];
    engine.domains.undoStack.mark();
    if (engine.settle(this.impose(decision, index === 0))) return true;
    for (const variable of engine.culprit?.variables ?? []) {
      for (const origin of engine.program.origins[variable]) {
        if (weights) weights[origin]++;
        engine.domains.touch(origin);
      }
    }
    engine.culprit = undefined;
    return false;
  }

  leave(): void {
    this.engine.domains.undoStack.undo();
  }

  solution(): undefined {}

  private decide(variable: number): Decision {
    const { weights, random } = this;
    const { domains } = this.engine;
    const { values } = this.brancher.phase;
    const size = domains.size(variable);
    const isSingly =
      values !== 'split' &&
      domains.allowsHoles(variable) &&
      size <= (weights ? MOST_TRIED_SINGLY : MOST_LISTED);
    const isDescending = weights ? this.rising.has(variable) : values === 'descending';
    if (isSingly) {
      const rank = random ? random(size) : isDescending ? size - 1 : 0;
      return new Decision().set(variable, EQUAL, domains.valueAt(variable, rank));
    }
    const middle = domains.middle(variable);
    const isUpper = random ? random(2) === 1 : isDescending;
    return isUpper
      ? new Decision().set(variable, AT_LEAST, middle + 1)
      : new Decision().set(variable, AT_MOST, middle);
  }

  private impose({ variable, kind, value }: Decision, isTrue: boolean): boolean {
    const { domains } = this.engine;
    if (kind === EQUAL) return isTrue ? domains.fix(variable, value) : domains.remove(variable, value);
    if (kind === AT_MOST)
      return isTrue ? domains.setMax(variable, value) : domains.setMin(variable, value + 1);
    return isTrue ? domains.setMin(variable, value) : domains.setMax(variable, value - 1);
  }
}

export function* divideProgram(program: Program, seed: number | undefined, pieces: number): Steps<Point[]> {
  const space = new ShardSpace(yield* PropagationEngine.of(program), seed);
  return yield* divide(space, pieces, (path) => {
    const first = encodeCube(program, { decisions: space.decisions, children: [...path, 0] });
    return (child) => first.with(-1, child);
  });
}
