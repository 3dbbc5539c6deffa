import type { SudokuScene } from '../../problems/scene.js';
import { setText, svg } from '../dom.js';
import { type Moment, NEVER, type SearchNode } from '../timeline.js';
import { type Picture, smallText } from './picture.js';

/** Rows and columns count from 1. */
function entryOf({ label }: SearchNode): { symbol: string; row: number; column: number } {
  const [, symbol, row, column] = /^(\S+) at row (\d+), column (\d+)/.exec(label) ?? [];
  return { symbol, row: Number(row), column: Number(column) };
}

const rectangle = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

export class SudokuPicture implements Picture {
  readonly element: SVGElement;
  readonly caption =
    'Givens are bold. A guess, where the search had a choice, has a ring. At a dead end, the place that ran out is red.';
  private readonly scene: SudokuScene;
  private readonly texts: SVGElement[];
  private readonly focus = svg('path');
  private readonly exhausted = svg('path', { class: 'exhausted' });
  private readonly rings = svg('g', { class: 'rings' });

  constructor(scene: SudokuScene) {
    const { size, boxHeight, cells } = scene;
    const rules = (down: number, across: number): string =>
      [...Array(size + 1).keys()]
        .map(
          (line) => (line % down ? '' : `M0 ${line}h${size}`) + (line % across ? '' : `M${line} 0v${size}`),
        )
        .join('');
    this.scene = scene;
    this.texts = cells.map((_, cell) => smallText((cell % size) + 0.5, Math.floor(cell / size) + 0.5));
    this.element = svg(
      'svg',
      {
        class: 'sudoku',
        viewBox: `-.1 -.1 ${size + 0.2} ${size + 0.2}`,
        role: 'img',
        'aria-label': 'The sudoku grid',
      },
      this.exhausted,
      this.focus,
      svg('path', { class: 'cells', d: rules(1, 1) }),
      svg('path', { class: 'boxes', d: rules(boxHeight, size / boxHeight) }),
      this.rings,
      ...this.texts,
    );
  }

  draw({ type, node, path }: Moment): void {
    const { size, cells, symbols } = this.scene;
    const shown = type === 'leave' ? [...path, node] : path;
    const values = cells.map((value) => symbols[value - 1] ?? '');
    const kinds = cells.map((value): string => (value ? 'given' : ''));
    for (const each of shown) values[this.cellOf(each)] = entryOf(each).symbol;
    const guesses = shown.filter(({ detail }) => detail.isGuess).map(entryOf);
    this.rings.replaceChildren(
      ...guesses.map(({ row, column }) => svg('circle', { cx: column - 0.5, cy: row - 0.5, r: 0.42 })),
    );
    if (type === 'leave') kinds[this.cellOf(node)] = 'erased';
    for (const [cell, text] of this.texts.entries()) {
      setText(text, values[cell]);
      text.setAttribute('class', kinds[cell]);
    }
    const { row, column } = entryOf(node);
    const focus = type === 'solution' ? rectangle(0, 0, size, size) : rectangle(column - 1, row - 1, 1, 1);
    this.focus.setAttribute('class', `focus ${type}`);
    this.focus.setAttribute('d', node.parent ? focus : '');
    this.exhausted.setAttribute('d', type === 'enter' ? '' : this.placeIn(node.reason ?? ''));
  }

  start(): string {
    return 'The search will always fill whichever cell or place for a number has the fewest options.';
  }

  enter({ node }: Moment): string {
    const { children = [], leftAt } = node.parent as SearchNode;
    if (!node.detail.isGuess)
      return `Write ${node.label}: it is forced, as the last option for that cell or number.`;
    // A recording that was cut may lack the later options of a node that it never left.
    const ofAll = leftAt === NEVER ? '' : ` of ${children.length}`;
    return `Guess ${node.label}: nothing is forced, and this is option ${children.indexOf(node) + 1}${ofAll}.`;
  }

  name(node: SearchNode): string {
    return node.label;
  }

  undo(node: SearchNode): string {
    return `Erase ${node.label}`;
  }

  deadEnd(): string {
    return 'nothing can follow it';
  }

  private cellOf(node: SearchNode): number {
    const { row, column } = entryOf(node);
    return (row - 1) * this.scene.size + column - 1;
  }

  /** The outline of the cell or the house that a reason ends with. */
  private placeIn(reason: string): string {
    const { size, boxHeight } = this.scene;
    const [row, column, box] = ['row', 'column', 'box'].map(
      (house) => Number(reason.split(`${house} `)[1]?.split(',')[0]) - 1,
    );
    const boxWidth = size / boxHeight;
    if (box >= 0)
      return rectangle((box % boxHeight) * boxWidth, box - (box % boxHeight), boxWidth, boxHeight);
    if (row >= 0) return column >= 0 ? rectangle(column, row, 1, 1) : rectangle(0, row, size, 1);
    return column >= 0 ? rectangle(column, 0, 1, size) : '';
  }
}
