import { type Drawing, type Draws, nodesLeft } from '../../core/effort.js';
import type { Steps } from '../../core/steps.js';
import { drawRanks } from '../../jobs/draw.js';
import { memoryFor, type SweepPlan } from './plan.js';
import { type Choices, Unranker } from './unrank.js';

export function* drawBySweep<Solution>(
  plan: SweepPlan,
  drawing: Drawing,
  decode: (choices: Choices) => Solution,
): Steps<Draws<Solution>> {
  const unranker = new Unranker(plan, memoryFor(drawing.question));
  const { sweeper } = unranker;
  const steps = unranker.run((total) => drawRanks(drawing.random, total, drawing.draws));
  const { nodes } = drawing;
  sweeper.nodeLimit = nodesLeft(drawing);
  for (; ; yield) {
    const { done, value } = steps.next();
    drawing.nodes = nodes + sweeper.nodes;
    if (!done) continue;
    if (!value) return 'memory';
    const solutions: Solution[] = [];
    for (const choices of value) if (solutions.push(decode(choices)) % 64 === 0) yield;
    return solutions;
  }
}
