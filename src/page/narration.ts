import { counted, digits } from './dom.js';
import type { Picture } from './pictures/picture.js';
import { type Moment, NEVER } from './timeline.js';

function whyLeft(picture: Picture, moment: Moment): string {
  const { node } = moment;
  if (node.isDeadEnd) return `: it is a dead end, because ${picture.deadEnd(moment)}`;
  return node.solvedAt !== NEVER && !node.leadsOn
    ? ', to look for more solutions'
    : ': everything after it has been tried';
}

/** One sentence on what a step does, and why. With `optimize`, a solution is one that improves on all before it. */
export function narrate(picture: Picture, moment: Moment, optimize: boolean): string {
  const { type, node, solutions } = moment;
  switch (type) {
    case 'start':
      return picture.start();
    case 'enter':
      return picture.enter(moment);
    case 'prune':
      return optimize && solutions > 0
        ? `Refuse “${node.label}”: it breaks a rule, or cannot beat the best so far.`
        : picture.prune(moment);
    case 'solution':
      return `This is solution ${digits(solutions)}${optimize ? ', and the best so far' : ': every rule holds'}.`;
    case 'leave':
      return optimize && solutions > 0 && node.isDeadEnd
        ? `${picture.undo(node)}: it leads to nothing better than the best so far.`
        : `${picture.undo(node)}${whyLeft(picture, moment)}.`;
    case 'end':
      if (solutions === 0) return 'The search is over: it has proved that there is no solution.';
      return optimize
        ? 'The search is over: it has proved that its last solution is the best.'
        : `The search is over: it has found ${counted(solutions, 'solution')}, and there are no others.`;
  }
}
