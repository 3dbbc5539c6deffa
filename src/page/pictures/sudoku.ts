import type { SudokuScene } from '../../problems/scene.js';
import { setText, svg } from '../dom.js';
import { type Moment, NEVER, type SearchNode } from '../timeline.js';
import { markOf, type Picture, smallText } from './picture.js';

/** For the rows' and columns' numbers, as a share of the grid's width. */
const MARGIN = 0.055;

function rectangle(area: readonly number[] | undefined): string {
  const [x, y, width, height] = area ?? [];
  return area ? `M${x} ${y}h${width}v${height}h${-width}z` : '';
}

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
    const margin = MARGIN * size;
    const numbers = Array.from({ length: size }, (_, line) => [
      smallText(-margin / 2, line + 0.5, String(line + 1)),
      smallText(line + 0.5, -margin / 2, String(line + 1)),
    ]);
    this.scene = scene;
    this.texts = cells.map((_, cell) => smallText((cell % size) + 0.5, Math.floor(cell / size) + 0.5));
    this.element = svg(
      'svg',
      {
        class: 'sudoku',
        viewBox: `${-margin} ${-margin} ${size + margin + 0.1} ${size + margin + 0.1}`,
        role: 'img',
        'aria-label': 'The sudoku grid',
      },
      this.exhausted,
      this.focus,
      svg('path', { class: 'cells', d: rules(1, 1) }),
      svg('path', { class: 'boxes', d: rules(boxHeight, size / boxHeight) }),
      this.rings,
      svg('g', { class: 'entries' }, ...this.texts),
      svg('g', { class: 'numbers', 'font-size': 60 * margin }, ...numbers.flat()),
    );
  }

  draw({ type, node, path }: Moment): void {
    const { size, cells, symbols } = this.scene;
    const shown = type === 'leave' ? [...path, node] : path;
    const values = cells.map((value) => symbols[value - 1] ?? '');
    const kinds = cells.map((value): string => (value ? 'given' : ''));
    const cornerOf = ([cell]: readonly number[]): [number, number] => [cell % size, Math.floor(cell / size)];
    for (const [cell, value] of shown.map(markOf)) values[cell] = symbols[value - 1];
    const guesses = shown.filter(({ detail }) => detail.isGuess).map((each) => cornerOf(markOf(each)));
    this.rings.replaceChildren(
      ...guesses.map(([x, y]) => svg('circle', { cx: x + 0.5, cy: y + 0.5, r: 0.42 })),
    );
    if (type === 'leave') kinds[markOf(node)[0]] = 'erased';
    for (const [cell, text] of this.texts.entries()) {
      setText(text, values[cell]);
      text.setAttribute('class', kinds[cell]);
    }
    const focus = type === 'solution' ? [0, 0, size, size] : node.parent && [...cornerOf(markOf(node)), 1, 1];
    this.focus.setAttribute('class', `focus ${type}`);
    this.focus.setAttribute('d', rectangle(focus));
    this.exhausted.setAttribute('d', rectangle(type === 'enter' ? undefined : node.detail.deadEndMark));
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
}
