// Shows an answer, in the card that both pages have for one.
import { showCost } from '../../jobs/score.js';
import { byId, html, setText } from '../dom.js';
import { groupColor } from '../pictures/picture.js';
import type { Answer, Figure, Table } from './answer.js';
import { drawGantt, drawHistory, drawMap } from './charts.js';

/** A grid with no more different entries than this, such as a rota, has a color for each. */
const MOST_COLORED = 12;

function drawTable({ columns, rows }: Table): HTMLElement {
  const cells = rows.flatMap((row) => row.cells);
  const entries = [...new Set(cells)].filter(Boolean).sort();
  const isColored = entries.length <= MOST_COLORED && 3 * entries.length <= cells.length;
  const isNamed = rows.some(({ name }) => name !== undefined);
  function cellOf(text: string): HTMLElement {
    const cell = html('td', { class: isColored && text ? 'colored' : undefined }, text);
    if (isColored && text) cell.style.background = groupColor(entries.indexOf(text));
    return cell;
  }
  return html(
    'table',
    {},
    columns
      ? html(
          'tr',
          {},
          isNamed ? html('td') : '',
          ...columns.map((name) => html('th', { scope: 'col' }, name)),
        )
      : '',
    ...rows.map(({ name = '', cells: own }) =>
      html('tr', {}, isNamed ? html('th', { scope: 'row' }, name) : '', ...own.map(cellOf)),
    ),
  );
}

function draw(figure: Figure): Element {
  if (figure.kind === 'table') return drawTable(figure);
  if (figure.kind === 'gantt') return drawGantt(figure);
  return figure.kind === 'map' ? drawMap(figure) : html('pre', {}, figure.text);
}

const captionOf = (figure: Figure): string | undefined =>
  figure.kind === 'map' && figure.isInferred
    ? 'Placed by their distances, so north may not be up'
    : figure.title;

/** One that is too wide scrolls, which the keyboard must be able to do. */
const captioned = (caption: string | undefined, part: Element): HTMLElement =>
  html('figure', { tabindex: 0 }, caption ? html('figcaption', {}, caption) : '', part);

const listOf = (name: string, lines: readonly string[], caption?: string): HTMLElement[] =>
  lines.length === 0
    ? []
    : [captioned(caption, html('ul', { class: name }, ...lines.map((line) => html('li', {}, line))))];

export function showAnswer({
  summary,
  figures = [],
  broken = [],
  conflict = [],
  history,
  notes = [],
}: Answer): void {
  const wishes = broken.map(({ name, price }) => `${name}, at a price of ${showCost(price)}`);
  const parts = [
    ...listOf('conflict', conflict),
    ...figures.map((figure) => captioned(captionOf(figure), draw(figure))),
    ...listOf('broken', wishes, 'Wishes that are broken'),
    ...(history ? [captioned('The best so far, and the bound', drawHistory(history))] : []),
  ];
  setText(byId('answer'), summary);
  byId('answer-notes').replaceChildren(...notes.map((note) => html('li', {}, note)));
  byId('figures').replaceChildren(...parts);
}
