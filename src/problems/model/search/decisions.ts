// The points of `find` and `best`. Learned weights and the best cost so far both steer their branching, so a
// child's index alone would mean something else on another thread. Each level of a point therefore records
// the decision that was branched on. Off the two paths that bound a task, subtrees are whole, and may be
// searched in any way at all.
import { misplacedError } from '../../../core/errors.js';
import type { Point, Task } from '../../../core/job.js';
import type { Program } from '../program.js';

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

export interface Route {
  readonly decisions: readonly Decision[];
  readonly children: Point;
}

export function encodeRoute({ mins }: Program, { decisions, children }: Route): Point {
  return children.flatMap((child, level) => {
    const { variable, kind, value } = decisions[level];
    const offset = value - mins[variable];
    return [KINDS * variable + kind, Math.floor(offset / LIMB), offset % LIMB, child];
  });
}

export function decodeRoute({ mins }: Program, point: Point): Route {
  const decisions: Decision[] = [];
  const children: number[] = [];
  for (let start = 0; start < point.length; start += 4) {
    const [code, high, low, child] = point.slice(start, start + 4);
    const variable = Math.floor(code / KINDS);
    if (variable >= mins.length || !(child < 2)) throw misplacedError();
    decisions.push(new Decision().set(variable, code % KINDS, mins[variable] + high * LIMB + low));
    children.push(child);
  }
  return { decisions, children };
}

/** Where a task's two ends part, they must take different children of the same decision. */
export function requireOneTree({ from, to }: Task): void {
  const parting = from.findIndex((part, place) => part !== to?.[place]);
  if (to && parting >= 0 && parting % 4 !== 3) throw misplacedError();
}

/** The route that gives each of the user's variables its value. */
export function routeTo({ decisions }: Program, values: readonly number[]): Route {
  return {
    decisions: decisions.map((variable, place) => new Decision().set(variable, EQUAL, values[place])),
    children: decisions.map(() => 0),
  };
}
