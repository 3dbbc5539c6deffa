// Long computations, such as a large problem's set-up, written so that they can be interrupted.

/** A computation that yields every few milliseconds, so that its driver can check the clock or let others run. */
export type Steps<Value> = Generator<void, Value, void>;

/** Whether a loop of quick turns should yield at this one. */
export const isTimeToYield = (turn: number): boolean => (turn & 0x3fff) === 0x3fff;

export function runSteps<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Takes at least one step, and goes on until the computation ends or the time is up. */
export function runStepsFor<Value>(steps: Steps<Value>, ms: number): IteratorResult<void, Value> {
  const deadline = performance.now() + ms;
  for (;;) {
    const step = steps.next();
    if (step.done || performance.now() >= deadline) return step;
  }
}

/** A value that is computed once, on first use. A caller that stops part way leaves its progress to the next. */
export interface Lazy<Value> {
  (): Value;
  inSteps(): Steps<Value>;
}

export function lazily<Value>(compute: () => Steps<Value>): Lazy<Value> {
  let running: Steps<Value> | undefined;
  let last: IteratorResult<void, Value> | undefined;
  function* inSteps(): Steps<Value> {
    while (!last?.done) {
      // A generator that has thrown cannot go on, so it is kept only after a step that succeeds.
      const steps = running ?? compute();
      running = undefined;
      last = steps.next();
      running = steps;
      if (!last.done) yield;
    }
    return last.value;
  }
  return Object.assign(() => (last?.done ? last.value : runSteps(inSteps())), { inSteps });
}

/** The same computation, but given up, with undefined as its value, once `shouldStop` says so. */
export function* until<Value>(shouldStop: () => boolean, steps: Steps<Value>): Steps<Value | undefined> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (shouldStop()) return undefined;
    yield;
  }
}

/** A computation that has its value after one step. */
export function* justValue<Value>(value: Value): Steps<Value> {
  yield;
  return value;
}
