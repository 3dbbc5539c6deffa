// What the kernel asks of its driver.

/** The memory has grown, so the driver's views of it are void. */
export declare function onGrowth(): void;
/** The memory is used up. It does not return. */
export declare function onExhaustion(): void;
/** The clause is a list of facts. */
export declare function onLearned(clause: usize, glue: i32): void;
/** Returns whether the propagator's constraint can still hold. */
export declare function runPropagator(index: i32): bool;
/** Gives the facts of a propagator's reason, or a shared one, to `addReason`. */
export declare function explainEntry(
  entry: i32,
  needed: f64,
  view: i32,
  reached: f64,
  cause: i32,
  detail: i32,
): void;
/** Whether the domains imply a cycle of precedences, which wide bounds would creep round without end. */
export declare function hasImpossibleCycle(): bool;
