import type { Random } from '../core/random.js';
import type { Steps } from '../core/steps.js';
import type { SweepPlan } from './plan.js';
import { Stepper } from './stepper.js';
import { viewOf, Workspace, waysOf } from './workspace.js';

const MOST_STATES = 1000;

/** An unbiased guess at the count: a sweep that keeps a random half of its states whenever it has too many. */
export function* guessCount(plan: SweepPlan, random: Random): Steps<number> {
  const workspace = new Workspace(plan);
  const stepper = new Stepper(workspace);
  let [bits, halvings] = [1, 0];
  workspace.clear(workspace.bytesFor(bits));
  workspace.append(workspace.recordOf({ key: plan.root, ways: 1n }, workspace.recordBytes));
  for (const [step, { growth }] of plan.steps.entries()) {
    for (; workspace.count > MOST_STATES; halvings++) workspace.keepSide(random(2 ** 30), random(2));
    bits += Math.log2(growth);
    yield* stepper.step(step, workspace.bytesFor(bits));
  }
  if (workspace.count === 0) return 0;
  return Number(
    waysOf(viewOf(workspace.records()), 0, workspace.keyBytes, workspace.recordBytes) << BigInt(halvings),
  );
}
