/** A verb with its checked options, as plain data that can cross to a thread. Infinity is no limit. */
export interface Question {
  readonly verb: string;
  /** What the verb wants from a job: only how many solutions it met, the solutions too, or those in order. */
  readonly wants: 'totals' | 'solutions' | 'sequence';
  readonly limit: number | bigint;
  readonly timeout: number;
  readonly maxNodes: number;
  readonly seed: number | undefined;
  readonly maxDepth: number | undefined;
  readonly memoMegabytes: number;
  /** For a model: values to start from. */
  readonly hint?: Hint;
  /** Warnings about the options. */
  readonly notes?: readonly string[];
}

export type Hint = readonly (readonly [variable: number, value: number])[];

export interface Restriction {
  readonly given: Hint;
  /** Names of constraints. */
  readonly without: readonly string[];
}

/** Is told of a part of a hint that cannot be used: its place, its value, and what belongs there. */
export type OnMisfit = (place: string, given: unknown, wanted: string) => void;
