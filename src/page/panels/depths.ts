import { scaleLinear } from 'd3-scale';
import { byId, html, setText } from '../dom.js';
import { digits } from '../text.js';
import type { Moment, Tally } from '../timeline.js';

const MOST_ROWS = 12;

export const sumOf = (tallies: readonly Tally[]): Tally => ({
  entered: tallies.reduce((sum, { entered }) => sum + entered, 0),
  pruned: tallies.reduce((sum, { pruned }) => sum + pruned, 0),
});

export const triedIn = ({ entered, pruned }: Tally): number => entered + pruned;

/** A bar for each depth, or each range of them, that fills as the search goes. Returns how to update it. */
export function chartDepths(totals: readonly Tally[]): (moment: Moment) => void {
  const deepest = Math.max(0, totals.length - 1);
  const span = Math.max(1, Math.ceil(deepest / MOST_ROWS));
  const firsts = Array.from({ length: Math.ceil(deepest / span) }, (_, row) => 1 + row * span);
  const within = (tallies: readonly Tally[], first: number): Tally =>
    sumOf(tallies.slice(first, first + span));
  const wholes = firsts.map((first) => triedIn(within(totals, first)));
  const widthOf = scaleLinear([0, Math.max(...wholes)], ['0%', '100%']);

  const rows = firsts.map((first, row) => {
    const last = Math.min(deepest, first + span - 1);
    const bars = ['whole', 'pruned', 'entered'].map((name) => html('span', { class: name }));
    bars[0].style.width = widthOf(wholes[row]);
    const name = html('th', { scope: 'row' }, last > first ? `${first}–${last}` : String(first));
    return html('tr', {}, name, html('td', { class: 'bar' }, ...bars), html('td'), html('td'));
  });
  byId('depths').replaceChildren(...rows);

  return ({ tallies }) => {
    for (const [row, { children }] of rows.entries()) {
      const tally = within(tallies, firsts[row]);
      const [, prunedBar, enteredBar] = children[1].children as HTMLCollectionOf<HTMLElement>;
      prunedBar.style.width = widthOf(triedIn(tally));
      enteredBar.style.width = widthOf(tally.entered);
      setText(children[2], digits(triedIn(tally)));
      setText(children[3], digits(tally.pruned));
    }
  };
}
