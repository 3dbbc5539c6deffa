// The queens and the blocked squares that the form holds.
import { fieldNamed } from './form.js';

const SQUARE_LISTS: readonly string[] = ['placed', 'blocked'];

/** By list: the squares that lay off the board when n was lowered. They come back while only n changes, since 12 is typed by way of 1. */
const offBoard = new Map<string, string[]>();

const squaresIn = (list: string): string[] =>
  fieldNamed(list)
    .value.replace(/\s*,\s*/g, ',')
    .match(/\d+,\d+/g) ?? [];

/** Adds the square under the pointer to one list, or takes it off. It leaves the other list. Says whether there was one. */
export function toggleSquare(list: string, { clientX, clientY }: MouseEvent): boolean {
  const board = document.querySelector<SVGRectElement>('#squares');
  if (!board) return false;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  if (Math.min(x, y) < 0 || Math.max(x, y) >= board.width.baseVal.value) return false;
  const square = `${Math.floor(y)},${Math.floor(x)}`;
  for (const name of SQUARE_LISTS) {
    const squares = squaresIn(name);
    const others = squares.filter((other) => other !== square);
    if (name === list && others.length === squares.length) others.push(square);
    fieldNamed(name).value = others.join(' ');
  }
  return true;
}

export function fitSquaresTo(n: number): void {
  const isOn = (square: string): boolean => square.split(',').every((line) => Number(line) < n);
  for (const name of SQUARE_LISTS) {
    const squares = [...new Set([...squaresIn(name), ...(offBoard.get(name) ?? [])])];
    offBoard.set(
      name,
      squares.filter((square) => !isOn(square)),
    );
    fieldNamed(name).value = squares.filter(isOn).join(' ');
  }
}

export function forgetSquaresOffBoard(): void {
  offBoard.clear();
}

export function clearSquares(): void {
  for (const name of SQUARE_LISTS) fieldNamed(name).value = '';
}
