import { html } from '../dom.js';
import type { Cell } from '../recording.js';
import type { Moment, SearchNode } from '../timeline.js';
import { drawCells, revealIn } from './cells.js';
import type { Picture } from './picture.js';

const MOST_SHOWN = 40;

/** For any problem: its own picture if it has one, and the labels of the choices made so far. */
export class ChoicesPicture implements Picture {
  readonly element: HTMLElement;
  readonly caption: string;
  private readonly cells: readonly Cell[];
  private readonly drawing = html('div', { tabindex: 0, role: 'group', 'aria-label': 'The current state' });
  private readonly choices = html('ol', { class: 'choices', tabindex: 0, 'aria-label': 'The choices made' });

  constructor(cells: readonly Cell[]) {
    this.cells = cells;
    this.element = html('div', { class: 'state' }, this.drawing, this.choices);
    this.caption = `${cells.length > 0 ? 'The state, with what has just changed outlined, and the' : 'The'} choices that lead to the current node.`;
  }

  draw({ type, node, path }: Moment): void {
    const item = (choice: SearchNode, mark: string): HTMLElement =>
      html('li', { class: mark, value: choice.depth }, html('span', {}, choice.label), html('i', {}, mark));
    const items = path
      .slice(-MOST_SHOWN)
      .map((choice) => item(choice, type === 'solution' && choice === node ? 'solution' : ''));
    if (type === 'prune' || type === 'leave') items.push(item(node, type === 'prune' ? 'pruned' : 'undone'));
    this.choices.replaceChildren(...items);
    const root = path[0]?.parent ?? node.parent ?? node;
    drawCells(this.drawing, this.cells, [root, ...path, ...(type === 'leave' ? [node] : [])]);
    revealIn(this.choices, this.choices.lastElementChild);
  }

  start(): string {
    return 'The search starts with no choices made.';
  }

  enter({ node }: Moment): string {
    return `Choose “${node.label}”, since nothing rules it out so far.`;
  }

  name(node: SearchNode): string {
    return `“${node.label}”`;
  }

  undo(node: SearchNode): string {
    return `Undo “${node.label}”`;
  }

  deadEnd({ node }: Moment): string {
    return node.children
      ? 'every choice after it was refused'
      : 'it is no solution, and no choice follows it';
  }
}
