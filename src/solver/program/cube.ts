// The points of `find` and `best`. Their search has no fixed tree, so each level of a point records the decision
// that was branched on. The stretch between two points is a list of cubes, each of which may be searched in any way.

import { misplacedError } from '../../core/errors.js';
import type { Point, Task } from '../../core/job.js';
import { comparePoints } from '../../core/job.js';
import type { Program } from './program.js';

export const EQUAL = 0;
export const AT_MOST = 1;
export const AT_LEAST = 2;
const KINDS = 3;
/** A point holds numbers from 0 to 2^30, so a value takes two. */
const LIMB = 2 ** 26;

/** Child 0 makes it true, and child 1 false. */
export class Decision {
  variable = 0;
  kind: number = EQUAL;
  value = 0;

  set(variable: number, kind: number, value: number): this {
    this.variable = variable;
    this.kind = kind;
    this.value = value;
    return this;
  }
}

export interface Cube {
  readonly decisions: readonly Decision[];
  readonly children: Point;
}

export function encodeCube({ mins }: Program, { decisions, children }: Cube): Point {
  return children.flatMap((child, level) => {
    const { variable, kind, value } = decisions[level];
    const offset = value - mins[variable];
    return [KINDS * variable + kind, Math.floor(offset / LIMB), offset % LIMB, child];
  });
}

export const variablesAt = (point: Point): number[] =>
  point.filter((_, place) => place % 4 === 0).map((code) => Math.floor(code / KINDS));

export function decodeCube({ mins, maxs }: Program, point: Point): Cube {
  const decisions: Decision[] = [];
  const children: number[] = [];
  for (let start = 0; start < point.length; start += 4) {
    const [code, high, low, child] = point.slice(start, start + 4);
    const variable = Math.floor(code / KINDS);
    if (variable >= mins.length || !(child < 2) || high * LIMB + low > maxs[variable] - mins[variable])
      throw misplacedError();
    decisions.push(new Decision().set(variable, code % KINDS, mins[variable] + high * LIMB + low));
    children.push(child);
  }
  return { decisions, children };
}

/** The first cube of a task: its start, followed down until the end no longer lies inside it. Undefined if the task is empty. */
export function firstCube(program: Program, { from, to }: Task): Cube | undefined {
  const parting = from.findIndex((part, place) => part !== to?.[place]);
  // Where the two ends part, they must take different children of the same decision.
  if (to && parting >= 0 && parting % 4 !== 3) throw misplacedError();
  const start = decodeCube(program, from);
  if (!to || parting >= 0) return start;
  const { decisions, children } = decodeCube(program, to);
  const level = children.indexOf(1, start.children.length);
  return level < 0
    ? undefined
    : { decisions: decisions.slice(0, level + 1), children: [...children.slice(0, level), 0] };
}

/** The point just past a cube, or null if that is at the end or beyond it. */
export function cubeAfter(program: Program, { decisions, children }: Cube, end: Point | null): Point | null {
  const level = children.lastIndexOf(0);
  const point =
    level < 0 ? null : encodeCube(program, { decisions, children: [...children.slice(0, level), 1] });
  return comparePoints(point, end) < 0 ? point : null;
}

/** The cube that gives each of the user's variables its value. */
export function cubeOf({ decisions }: Program, values: readonly number[]): Cube {
  return {
    decisions: decisions.map((variable, place) => new Decision().set(variable, EQUAL, values[place])),
    children: decisions.map(() => 0),
  };
}
