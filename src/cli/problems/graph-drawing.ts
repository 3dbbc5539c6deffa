import type { Graph, Step } from '../../problems/graphs/graph.js';
import { buildNetwork, type Network, tailsOf } from '../../problems/graphs/network.js';
import { readGraph } from '../../problems/graphs/read.js';
import type { Vertices } from '../../problems/graphs/vertices.js';
import { oneLine } from '../printable.js';

const HIGHLIGHT = 'color="#d1342b", fontcolor="#d1342b"';
const MOST_NUMBERS = 4;

/** A name as a DOT string that shows as itself: Graphviz acts on no escape in it, such as \N. */
const quote = (name: unknown): string =>
  `"${oneLine(String(name).replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n'))}"`;

/** Gathers answers, and then draws them over the whole graph. Memory does not grow with their number. */
export class GraphDrawing {
  private readonly vertices: Vertices<unknown>;
  private readonly network: Network;
  /** The first arc of each edge, by its id if parallel edges are told apart, and else by its ends. */
  private readonly arcs = new Map<number, number>();
  private readonly tellsEdgesApart: boolean;
  private readonly usedVertices = new Set<number>();
  private readonly usedArcs = new Map<number, { answers: number[]; count: number }>();
  private answers = 0;

  constructor(graph: Graph<unknown>, undirected: boolean | undefined, tellsEdgesApart: boolean) {
    const list = readGraph(graph, { undirected }, {});
    this.vertices = list.vertices;
    this.network = buildNetwork(list, new Set(), tellsEdgesApart);
    this.tellsEdgesApart = tellsEdgesApart;
    for (const [arc, tail] of tailsOf(this.network).entries()) {
      const key = tellsEdgesApart ? this.network.edgeIds[arc] : this.pairOf(tail, this.network.ends[arc]);
      if (!this.arcs.has(key)) this.arcs.set(key, arc);
    }
  }

  /** Takes the vertices of a walk, or its steps if parallel edges are told apart. */
  add(walk: readonly unknown[]): void {
    const steps = this.tellsEdgesApart ? (walk as Step<unknown>[]) : undefined;
    const names = steps?.flatMap(({ from, to }) => [from, to]) ?? walk;
    const numbers = names.map((name) => this.vertices.find(name) as number);
    const keys =
      steps?.map(({ index }) => index) ??
      numbers.slice(1).map((head, place) => this.pairOf(numbers[place], head));
    this.answers++;
    for (const vertex of numbers) this.usedVertices.add(vertex);
    for (const key of keys) {
      const arc = this.arcs.get(key) as number;
      const use = this.usedArcs.get(arc) ?? { answers: [], count: 0 };
      if (use.count++ < MOST_NUMBERS) use.answers.push(this.answers);
      this.usedArcs.set(arc, use);
    }
  }

  *lines(): Generator<string> {
    const { network, vertices } = this;
    const [keyword, arrow] = network.kind === 'undirected' ? ['graph', '--'] : ['digraph', '->'];
    yield `${keyword} {\n  node [color=gray60, fontcolor=gray40];\n  edge [color=gray80];\n`;
    for (const [vertex, name] of vertices.names.entries()) {
      const label = /[&%]/.test(String(name)) ? [`label=${quote(name).replaceAll('&', '&amp;')}`] : [];
      const attributes = this.usedVertices.has(vertex) ? [...label, HIGHLIGHT, 'penwidth=2'] : label;
      yield `  ${quote(name)}${attributes.length > 0 ? ` [${attributes.join(', ')}]` : ''};\n`;
    }
    const tails = tailsOf(network);
    for (const arc of this.arcs.values()) {
      const use = this.usedArcs.get(arc);
      const label =
        use &&
        (use.count > MOST_NUMBERS
          ? `${use.count} answers`
          : use.answers.map((answer) => `#${answer}`).join(' '));
      const attributes = use ? ` [${HIGHLIGHT}, penwidth=2, label=${quote(label)}]` : '';
      yield `  ${quote(vertices.names[tails[arc]])} ${arrow} ${quote(vertices.names[network.ends[arc]])}${attributes};\n`;
    }
    yield '}\n';
  }

  private pairOf(tail: number, head: number): number {
    const isSwapped = this.network.kind === 'undirected' && tail > head;
    return isSwapped ? head * this.network.size + tail : tail * this.network.size + head;
  }
}
