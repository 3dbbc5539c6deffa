import type { HelperRole } from '../core/job.js';
import { runSteps } from '../core/steps.js';
import type { SweepPlan } from './plan.js';
import { runNextGroup, type StageWork } from './stage.js';
import { Stepper } from './stepper.js';
import { Workspace } from './workspace.js';

/** Takes part in each stage that it is sent. */
export const helpSweep: HelperRole = (plan: SweepPlan) => {
  const stepper = new Stepper(new Workspace(plan));
  return (work: StageWork, isDismissed) => {
    while (!isDismissed() && runSteps(runNextGroup(stepper, work)));
  };
};
