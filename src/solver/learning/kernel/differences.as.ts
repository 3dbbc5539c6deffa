// Constraints `earlier + gap <= later` on two views, each binding only while a literal is true. One is two edges:
// edge 2k raises `later` from `earlier`, and edge 2k + 1 is its mirror image, which lowers `earlier` from `later`.
import { DIFFERENCE, GIVEN } from './codes';
import { boundOf, FactList, pushFact, pushLiteral } from './facts.as';
import { List } from './lists.as';
import {
  entries,
  fail,
  given,
  IN_DIFFERENCES,
  isTrue,
  level,
  levelStarts,
  lowBefore,
  lows,
  raise,
  raiseLiteral,
  spend,
  truth,
  views,
} from './trail.as';

@unmanaged
export class Edge {
  gap: f64 = 0;
  head: i32 = 0;
  condition: i32 = 0;
  number: i32 = 0;
}

export const edges = new List<Edge>();
/** Each view has copies of the edges that leave it, so that they are read in a row. */
export const edgesByTail = new List<List<Edge>>();
/** By literal, the first edge of each constraint that it turns on. */
export const edgesByCondition = new List<List<i32>>();

export function tailOf(edge: i32): i32 {
  return edges[edge ^ 1].head ^ 1;
}

function addEdge(tail: i32, gap: f64, head: i32, condition: i32): void {
  const edge = edges.append();
  edge.gap = gap;
  edge.head = head;
  edge.condition = condition;
  edge.number = edges.length - 1;
  edgesByTail[tail].push(edge);
  views[tail].roles |= IN_DIFFERENCES;
}

export function addDifference(earlier: i32, gap: f64, later: i32, condition: i32): void {
  addEdge(earlier, gap, later, condition);
  addEdge(later ^ 1, gap, earlier ^ 1, condition);
  if (condition === truth) return;
  edgesByCondition[condition].push(edges.length - 2);
  views[condition].roles |= IN_DIFFERENCES;
}

/** Follows every edge once, tails before heads, so that a long chain settles in one pass and not in one for each link. */
export function followAllEdges(): bool {
  // By view, 0 if it has not been met, or else one more than the number of its edges that have been taken.
  const marks = new List<i32>();
  const stack = new List<i32>();
  const finished = new List<i32>();
  marks.resize(views.length);
  for (let root = 0; root < edges.length; root++) {
    if (marks[tailOf(root)] > 0) continue;
    marks[tailOf(root)] = 1;
    stack.push(tailOf(root));
    while (stack.length > 0) {
      const view = stack[stack.length - 1];
      const place = marks[view] - 1;
      marks[view]++;
      if (place === edgesByTail[view].length) {
        finished.push(view);
        stack.length--;
        continue;
      }
      const edge = edgesByTail[view][place];
      if (marks[edge.head] > 0 || !isTrue(edge.condition)) continue;
      marks[edge.head] = 1;
      stack.push(edge.head);
    }
  }
  for (let place = finished.length - 1; place >= 0; place--)
    if (!propagateDifferences(finished[place])) return false;
  return true;
}

/** The entry that an edge's tail had when the edge made this one. */
function sourceOf(entry: i32): i32 {
  let source = views[tailOf(entries[entry].detail)].latest;
  while (source >= entry) source = entries[source].previous;
  return source;
}

/** Raises an edge's head, unless its own last rise led here: such a cycle would raise it without end. */
function follow(edge: i32, head: i32, bound: f64): bool {
  const own = views[head].latest;
  if (own < levelStarts[level]) return raise(head, bound, DIFFERENCE, edge);
  const last = views[tailOf(edge)].latest;
  let entry = last;
  while (entry > own && entries[entry].cause === DIFFERENCE && entries[entry].detail >= 0)
    entry = sourceOf(entry);
  if (entry !== own) return raise(head, bound, DIFFERENCE, edge);
  given.length = 0;
  pushLiteral(given, edges[edge].condition);
  for (entry = last; entry > own; entry = sourceOf(entry))
    pushLiteral(given, edges[entries[entry].detail].condition);
  return fail(GIVEN, 0);
}

export function propagateDifferences(view: i32): bool {
  const low = lows.items;
  const own = low[view];
  const outgoing = edgesByTail[view].items;
  const count = edgesByTail[view].length;
  spend(count >> 1);
  for (let place = 0; place < count; place++) {
    const edge = outgoing[place];
    const bound = own + edge.gap;
    if (bound <= low[edge.head]) continue;
    if (low[edge.condition] >= boundOf(edge.condition)) {
      if (!follow(edge.number, edge.head, bound)) return false;
    } else if (bound + low[edge.head ^ 1] > 0) raiseLiteral(edge.condition ^ 1, DIFFERENCE, ~edge.number);
  }
  const enabled = edgesByCondition[view];
  for (let place = 0; place < enabled.length && isTrue(view); place++) {
    for (let number = enabled[place]; number < enabled[place] + 2; number++) {
      const edge = edges[number];
      const bound = low[tailOf(number)] + edge.gap;
      if (bound > low[edge.head] && !follow(number, edge.head, bound)) return false;
    }
  }
  return true;
}

/** The detail is the edge that raised its head, or the complement of one that made its condition false. */
export function explainDifference(entry: i32, needed: f64, reason: FactList): void {
  const detail = entries[entry].detail;
  const number = detail < 0 ? ~detail : detail;
  const edge = edges[number];
  if (detail >= 0) {
    pushFact(reason, tailOf(number), needed - edge.gap);
    pushLiteral(reason, edge.condition);
    return;
  }
  const opposite = lowBefore(edge.head ^ 1, entry);
  pushFact(reason, tailOf(number), 1 - edge.gap - opposite);
  pushFact(reason, edge.head ^ 1, opposite);
}
