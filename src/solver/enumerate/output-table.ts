import { Cursor } from '../../core/cursor.js';
import { NUMBERS } from '../program/formulas.js';
import type { Program } from '../program/program.js';
import type { Domains } from './domains.js';
import { ModelSpace } from './model-space.js';
import { PropagationEngine } from './propagation-engine.js';

/** The most values that are read from solutions before the table is given up. */
const MOST_VALUES = 500_000;
const STEPS_PER_TURN = 32;

/** It yields the steps of each turn, and nothing while it sets up. It returns undefined if the solutions are too many. */
// biome-ignore lint/suspicious/noConfusingVoidType: it delegates to `Steps`, which yield void.
export type OutputListing = Generator<number | void, number[][] | undefined, void>;

/** The different outputs of a program's solutions. */
export function* listOutputs(program: Program): OutputListing {
  const space = new ModelSpace(yield* PropagationEngine.of(program), NUMBERS);
  const cursor = new Cursor(space, { levels: Infinity, suspects: [] });
  const rows = new Map<string, number[]>();
  for (let values = 0; values < MOST_VALUES; yield STEPS_PER_TURN) {
    const halt = cursor.advance(STEPS_PER_TURN);
    if (halt === 'done') return [...rows.values()];
    if (halt !== 'solution') continue;
    const row = space.solution();
    rows.set(String(row), row);
    values += row.length + 1;
  }
  return undefined;
}

/** Follows a path down a tree, and knows which outputs are still possible there. */
export class OutputTable {
  private readonly outputs: readonly number[];
  private readonly all: readonly number[][];
  /** By depth. Those above the node where the table was made are missing. */
  private readonly live: (readonly number[][] | undefined)[] = [];

  constructor(outputs: readonly number[], rows: readonly number[][]) {
    this.outputs = outputs;
    this.all = rows;
  }

  /** To be called on entering each node. Says whether any solution lies below it. */
  allows(domains: Domains, depth: number): boolean {
    const rows = (this.live[depth - 1] ?? this.all).filter((row) =>
      this.outputs.every((variable, column) => domains.has(variable, row[column])),
    );
    this.live[depth] = rows;
    return rows.length > 0;
  }
}
