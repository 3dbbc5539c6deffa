import { byId, html, setText } from '../dom.js';
import { labeledCost } from '../narration.js';
import type { Recording } from '../recording.js';
import { digits } from '../text.js';
import type { Moment, SearchNode } from '../timeline.js';

const MOST_LISTED = 100;
/** Making the list is slow beside a frame, so during play or a drag it may lag this long. */
const MOST_STALE_MS = 250;

let catchingUp: ReturnType<typeof setTimeout> | undefined;

function choicesTo(solved: SearchNode): string {
  const labels: string[] = [];
  for (let node = solved; node.parent; node = node.parent) labels.push(node.label);
  return labels.reverse().join(' → ');
}

/** The latest solutions that the reader has come to, newest first, each a button that goes to its moment. Returns how to update them. */
export function listSolutions(
  solved: readonly SearchNode[],
  recording: Recording,
  goTo: (time: number) => void,
): (moment: Moment, isMoving: boolean) => void {
  let [listed, listedAt, reached] = [-1, 0, 0];
  const item = (place: number): HTMLElement => {
    const { cost } = solved[place];
    const button = html(
      'button',
      { type: 'button' },
      html('b', {}, digits(place + 1)),
      html('pre', {}, recording.solutions[place] ?? choicesTo(solved[place])),
      cost === undefined ? '' : html('i', {}, labeledCost(cost, recording)),
    );
    button.onclick = () => goTo(solved[place].solvedAt);
    return html('li', {}, button);
  };
  function list(solutions: number): void {
    [listed, listedAt] = [solutions, performance.now()];
    const length = Math.min(solutions, MOST_LISTED);
    byId('solutions').replaceChildren(...Array.from({ length }, (_, back) => item(solutions - 1 - back)));
    const note =
      solutions > MOST_LISTED
        ? `The latest ${MOST_LISTED}, newest first.`
        : 'Newest first. Click one to go there.';
    setText(byId('solutions-note'), solutions === 0 ? 'None yet.' : note);
  }
  return ({ solutions }, isMoving) => {
    clearTimeout(catchingUp);
    reached = Math.max(reached, solutions);
    if (reached === listed) return;
    if (!isMoving || performance.now() - listedAt > MOST_STALE_MS) list(reached);
    else catchingUp = setTimeout(list, MOST_STALE_MS, reached);
  };
}
