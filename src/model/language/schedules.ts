// Tasks and rectangles, as constraints of a draft. One that is absent counts as one of size 0.
import { InputError, requireKnownKeys, show } from '../../core/errors.js';
import type { Constraint } from '../../solver/program/program.js';
import type { Definedness } from './definedness.js';
import type { Draft, Rule } from './draft.js';
import { definednessOf, listOf } from './expression.js';
import { asCondition, asInt, type Condition, type Int, type IntLike, weightedSum } from './numbers.js';

/** A stretch of time, for `noOverlap`. */
export interface Interval {
  readonly start: IntLike;
  readonly duration: IntLike;
  /** It counts only while this holds. */
  readonly present?: Condition;
}

/** A stretch of time that needs some of a resource, for `cumulative`. */
export interface Task extends Interval {
  readonly demand: IntLike;
}

/** For `noOverlap2d`. It covers from `x` up to `x + width`, and from `y` up to `y + height`. */
export interface Rectangle {
  readonly x: IntLike;
  readonly y: IntLike;
  readonly width: IntLike;
  readonly height: IntLike;
  /** It counts only while this holds. */
  readonly present?: Condition;
}

type Optional = Pick<Interval, 'present'>;

type Stated = Pick<Rule, 'constraints' | 'operands'>;

function readItems<Item extends Optional>(
  owner: string,
  noun: string,
  given: Iterable<Item>,
  fields: readonly (keyof Item & string)[],
): Item[] {
  const items = listOf(owner, given);
  for (const item of items) {
    if (fields.some((field) => item?.[field] === undefined)) {
      const parts = fields.map((field) => `${field === 'x' ? 'an' : 'a'} ${field}`);
      throw new InputError(
        `${noun} needs ${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}, and this is ${show(item)}`,
      );
    }
    requireKnownKeys(noun, item, [...fields, 'present']);
  }
  return items;
}

/** The fields of an item need to be defined only while it is present. */
function operandsOf(draft: Draft, items: readonly Optional[]): Definedness {
  return draft.requirements.all(
    items.map((item) => {
      const fields = definednessOf(draft, Object.values(item));
      return fields && item.present
        ? draft.requirements.branches(item.present.flatten(), fields, undefined)
        : fields;
    }),
  );
}

/** The variable of a size, which is 0 if its owner is absent. */
function sizeOf(draft: Draft, name: string, size: IntLike, present?: Condition): number {
  const variable = asInt(draft, size).variable();
  if (draft.mins[variable] < 0)
    throw new InputError(`a ${name} could be ${draft.mins[variable]}: give it a range from 0 up`);
  return present === undefined ? variable : asCondition(draft, present).times(size).variable();
}

export function noOverlap(draft: Draft, given: Iterable<Interval>): Stated {
  const intervals = readItems('noOverlap', 'an interval', given, ['start', 'duration']);
  const constraint: Constraint = {
    kind: 'noOverlap',
    variables: intervals.map(({ start }) => asInt(draft, start).variable()),
    durations: intervals.map(({ duration, present }) => sizeOf(draft, 'duration', duration, present)),
  };
  return { constraints: [constraint], operands: operandsOf(draft, intervals) };
}

export function cumulative(draft: Draft, given: Iterable<Task>, limit: IntLike): Stated {
  const tasks = readItems('cumulative', 'a task', given, ['start', 'duration', 'demand']);
  if (limit === undefined || (typeof limit === 'number' && limit < 0))
    throw new InputError(`cumulative needs a capacity of 0 or more, not ${show(limit)}`);
  const constraint: Constraint = {
    kind: 'cumulative',
    variables: tasks.map(({ start }) => asInt(draft, start).variable()),
    durations: tasks.map(({ duration }) => sizeOf(draft, 'duration', duration)),
    demands: tasks.map(({ demand, present }) => sizeOf(draft, 'demand', demand, present)),
    capacity: asInt(draft, limit).variable(),
  };
  const operands = draft.requirements.all([operandsOf(draft, tasks), definednessOf(draft, [limit])]);
  return { constraints: [constraint], operands };
}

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
  const rectangles = readItems('noOverlap2d', 'a rectangle', given, ['x', 'y', 'width', 'height']);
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
  return { constraints, operands: operandsOf(draft, rectangles) };
}
