import { svg } from '../dom.js';
import type { Moment, SearchNode } from '../timeline.js';

/** Shows one kind of problem's state, and words its steps. */
export interface Picture {
  readonly element: Element;
  /** What its marks mean. */
  readonly caption: string;
  /** What its colors mean. */
  readonly legend?: readonly Element[];
  /** What "there are no others" must add to be true. */
  readonly scope?: string;
  draw(moment: Moment): void;
  /** Each of these is a sentence. */
  start(): string;
  enter(moment: Moment): string;
  /** A choice, as the object of a sentence. */
  name(node: SearchNode): string;
  /** The first clause of one: taking this choice back. */
  undo(node: SearchNode): string;
  /** The last clause of one: why the node that was just left led nowhere, if the problem gave no reason. */
  deadEnd(moment: Moment): string;
}

/** Text in a drawing whose unit is a square. Browsers misplace a font less than a unit high, so it is set large and scaled down. */
export function smallText(x: number, y: number, ...text: string[]): SVGElement {
  return svg('text', { transform: `translate(${x} ${y}) scale(.01)` }, ...text);
}

export const markOf = ({ detail }: SearchNode): readonly number[] => detail.mark as readonly number[];

/** Hues a golden angle apart, so that the first few differ most. At the usual lightness, text on any of them is dark. */
export const groupColor = (group: number, lightness = 0.84): string =>
  `oklch(${lightness} 0.12 ${(250 + 137.5 * group) % 360})`;
