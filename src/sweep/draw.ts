import { type Drawing, type Draws, nodesLeft } from '../core/effort.js';
import type { Offer } from '../core/job.js';
import type { Steps } from '../core/steps.js';
import { drawRanks } from '../jobs/draw.js';
import { type Sweepable, suitsSweep } from './choice.js';
import { memoryFor, type SweepPlan } from './plan.js';
import { type Choices, Unranker } from './unrank.js';

function* drawBySweep<Solution>(
  plan: SweepPlan,
  drawing: Drawing,
  decode: (choices: Choices) => Solution,
): Steps<Draws<Solution>> {
  const unranker = new Unranker(plan, memoryFor(drawing.question));
  const { stepper } = unranker;
  const steps = unranker.run((total) => drawRanks(drawing.random, total, drawing.draws));
  const { nodes } = drawing;
  stepper.nodeLimit = nodesLeft(drawing);
  for (; ; yield) {
    const { done, value } = steps.next();
    drawing.nodes = nodes + stepper.nodes;
    if (!done) continue;
    if (!value) return 'memory';
    const solutions: Solution[] = [];
    for (const choices of value) if (solutions.push(decode(choices)) % 64 === 0) yield;
    return solutions;
  }
}

export const offerSweptDraws = <Solution>(
  problem: Sweepable,
  drawing: Drawing,
  decode: (choices: Choices) => Solution,
): Offer<Steps<Draws<Solution>>> => ({
  suits: () => suitsSweep(problem, drawing.question),
  open: () => drawBySweep(problem.plan() as SweepPlan, drawing, decode),
});
