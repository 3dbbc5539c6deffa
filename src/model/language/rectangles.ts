// Rectangles, as constraints of a draft. One that is absent counts as one of size 0.
import type { Constraint } from '../../solver/program/program.js';
import type { Draft } from './draft.js';
import { asCondition, asInt, type Condition, type Int, type IntLike, weightedSum } from './numbers.js';
import { cumulative, operandsOf, readItems, type Stated, sizeOf } from './schedules.js';

/** For `noOverlap2d`. It covers from `x` up to `x + width`, and from `y` up to `y + height`. */
export interface Rectangle {
  readonly x: IntLike;
  readonly y: IntLike;
  readonly width: IntLike;
  readonly height: IntLike;
  /** It counts only while this holds. */
  readonly present?: Condition;
}

const FIELDS = ['x', 'y', 'width', 'height'] as const;

/** A rectangle's extent along one axis, and the least and greatest that it can cover there. */
interface Side {
  readonly start: Int;
  readonly end: Int;
  readonly size: Int;
  readonly least: number;
  readonly most: number;
}

function sideOf(draft: Draft, name: string, from: IntLike, length: IntLike): Side {
  const [start, size] = [asInt(draft, from), asInt(draft, length)];
  const [least, latest] = draft.hull([start.variable()]);
  return { start, end: start.plus(size), size, least, most: latest + draft.maxs[sizeOf(draft, name, size)] };
}

interface Box {
  readonly sides: readonly Side[];
  readonly present: Condition | undefined;
  /** It covers nothing if one of these holds. */
  readonly isVoid: readonly Condition[];
}

function pairsApart(draft: Draft, boxes: readonly Box[]): Constraint[] {
  const constraints: Constraint[] = [];
  for (const [place, a] of boxes.entries()) {
    for (const b of boxes.slice(0, place)) {
      if (a.sides.some(({ least, most }, axis) => most <= b.sides[axis].least || b.sides[axis].most <= least))
        continue;
      const isApart = a.sides.flatMap(({ start, end }, axis) => [
        end.le(b.sides[axis].start),
        b.sides[axis].end.le(start),
      ]);
      const ways = [...isApart.map((way) => way.asPartial()), ...a.isVoid, ...b.isVoid];
      constraints.push(weightedSum(draft, ways).ge(1).useAsRule());
    }
  }
  return constraints;
}

function allApart(draft: Draft, boxes: readonly Box[]): Constraint {
  const [variables, ys] = [0, 1].map((axis) => boxes.map(({ sides }) => sides[axis].start.variable()));
  const [widths, heights] = [0, 1].map((axis) =>
    boxes.map(({ sides, present }) => sizeOf(draft, 'size', sides[axis].size, present)),
  );
  return { kind: 'noOverlap2d', variables, ys, widths, heights };
}

/** Each pair that could meet is apart along some axis. Besides, what crosses any line must fit along it, which pairs do not show. */
export function noOverlap2d(draft: Draft, given: Iterable<Rectangle>): Stated {
  const rectangles = readItems('noOverlap2d', 'a rectangle', given, FIELDS);
  const boxes = rectangles.map(({ x, y, width, height, present }): Box => {
    const sides = [sideOf(draft, 'width', x, width), sideOf(draft, 'height', y, height)];
    const isVoid = sides
      .filter(({ size }) => draft.mins[size.variable()] === 0)
      .map(({ size }) => size.le(0));
    if (present !== undefined) isVoid.push(asCondition(draft, present).not());
    for (const condition of isVoid) condition.use();
    return { sides, present, isVoid };
  });
  const constraints =
    boxes.length > draft.mostPairedRectangles ? [allApart(draft, boxes)] : pairsApart(draft, boxes);
  for (const axis of boxes.length > 2 ? [0, 1] : []) {
    const across = boxes.map(({ sides }) => sides[1 - axis]);
    const room =
      across.reduce((most, side) => Math.max(most, side.most), -Infinity) -
      across.reduce((least, side) => Math.min(least, side.least), Infinity);
    const tasks = boxes.map(({ sides, present }) => ({
      start: sides[axis].start,
      duration: sides[axis].size,
      demand: sides[1 - axis].size,
      present,
    }));
    constraints.push(...cumulative(draft, tasks, room).constraints);
  }
  return { constraints, operands: operandsOf(draft, rectangles, FIELDS) };
}
