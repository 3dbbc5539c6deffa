import type { Point } from './job.js';
import { childCount, type Space } from './protocol.js';
import type { Steps } from './steps.js';

/** Many children are refused or tiny, so pieces are made of several. */
const CHILDREN_PER_PIECE = 4;
/** A tree that stays narrow for thousands of levels is left in fewer pieces. */
const MOST_STEPS = 2_000_000;

/** Gives the points of a node's children. It is called while the space stands at that node. */
export type Namer = (path: Point) => (child: number) => Point;

interface Parent {
  readonly width: number;
  readonly pointOf: (child: number) => Point;
}

const byPath: Namer = (path) => (child) => [...path, child];

/** The nodes at one depth that have children, in order, and the steps that it took to find them. */
function* parentsAt(
  space: Space<unknown>,
  root: number,
  depth: number,
  name: Namer,
): Steps<[Parent[], number]> {
  if (depth === 0) return [[{ width: root, pointOf: name([]) }], 1];
  const parents: Parent[] = [];
  const [path, widths] = [[-1], [root]];
  let steps = 0;
  while (path.length > 0) {
    const level = path.length - 1;
    if (++path[level] >= widths[level]) {
      path.pop();
      if (level > 0) space.leave();
      continue;
    }
    steps++;
    yield;
    if (!space.enter(path[level])) continue;
    const width = childCount(space.expand(false));
    if (path.length === depth && width > 0) parents.push({ width, pointOf: name([...path]) });
    widths[level + 1] = path.length === depth ? 0 : width;
    path.push(-1);
  }
  return [parents, steps];
}

/** Ascending points that cut a fresh space's tree into up to so many pieces, at the first depth that is wide enough. */
export function* divide(space: Space<unknown>, pieces: number, name: Namer = byPath): Steps<Point[]> {
  const root = childCount(space.expand(false));
  if (root === 0) return [];
  let [widest, most]: [Parent[], number] = [[], 0];
  for (let depth = 0, spent = 0; most < CHILDREN_PER_PIECE * pieces && spent < MOST_STEPS; depth++) {
    const [parents, steps] = yield* parentsAt(space, root, depth, name);
    const children = parents.reduce((sum, { width }) => sum + width, 0);
    if (children === 0) break;
    if (children >= most) [widest, most] = [parents, children];
    spent += steps;
  }
  const cuts: Point[] = [];
  const count = Math.min(pieces, most);
  for (let piece = 1, parent = 0, passed = 0; piece < count; piece++) {
    const child = Math.floor((piece * most) / count);
    for (; passed + widest[parent].width <= child; parent++) passed += widest[parent].width;
    cuts.push(widest[parent].pointOf(child - passed));
  }
  return cuts;
}
