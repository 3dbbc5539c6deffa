import type { MessagePort } from 'node:worker_threads';
import { runSteps } from '../../core/steps.js';
import type { SweepPlan } from '../../sweep/plan.js';
import { runNextGroup, type StageWork } from '../../sweep/stage.js';
import { Stepper } from '../../sweep/stepper.js';
import { Workspace } from '../../sweep/workspace.js';
import type { HelperSpec } from './helpers.js';

/** Takes part in each stage of a sweep that it is sent, until it is sent null. */
export function helpSweep(port: MessagePort, { plan, dismissal }: HelperSpec): void {
  const stepper = new Stepper(new Workspace(plan as SweepPlan));
  port.on('message', (work: StageWork | null) => {
    if (!work) port.close();
    else while (Atomics.load(dismissal, 0) === 0 && runSteps(runNextGroup(stepper, work)));
  });
}
