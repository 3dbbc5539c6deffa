import { showCost } from '../jobs/score.js';
import type { Picture } from './pictures/picture.js';
import type { Recording } from './recording.js';
import { counted, digits } from './text.js';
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

/** A cost with its label, such as "weight 500". */
export const labeledCost = (cost: number, { costName }: Recording): string =>
  costName === 'length' ? counted(cost, 'edge') : `${costName} ${showCost(cost)}`;

/** What a step does, and why. The last step of a recording that was cut says so. */
export function narrate(picture: Picture, moment: Moment, recording: Recording): string {
  const { cut, steps } = recording;
  const isCutHere = cut !== undefined && moment.time === steps.length;
  return `${sentenceFor(picture, moment, recording)}${isCutHere ? ` The page ends here, and the search does not: ${clause(cut)}.` : ''}`;
}

/** With `optimize`, a solution is one that improves on all before it. */
function sentenceFor(picture: Picture, moment: Moment, recording: Recording): string {
  const { optimize } = recording;
  const { type, node, solutions } = moment;
  const { bound } = node.detail;
  switch (type) {
    case 'start':
      return node.reason ? `There is nothing to try, because ${clause(node.reason)}.` : picture.start();
    case 'enter':
      return (
        picture.enter(moment) +
        (bound === undefined ? '' : ` At best it leads to ${labeledCost(bound, recording)}.`)
      );
    case 'prune':
      return `Refuse ${picture.name(node)}: ${clause(node.reason ?? 'the problem rules it out here, so nothing below it is tried')}.`;
    case 'solution': {
      const cost = node.cost === undefined ? '' : `, with ${labeledCost(node.cost, recording)}`;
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
