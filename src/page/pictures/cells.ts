import { FAILED } from '../../core/picture.js';
import { html } from '../dom.js';
import type { Cell, Changes } from '../recording.js';
import type { SearchNode } from '../timeline.js';
import { groupColor } from './picture.js';

/** The picture of the last of these nodes, which start at the root. Undefined if it has none. */
function replay(nodes: readonly SearchNode[]): { columns: number; places: number[] } | undefined {
  if (nodes.some(({ detail }) => !detail.changes)) return undefined;
  const places: number[] = [];
  let columns = 0;
  for (const { detail } of nodes) {
    const changes = detail.changes as Changes;
    [columns, places.length] = changes;
    for (let at = 2; at < changes.length; at += 2) places[changes[at]] = changes[at + 1];
  }
  return { columns, places };
}

/** Draws the picture of a node as a grid or a list, with what differs from its parent's marked. */
export function drawCells(element: HTMLElement, cells: readonly Cell[], nodes: readonly SearchNode[]): void {
  const { columns = 0, places = [] } = replay(nodes) ?? {};
  const before = new Set(
    replay(nodes.slice(0, -1))?.places.map((place, index) => (columns ? `${index} ${place}` : place)),
  );
  element.hidden = places.length === 0;
  element.className = columns > 0 ? 'cells grid' : 'cells list';
  element.style.setProperty('--columns', String(columns));
  element.style.setProperty('--rows', String(places.length / Math.max(1, columns)));
  element.replaceChildren(
    ...places.map((place, index) => {
      const { name, text, group } = cells[place];
      const isNew = nodes.length > 1 && !before.has(columns ? `${index} ${place}` : place);
      const kinds = [isNew && 'new', group === FAILED ? group : group !== undefined && 'grouped'];
      const cell = html(
        'span',
        { class: kinds.filter(Boolean).join(' ') },
        name === undefined ? '' : html('b', {}, `${name} `),
        text,
      );
      if (typeof group === 'number') cell.style.background = groupColor(group);
      return cell;
    }),
  );
  revealIn(element, element.querySelector('.failed') ?? element.querySelector('.new'));
}

/** Scrolls the box alone, where `scrollIntoView` would move the page too. */
export function revealIn(box: HTMLElement, item: Element | null): void {
  if (!item || box.scrollHeight <= box.clientHeight) return;
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  box.scrollTop += Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top);
}
