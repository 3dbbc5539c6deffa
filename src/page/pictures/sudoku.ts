import type { SudokuScene } from '../../problems/scene.js';
import { nameCell } from '../../problems/sudoku/grid.js';
import { setText, svg } from '../dom.js';
import { type Moment, NEVER, type SearchNode } from '../timeline.js';
import { numbersIn, type Picture, smallText } from './picture.js';

export class SudokuPicture implements Picture {
  readonly element: SVGElement;
  readonly caption = 'Givens are bold. A guess, where the search had a choice, has a ring.';
  private readonly scene: SudokuScene;
  private readonly texts: SVGElement[];
  private readonly focus = svg('path');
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
      this.focus,
      svg('path', { class: 'cells', d: rules(1, 1) }),
      svg('path', { class: 'boxes', d: rules(boxHeight, size / boxHeight) }),
      this.rings,
      ...this.texts,
    );
  }

  draw({ type, node, path }: Moment): void {
    const { size, cells } = this.scene;
    const shown = type === 'leave' ? [...path, node] : path;
    const values = this.fill(shown);
    const kinds = cells.map((value): string => (value ? 'given' : ''));
    const guesses = shown
      .filter(({ parent }: SearchNode): boolean => parent?.children?.length !== 1)
      .map(numbersIn);
    this.rings.replaceChildren(
      ...guesses.map(
        ([, row, column]: number[]): SVGElement =>
          svg('circle', { cx: column - 0.5, cy: row - 0.5, r: 0.42 }),
      ),
    );
    if (type === 'leave') kinds[this.cellOf(node)] = 'erased';
    for (const [cell, text] of this.texts.entries()) {
      setText(text, values[cell] ? String(values[cell]) : '');
      text.setAttribute('class', kinds[cell]);
    }
    const [, row, column] = numbersIn(node);
    const [x, y, side] = type === 'solution' ? [0, 0, size] : [column - 1, row - 1, 1];
    this.focus.setAttribute('class', `focus ${type}`);
    this.focus.setAttribute('d', node.parent ? `M${x} ${y}h${side}v${side}h${-side}z` : '');
  }

  start(): string {
    return 'The search will always fill whichever cell or place for a number has the fewest options.';
  }

  enter({ node }: Moment): string {
    const { children = [], leftAt } = node.parent as SearchNode;
    // A recording that was cut may lack the later options of a node that it never left.
    if (leftAt === NEVER) return `Write ${node.label}, which fits its row, column and box.`;
    if (children.length === 1)
      return `Write ${node.label}: it is forced, as the last option for that cell or number.`;
    return `Guess ${node.label}: nothing is forced, and this is option ${children.indexOf(node) + 1} of ${children.length}.`;
  }

  prune({ node }: Moment): string {
    return `Refuse ${node.label}, which cannot lead to a solution.`;
  }

  undo(node: SearchNode): string {
    return `Erase ${node.label}`;
  }

  deadEnd({ node, path }: Moment): string {
    const { size } = this.scene;
    const values = this.fill([...path, node]);
    const seenFrom = (cell: number): Set<number> =>
      new Set(values.filter((value, other) => value > 0 && this.shareHouse(cell, other)));
    const stuck = values.findIndex((value, cell) => value === 0 && seenFrom(cell).size === size);
    return stuck < 0
      ? 'it leaves some number no place in a row, column or box'
      : `it leaves no number for ${nameCell(stuck, size)}`;
  }

  private cellOf(node: SearchNode): number {
    const [, row, column] = numbersIn(node);
    return (row - 1) * this.scene.size + column - 1;
  }

  private fill(path: readonly SearchNode[]): number[] {
    const values = [...this.scene.cells];
    for (const node of path) values[this.cellOf(node)] = numbersIn(node)[0];
    return values;
  }

  private shareHouse(cell: number, other: number): boolean {
    const { size, boxHeight } = this.scene;
    const rowsApart = (height: number): boolean =>
      Math.floor(cell / size / height) !== Math.floor(other / size / height);
    const columnsApart = (width: number): boolean =>
      Math.floor((cell % size) / width) !== Math.floor((other % size) / width);
    return !rowsApart(1) || !columnsApart(1) || !(rowsApart(boxHeight) || columnsApart(size / boxHeight));
  }
}
