import { type HierarchyRectangularNode, hierarchy, partition } from 'd3-hierarchy';
import type { SearchNode } from '../timeline.js';

/** A node, with the columns from `x0` to `x1` that its subtree takes up. A leaf takes one. */
export type Box = HierarchyRectangularNode<SearchNode>;

const FOLDED_COLUMNS = 2;

/** The whole search is laid out at once, so nothing moves as it grows. */
export function layOut(root: SearchNode, folded: ReadonlySet<SearchNode>): Box {
  const shown = hierarchy(root, (node) => (folded.has(node) ? undefined : node.children));
  shown.sum((node) => (folded.has(node) ? FOLDED_COLUMNS : Number(!node.children)));
  return partition<SearchNode>().size([shown.value as number, 1])(shown);
}

/** The place of the last of some ascending boxes that passes a test, or -1. */
export function lastPassing(boxes: readonly Box[], passes: (box: Box) => boolean): number {
  let [low, high] = [-1, boxes.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(boxes[middle])) low = middle;
    else high = middle;
  }
  return low;
}

/** From the root to the node that was tried last at this time, or to the fold that hides it. */
export function boxesAt(root: Box, time: number): Box[] {
  const boxes: Box[] = [];
  for (let box: Box | undefined = root; box; ) {
    boxes.push(box);
    const children: Box[] = box.children ?? [];
    box = children[lastPassing(children, ({ data }) => data.triedAt <= time)];
  }
  return boxes;
}
