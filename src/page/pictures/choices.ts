import { html } from '../dom.js';
import type { Moment, SearchNode } from '../timeline.js';
import type { Picture } from './picture.js';

const MOST_SHOWN = 14;

/** For any problem: the labels of the choices made so far. */
export class ChoicesPicture implements Picture {
  readonly element: HTMLElement = html('ol', { class: 'choices' });
  readonly caption = 'The choices that lead to the current node.';

  draw({ type, node, path }: Moment): void {
    const item = (choice: SearchNode, mark: string): HTMLElement =>
      html('li', { class: mark, value: choice.depth }, html('span', {}, choice.label), html('i', {}, mark));
    const items = path
      .slice(-MOST_SHOWN)
      .map((choice) => item(choice, type === 'solution' && choice === node ? 'solution' : ''));
    if (type === 'prune' || type === 'leave') items.push(item(node, type === 'prune' ? 'pruned' : 'undone'));
    this.element.replaceChildren(...items);
  }

  start(): string {
    return 'The search starts with no choices made.';
  }

  enter({ node }: Moment): string {
    return `Choose “${node.label}”, since nothing rules it out so far.`;
  }

  prune({ node }: Moment): string {
    return `Refuse “${node.label}”: the problem rules it out here, so nothing below it is tried.`;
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
