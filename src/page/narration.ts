import { showCost } from '../jobs/score.js';
import { counted, digits } from './dom.js';
import type { Picture } from './pictures/picture.js';
import { type Moment, NEVER } from './timeline.js';

/** A user's reason may end in a full stop of its own. */
const clause = (reason: string): string => reason.replace(/\.$/, '');

function whyLeft(picture: Picture, moment: Moment): string {
  const { node } = moment;
  if (node.isDeadEnd) return `: it is a dead end, because ${clause(node.reason ?? picture.deadEnd(moment))}`;
  return node.solvedAt !== NEVER && !node.leadsOn
    ? ', to look for more solutions'
    : ': everything after it has been tried';
}

function ending({ node, solutions }: Moment, optimize: boolean): string {
  if (node.reason) return `there is no solution, because ${clause(node.reason)}`;
  if (solutions === 0) return 'it has proved that there is no solution';
  return optimize
    ? 'it has proved that its last solution is the best'
    : `it has found ${counted(solutions, 'solution')}`;
}

/** What a step does, and why. With `optimize`, a solution is one that improves on all before it. */
export function narrate(picture: Picture, moment: Moment, optimize: boolean): string {
  const { type, node, solutions } = moment;
  const { bound } = node.detail;
  switch (type) {
    case 'start':
      return node.reason ? `There is nothing to try, because ${clause(node.reason)}.` : picture.start();
    case 'enter':
      return picture.enter(moment) + (bound === undefined ? '' : ` At best it leads to ${showCost(bound)}.`);
    case 'prune':
      return `Refuse ${picture.name(node)}: ${clause(node.reason ?? 'the problem rules it out here, so nothing below it is tried')}.`;
    case 'solution': {
      const cost = node.cost === undefined ? '' : `, which comes to ${showCost(node.cost)}`;
      return `This is solution ${digits(solutions)}${cost}${optimize ? ', and it is the best so far' : ': every rule holds'}.`;
    }
    case 'leave':
      return `${picture.undo(node)}${whyLeft(picture, moment)}.`;
    case 'end': {
      const isWhole = solutions > 0 && !optimize;
      return `The search is over: ${ending(moment, optimize)}${isWhole ? `, and there are no others${picture.scope ?? ''}` : ''}.`;
    }
  }
}
