import type { Square } from '../../problems/queens/board.js';
import type { QueensScene } from '../../problems/scene.js';
import { svg } from '../dom.js';
import type { Moment, SearchNode } from '../timeline.js';
import { markOf, type Picture, smallText } from './picture.js';

const CROWN = 'M.24 .7 .14 .3 .35 .5 .5 .18 .65 .5 .86 .3 .76 .7zM.24 .76h.52v.08h-.52z';
/** For the rows' and columns' numbers, as a share of the board's width. */
const MARGIN = 0.055;

const squareOf = (node: SearchNode): Square => markOf(node) as Square;
const isAt = (a: Square, b: Square): boolean => a[0] === b[0] && a[1] === b[1];
const attacks = (a: Square, b: Square): boolean =>
  !isAt(a, b) && (a[0] === b[0] || a[1] === b[1] || Math.abs(a[0] - b[0]) === Math.abs(a[1] - b[1]));
const attackerOf = (square: Square, queens: readonly Square[]): Square | undefined =>
  queens.findLast((queen) => attacks(queen, square));

function marks(
  squares: readonly Square[],
  name: string,
  shape: (x: number, y: number) => string,
): SVGElement {
  return svg('path', {
    class: name,
    d: squares.map(([row, column]) => shape(column, row)).join(''),
  });
}

const tile = (x: number, y: number): string => `M${x} ${y}h1v1h-1z`;
const dot = (x: number, y: number): string => `M${x + 0.5} ${y + 0.5}h0`;
const cross = (x: number, y: number): string => `M${x + 0.25} ${y + 0.25}l.5 .5m0 -.5l-.5 .5`;
const crown = ([row, column]: Square, name: string): SVGElement =>
  svg('path', { class: name, d: CROWN, transform: `translate(${column} ${row})` });

export class QueensPicture implements Picture {
  readonly element: SVGElement;
  readonly caption = 'A dot marks an attacked square. A line joins a refused square to its attacker.';
  private readonly scene: QueensScene;
  private readonly squares: Square[];
  private readonly pieces = svg('g');

  constructor(scene: QueensScene) {
    const { n, blocked } = scene;
    const lines = [...Array(n).keys()];
    const margin = MARGIN * Math.max(n, 1);
    const numbers = lines
      .filter((line) => line % Math.ceil(n / 16) === 0)
      .flatMap((line) => [
        smallText(-margin / 2, line + 0.5, String(line)),
        smallText(line + 0.5, -margin / 2, String(line)),
      ]);
    this.scene = scene;
    this.squares = lines.flatMap((row) => lines.map((column) => [row, column]));
    this.element = svg(
      'svg',
      {
        class: 'board',
        viewBox: `${-margin} ${-margin} ${n + margin} ${n + margin}`,
        role: 'img',
        'aria-label': 'The chessboard',
      },
      svg('g', { class: 'numbers', 'font-size': 66 * margin }, ...numbers),
      svg('rect', { id: 'squares', class: 'light', width: n, height: n }),
      marks(
        this.squares.filter(([row, column]) => (row + column) % 2 === 1),
        'dark',
        tile,
      ),
      marks(blocked, 'blocked', tile),
      this.pieces,
    );
  }

  draw({ type, node, path }: Moment): void {
    const { placed, blocked } = this.scene;
    const queens = this.queensOn(path);
    const isAttacked = (square: Square): boolean => attackerOf(square, queens) !== undefined;
    const focus = node.parent ? [squareOf(node)] : [];
    const pieces = [
      marks(type === 'solution' ? queens : focus, `focus ${type}`, tile),
      marks(type === 'solution' ? [] : this.squares.filter(isAttacked), 'attacked', dot),
      marks(blocked, 'bars', (x, y) => `M${x + 0.2} ${y + 0.5}h.6`),
    ];
    const attacker = type === 'prune' ? attackerOf(focus[0], queens) : undefined;
    if (attacker) {
      const line = (x: number, y: number): string =>
        `M${x + 0.5} ${y + 0.5}L${attacker[1] + 0.5} ${attacker[0] + 0.5}`;
      pieces.push(marks(focus, 'attack', line));
    }
    if (type === 'prune') pieces.push(marks(focus, 'refused', cross));
    if (type === 'leave') pieces.push(crown(focus[0], 'queen lifted'));
    for (const queen of queens)
      pieces.push(
        crown(
          queen,
          `queen${placed.includes(queen) ? ' given' : ''}${queen === attacker ? ' attacker' : ''}`,
        ),
      );
    this.pieces.replaceChildren(...pieces);
  }

  start(): string {
    return 'The search will put one queen in each row, from the top, so that none attacks another.';
  }

  enter({ node, path }: Moment): string {
    const square = squareOf(node);
    if (this.isGiven(square)) return `Keep the queen that was given at ${node.label}.`;
    if (attackerOf(square, this.queensOn(path)) || this.isBlocked(square))
      return `Put a queen on ${node.label}, although she cannot stay there: this strategy checks only full boards.`;
    return `Put a queen on ${node.label}, which no other queen attacks.`;
  }

  name(node: SearchNode): string {
    return node.label;
  }

  undo(node: SearchNode): string {
    return `${this.isGiven(squareOf(node)) ? 'Go back past' : 'Take back'} the queen at ${node.label}`;
  }

  deadEnd({ node, path }: Moment): string {
    if (node.depth < this.scene.n) return `row ${node.depth} has no square that can be used`;
    const queens = this.queensOn([...path, node]);
    if (queens.some((queen) => attackerOf(queen, queens) !== undefined))
      return 'the board is full, but two queens attack each other';
    return queens.some((queen) => this.isBlocked(queen))
      ? 'the board is full, but a queen stands on a blocked square'
      : 'this board is a rotation or reflection of another solution, which stands for both';
  }

  private queensOn(path: readonly SearchNode[]): Square[] {
    return [...this.scene.placed, ...path.map(squareOf).filter((square) => !this.isGiven(square))];
  }

  private isGiven(square: Square): boolean {
    return this.scene.placed.some((queen) => isAt(queen, square));
  }

  private isBlocked(square: Square): boolean {
    return this.scene.blocked.some((other) => isAt(other, square));
  }
}
