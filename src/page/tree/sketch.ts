import type { Moment } from '../timeline.js';
import type { Camera } from './camera.js';
import type { Glyph } from './glyphs.js';
import { type Box, boxesAt, lastPassing } from './layout.js';

/** A subtree narrower than this many pixels is one stroke, so the work is bounded by the view and not the tree. */
const LEAST_WIDTH = 3;
const LEAST_GLYPH_WIDTH = 5;

export interface Mark {
  readonly box: Box;
  readonly x: number;
  readonly y: number;
  readonly glyph: Glyph | undefined;
}

/** The boxes that are marked however far out the view is. No fold hides any of them. */
export interface Landmarks {
  readonly solved: Box[];
  readonly folds: Box[];
}

/** What is in view at a moment, in pixels. Strokes are upright rectangles, four numbers each. */
export class Sketch {
  readonly ahead: number[] = [];
  readonly done: number[] = [];
  /** Each node that can be clicked. One that the search has not come to has no glyph. */
  readonly marks: Mark[] = [];
  /** From the root to the node of the current step. */
  readonly path: Mark[];
  private readonly camera: Camera;
  private readonly time: number;

  constructor(camera: Camera, { time, node }: Moment, { solved, folds }: Landmarks) {
    this.camera = camera;
    this.time = time;
    this.path = boxesAt(camera.root, time)
      .slice(0, node.depth + 1)
      .map((box) => this.markOf(box, undefined));
    for (const open = [camera.root]; open.length > 0; ) this.add(open.pop() as Box, open);
    this.addSolutions(solved);
    for (const box of folds) this.marks.push(this.markOf(box, 'folded'));
  }

  private add(box: Box, open: Box[]): void {
    const { camera, time } = this;
    const { column, left, width, row } = camera;
    const mark = this.markOf(box, this.glyphOf(box));
    const { x, y } = mark;
    if (y > camera.height + row) return;
    const pixels = (box.x1 - box.x0) * column;
    if (y > -row)
      this.marks.push(Math.min(pixels, row) >= LEAST_GLYPH_WIDTH ? mark : { ...mark, glyph: undefined });
    const { children } = box;
    if (!children) return;

    const fork = y + row / 2;
    const passesOver = (edge: number): number =>
      lastPassing(children, (child) => left + child.x0 * column <= edge);
    const reached = children[lastPassing(children, ({ data }) => data.triedAt <= time)];
    const [first, last] = [camera.xOf(children[0]), camera.xOf(children[children.length - 1])];
    this.stroke(Boolean(reached), x, y, x, fork);
    this.stroke(false, first, fork, last, fork);
    if (reached) this.stroke(true, first, fork, Math.max(x, camera.xOf(reached)), fork);
    for (let place = Math.max(0, passesOver(0)), end = passesOver(width); place <= end; place++) {
      const child = children[place];
      const isNarrow = (child.x1 - child.x0) * column < LEAST_WIDTH;
      const childX = camera.xOf(child);
      this.stroke(
        child.data.triedAt <= time,
        childX,
        fork,
        childX,
        y + row * (1 + (isNarrow ? child.height : 0)),
      );
      if (!isNarrow) open.push(child);
      // Of many siblings within a pixel, one stands for all.
      else if (children.length > width) place = Math.max(place, passesOver(childX + 1) - 1);
    }
  }

  /** Solutions are not drawn on top of one another. */
  private addSolutions(solved: readonly Box[]): void {
    const { camera } = this;
    const lastXs = new Map<number, number>();
    for (const box of solved) {
      if (box.data.solvedAt > this.time) break;
      if (box.x1 * camera.column < -camera.left || box.x0 * camera.column > camera.width - camera.left)
        continue;
      const x = camera.xOf(box);
      if (x - (lastXs.get(box.depth) ?? -Infinity) < LEAST_WIDTH) continue;
      lastXs.set(box.depth, x);
      this.marks.push(this.markOf(box, 'solution'));
    }
  }

  private glyphOf({ data, children }: Box): Glyph | undefined {
    if (data.children && !children) return undefined;
    if (data.triedAt > this.time || data.solvedAt <= this.time) return undefined;
    return data.isPruned ? 'pruned' : data.isDeadEnd && data.leftAt <= this.time ? 'dead' : 'entered';
  }

  private markOf(box: Box, glyph: Glyph | undefined): Mark {
    return { box, x: this.camera.xOf(box), y: this.camera.yOf(box.depth), glyph };
  }

  private stroke(isDone: boolean, x0: number, y0: number, x1: number, y1: number): void {
    const [left, right] = [Math.max(x0, 0), Math.min(x1, this.camera.width)];
    if (y1 >= 0 && left <= right) (isDone ? this.done : this.ahead).push(left, y0, right - left, y1 - y0);
  }
}
