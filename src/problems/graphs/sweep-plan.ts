// The steps of a sweep over links. sweep/cycle-state.as.ts reads them.
import { isTimeToYield, type Steps } from '../../core/steps.js';
import { orderVertices } from '../../sweep/order.js';
import {
  keyOf,
  MOST_ORDER_COST,
  MOST_SLOTS,
  Slots,
  type SweepPlan,
  type SweepStep,
} from '../../sweep/plan.js';
import { arcsOf, type Link, type LinkGraph } from './links.js';
import type { Rules } from './path-plan.js';

const [END, HEAD] = [2, 64];
const [CAN_ENTER, CAN_LEAVE, CAN_PASS, IS_REQUIRED] = [1, 2, 4, 8];
/** A vertex is untouched, closed, or an end whose fragment runs to one side or the other. A narrow one has no need of both the first two. */
const WIDTHS = { narrow: 3, wide: 4 };

export interface LinkPlan extends SweepPlan {
  /** By step. */
  readonly links: readonly Link[];
  readonly isDirected: boolean;
}

/** Each link comes when the later of its ends is placed, and the extra vertex of a path is there from the start. */
function* orderLinks({ size, links, source }: LinkGraph): Steps<Link[] | undefined> {
  const extra = source === undefined ? -1 : size - 1;
  const pairs = new Set<number>();
  for (const { tail, head } of links)
    if (tail !== head && tail !== extra && head !== extra)
      pairs.add(tail * size + head).add(head * size + tail);
  const [tails, heads] = [
    [...pairs].map((pair) => Math.floor(pair / size)),
    [...pairs].map((pair) => pair % size),
  ];
  const order = yield* orderVertices(arcsOf(size, tails, heads), WIDTHS, MOST_ORDER_COST);
  if (!order) return undefined;
  const places = new Int32Array(size);
  for (const [place, vertex] of order.entries()) places[vertex] = vertex === extra ? -1 : place;
  const later = ({ tail, head }: Link): number => Math.max(places[tail], places[head]);
  // Of a vertex's links, those to the oldest vertices come first, since they are the likeliest to free a slot.
  const earlier = ({ tail, head }: Link): number => Math.min(places[tail], places[head]) >>> 0;
  return links.toSorted((a, b) => later(a) - later(b) || earlier(a) - earlier(b));
}

/** Undefined if there is nothing to sweep, or the frontier is too wide. `mostWeight` is for links whose lengths are their weights. */
export function* planLinks(
  graph: LinkGraph,
  { minLength, maxLength = Infinity }: Rules,
  mostWeight?: number,
): Steps<LinkPlan | undefined> {
  const { size, required, source, isDirected } = graph;
  const longest = graph.links.reduce((sum, { length }) => sum + length, 0);
  const links = graph.links.length > 0 && minLength <= longest ? yield* orderLinks(graph) : undefined;
  if (!links) return undefined;
  const limit = mostWeight ?? (maxLength < size ? maxLength : Infinity);
  const most = limit < longest ? limit : -1;
  const lengths = most < 0 ? minLength : most;
  // By vertex: the links in and out that are still to come, and how many have been.
  const [ins, outs, behind] = [0, 1, 2].map(() => new Int32Array(size));
  for (const { tail, head } of links) {
    outs[tail]++;
    ins[head]++;
  }
  function futureOf(vertex: number): number {
    const ahead = ins[vertex] + outs[vertex];
    const [canEnter, canLeave] = isDirected ? [ins[vertex] > 0, outs[vertex] > 0] : [ahead > 0, ahead > 0];
    return (
      (canEnter ? CAN_ENTER : 0) |
      (canLeave ? CAN_LEAVE : 0) |
      (canEnter && canLeave && ahead > 1 ? CAN_PASS : 0) |
      (required.has(vertex) ? IS_REQUIRED : 0)
    );
  }
  function widthOf(vertex: number): number {
    const fewer = Math.min(behind[vertex], ins[vertex] + outs[vertex]);
    return fewer === 0 ? 1 : fewer === 1 || required.has(vertex) ? WIDTHS.narrow : WIDTHS.wide;
  }

  const slots = new Slots(size);
  let [requiredSlots, unseen, states] = [0, required.size, 1];
  function slotOf(vertex: number): number {
    if (!slots.has(vertex) && required.has(vertex)) {
      requiredSlots |= 1 << slots.of(vertex);
      unseen--;
    }
    return slots.of(vertex);
  }
  for (const vertex of source === undefined ? [] : [size - 1, source]) slotOf(vertex);
  const steps: SweepStep[] = [];
  for (const { tail, head, length } of links) {
    if (isTimeToYield(steps.length)) yield;
    const { used } = slots;
    const width = 32 - Math.clz32(used);
    // Fragments of a nearly flat graph cannot cross, and lengths cluster, so most combinations never occur.
    const expected = Math.max(1, states / (1 + (width * Math.sqrt(width)) / 3)) * Math.sqrt(1 + lengths);
    const ends = tail === head ? [tail] : [tail, head];
    const [tailSlot, headSlot] = [slotOf(tail), slotOf(head)];
    for (const vertex of ends) states /= widthOf(vertex);
    // A vertex that has only this link left needs it if it is an end, and cannot use it otherwise.
    const isForced =
      steps.length < links.length - 1 && ends.some((vertex) => ins[vertex] + outs[vertex] === 1);
    outs[tail]--;
    ins[head]--;
    for (const vertex of ends) behind[vertex]++;
    for (const vertex of ends) states *= widthOf(vertex);
    const flags = Number(unseen === 0) | (Number(steps.length === links.length - 1) << 16);
    const words = [tailSlot, headSlot, futureOf(tail), futureOf(head), length, requiredSlots, flags];
    steps.push({
      choices: 2,
      words,
      used,
      touched: (1 << tailSlot) | (1 << headSlot),
      growth: isForced ? 1 : 2,
      isForced,
      states: expected,
    });
    for (const vertex of ends) if (ins[vertex] + outs[vertex] === 0) slots.free(vertex);
    requiredSlots &= slots.used;
  }
  if (slots.width > MOST_SLOTS) return undefined;
  const root = keyOf(slots.width + (lengths > 0 || most === 0 ? 4 : 0));
  // A path starts as a fragment from the extra vertex to its source.
  if (source !== undefined) root.set([END + 1, END | (isDirected ? HEAD : 0)]);
  return {
    state: ['sweepCycles', slots.width, Number(isDirected), minLength, most],
    root,
    steps,
    links,
    isDirected,
  };
}
