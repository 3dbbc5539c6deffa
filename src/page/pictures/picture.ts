import { svg } from '../dom.js';
import type { Moment, SearchNode } from '../timeline.js';

/** Shows one kind of problem's state, and words its steps. */
export interface Picture {
  readonly element: Element;
  /** What its marks mean. */
  readonly caption: string;
  draw(moment: Moment): void;
  /** Each of these is a sentence. */
  start(): string;
  enter(moment: Moment): string;
  prune(moment: Moment): string;
  /** The first clause of one: taking this choice back. */
  undo(node: SearchNode): string;
  /** The last clause of one: why the node that was just left led nowhere. */
  deadEnd(moment: Moment): string;
}

/** Text in a drawing whose unit is a square. Browsers misplace a font less than a unit high, so it is set large and scaled down. */
export function smallText(x: number, y: number, ...text: string[]): SVGElement {
  return svg('text', { transform: `translate(${x} ${y}) scale(.01)` }, ...text);
}

export const numbersIn = ({ label }: SearchNode): number[] => (label.match(/\d+/g) ?? []).map(Number);
