/** A constraint with `orPay` that a solution breaks, and what is paid for that. One that has no name is given by its formula. */
export interface Broken {
  readonly name: string;
  readonly price: number;
}

/** What a solution comes to. */
export interface Costs {
  /** One for each objective, in their order of rank. */
  readonly costs: readonly number[];
  readonly broken: readonly Broken[];
}
