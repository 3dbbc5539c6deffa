// What a sweep decides: the links of a graph, with all that no answer can use removed, and chains made into single links.
// A path counts as a cycle, by way of an extra vertex that leads to its source and that each target leads to.
import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Arcs } from '../../support/arcs.js';
import { groupBy } from '../../support/group-by.js';
import { CLOSED } from './barriers.js';
import { cycleBlocks } from './components.js';
import { type Network, tailsOf } from './network.js';
import type { PathPlan } from './path-plan.js';

export interface Link {
  readonly tail: number;
  readonly head: number;
  /** The network's arcs that it stands for, in no set order. If it goes both ways, each is followed by its mirror. */
  readonly arcs: readonly number[];
  readonly length: number;
}

export interface LinkGraph {
  /** For paths, the last vertex is the extra one. */
  readonly size: number;
  readonly links: readonly Link[];
  readonly isDirected: boolean;
  readonly required: ReadonlySet<number>;
  /** For paths. */
  readonly source?: number;
}

export function arcsOf(size: number, tails: readonly number[], heads: readonly number[]): Arcs {
  const [starts, order] = groupBy(tails, size);
  return { starts, ends: order.map((place) => heads[place]) };
}

/** Joins each arc with one that goes the other way. Undefined if some arc has none. A loop is its own mirror. */
function pairUp(
  { ends, size, kind, edgeIds }: Network,
  tails: Int32Array,
  arcs: readonly number[],
): Link[] | undefined {
  const waiting = new Map<number, number[]>();
  const pairOf = (tail: number, head: number, arc: number): number =>
    kind === 'undirected' ? 2 * edgeIds[arc] + Number(tail < head) : tail * size + head;
  const links: Link[] = [];
  let unpaired = 0;
  for (const arc of arcs) {
    const [tail, head] = [tails[arc], ends[arc]];
    const mirror = tail === head ? arc : waiting.get(pairOf(head, tail, arc))?.shift();
    if (mirror !== undefined) links.push({ tail, head, arcs: [arc, mirror], length: 1 });
    else if (!waiting.get(pairOf(tail, head, arc))?.push(arc)) waiting.set(pairOf(tail, head, arc), [arc]);
    if (tail !== head) unpaired += mirror === undefined ? 1 : -1;
  }
  return unpaired === 0 ? links : undefined;
}

const oneWay = ({ ends }: Network, tails: Int32Array, arcs: readonly number[]): Link[] =>
  arcs.map((arc) => ({ tail: tails[arc], head: ends[arc], arcs: [arc], length: 1 }));

/** Numbers the block of each link, or gives -1 for one that is on no cycle. */
function* blocksOf({ size, isDirected }: LinkGraph, links: readonly Link[]): Steps<(link: Link) => number> {
  const [tails, heads] = [links.map(({ tail }) => tail), links.map(({ head }) => head)];
  const forward = isDirected
    ? arcsOf(size, tails, heads)
    : arcsOf(size, tails.concat(heads), heads.concat(tails));
  const blockOf = yield* cycleBlocks(forward, isDirected ? arcsOf(size, heads, tails) : forward);
  return ({ tail, head }) => (tail === head ? size + tail : blockOf(tail, head));
}

/** Keeps the blocks that have a cycle, and every required vertex. */
function* prune(graph: LinkGraph): Steps<LinkGraph> {
  const { size, links, required, source } = graph;
  const all =
    source === undefined ? links : [...links, { tail: size - 1, head: source, arcs: [], length: 0 }];
  const blockOf = yield* blocksOf(graph, all);
  const blocks = new Map<number, { isCyclic: boolean; required: Set<number> }>();
  for (const link of all) {
    const known = blocks.get(blockOf(link));
    const block = known ?? { isCyclic: false, required: new Set() };
    blocks.set(blockOf(link), block);
    block.isCyclic = known !== undefined || link.tail === link.head;
    for (const end of [link.tail, link.head]) if (required.has(end)) block.required.add(end);
  }
  const isKept = (link: Link): boolean => {
    const block = blockOf(link) >= 0 && blocks.get(blockOf(link));
    return block ? block.isCyclic && block.required.size === required.size : false;
  };
  return { ...graph, links: links.filter(isKept) };
}

/** A vertex with only two links, unless it is required, is passed through by both or by neither. */
function* contract(graph: LinkGraph): Steps<LinkGraph> {
  const { size, links, required, isDirected } = graph;
  const [starts, ends] = groupBy(
    links.flatMap(({ tail, head }) => [tail, head]),
    size,
  );
  const isInner = (vertex: number): boolean =>
    starts[vertex + 1] - starts[vertex] === 2 && !required.has(vertex);
  const isTaken = new Uint8Array(links.length);
  const chains: Link[] = [];
  // The second pass finds the rings, which have only inner vertices.
  for (const takesRings of [false, true]) {
    for (let first = 0; first < ends.length; first += isDirected ? 2 : 1) {
      if (isTimeToYield(first)) yield;
      const tail = links[first >> 1][first & 1 ? 'head' : 'tail'];
      if (isTaken[first >> 1] === 1 || (isInner(tail) && !takesRings)) continue;
      const chain = { tail, head: tail, arcs: [] as number[], length: 0 };
      for (let end = first; ; end = ends[starts[chain.head]] + ends[starts[chain.head] + 1] - (end ^ 1)) {
        const link = links[end >> 1];
        isTaken[end >> 1] = 1;
        chain.head = end & 1 ? link.tail : link.head;
        chain.length += link.length;
        chain.arcs.push(...link.arcs);
        if (chain.head === tail || !isInner(chain.head)) break;
      }
      chains.push(chain);
    }
  }
  return { ...graph, links: chains };
}

export function* cycleLinks(network: Network, through: readonly number[]): Steps<LinkGraph> {
  const [tails, arcs] = [tailsOf(network), [...network.ends.keys()]];
  const isDirected = network.kind !== 'undirected';
  const links = (isDirected ? oneWay : pairUp)(network, tails, arcs) as Link[];
  return yield* contract(yield* prune({ size: network.size, links, isDirected, required: new Set(through) }));
}

/** What must be told apart between an arc of a directed graph and its mirror. */
export type Telling = 'nothing' | 'weights' | 'directions';

/**
 * A directed graph with every arc both ways has the paths of an undirected one, whose frontier has far fewer states. With a
 * `unit`, a link's length is its weight in that unit.
 */
export function* pathLinks(
  { network, rules, hops, targets, follows }: PathPlan,
  telling: Telling,
  unit?: number,
): Steps<LinkGraph> {
  const { starts, ends, size } = network;
  const { from, through, maxLength = Infinity } = rules;
  const distances = new Map([[from, 0]]);
  for (const [vertex, distance] of distances) {
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      if (
        !distances.has(ends[arc]) &&
        follows(vertex, ends[arc]) &&
        distance + 1 + hops[ends[arc]] <= maxLength
      )
        distances.set(ends[arc], distance + 1);
  }
  yield;
  const tails = tailsOf(network);
  const arcs = [...ends.keys()].filter(
    (arc) => tails[arc] !== ends[arc] && distances.has(tails[arc]) && distances.has(ends[arc]),
  );
  const { weights, kind } = network;
  const mirrored =
    telling === 'directions' && kind !== 'undirected' ? undefined : pairUp(network, tails, arcs);
  const isAlike = ({ arcs: [arc, mirror] }: Link): boolean => weights[arc] === weights[mirror];
  const paired = (telling === 'nothing' && !unit) || mirrored?.every(isAlike) ? mirrored : undefined;
  const plain =
    paired ??
    oneWay(
      network,
      tails,
      arcs.filter((arc) => follows(tails[arc], ends[arc])),
    );
  const links = unit ? plain.map((link) => ({ ...link, length: weights[link.arcs[0]] / unit })) : plain;
  for (const target of targets)
    if (distances.has(target) && hops[from] !== CLOSED)
      links.push({ tail: target, head: size, arcs: [], length: 0 });
  const required = new Set([...through, from, size]);
  return yield* contract(
    yield* prune({ size: size + 1, links, isDirected: !paired, required, source: from }),
  );
}
