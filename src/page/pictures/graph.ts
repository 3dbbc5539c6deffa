import type { GraphScene } from '../../problems/scene.js';
import { shorten } from '../bounds.js';
import { html, svg } from '../dom.js';
import type { Moment, SearchNode } from '../timeline.js';
import { type Place, placeVertices } from './graph-layout.js';
import type { Picture } from './picture.js';

const [SIDE, MARGIN] = [400, 34];
/** In a larger graph, only the vertices in play are named. */
const MOST_NAMED = 40;
const MOST_NAME_LENGTH = 14;

type Arc = readonly [tail: number, head: number];

export class GraphPicture implements Picture {
  readonly element: HTMLElement;
  readonly caption =
    'The thick line is the current path. The source is a square, and a target has a double ring.';
  private readonly scene: GraphScene;
  private readonly places: Place[];
  private readonly vertexOf: Map<string, number>;
  private readonly radius: number;
  private readonly marks = svg('g');

  constructor(scene: GraphScene) {
    const { names, arcs } = scene;
    const vertices = [...names.keys()];
    const present = new Set(arcs.map(String));
    const isOneWay = ([tail, head]: Arc): boolean => !present.has(`${head},${tail}`);
    const edges = arcs.filter((arc) => arc[0] <= arc[1] || isOneWay(arc));
    this.scene = scene;
    this.places = placeVertices(scene, MARGIN, SIDE - MARGIN);
    this.vertexOf = new Map(names.map((name, vertex) => [name, vertex]));
    this.radius = Math.min(9, 45 / Math.sqrt(names.length));
    const isSmall = names.length <= MOST_NAMED;
    const style = { viewBox: `0 0 ${SIDE} ${SIDE}`, role: 'img', 'aria-label': 'The graph' };
    const whole = svg(
      'svg',
      style,
      svg('path', {
        class: isSmall ? 'edges' : 'edges many',
        d: edges.map((arc) => this.line(arc, isOneWay(arc))).join(''),
      }),
      ...vertices.map((vertex) => this.vertex(vertex, '', isSmall)),
    );
    // Two layers, so that a step does not paint thousands of edges again.
    this.element = html(
      'div',
      { class: 'graph' },
      whole,
      svg('svg', { ...style, 'aria-label': 'The current path' }, this.marks),
    );
  }

  draw({ type, node, path }: Moment): void {
    const walk = this.walkOf(path);
    const arcs = walk.slice(1).map((head, place): Arc => [walk[place], head]);
    const lines = [
      svg('path', {
        class: `trail ${type}`,
        d: arcs.map((arc: Arc): string => this.line(arc, true)).join(''),
      }),
    ];
    const marks = walk.map((vertex) => this.vertex(vertex, `on ${type}`, true));
    if (type === 'prune' || type === 'leave') {
      const vertex = this.vertexOf.get(node.label) as number;
      if (walk.length > 0)
        lines.push(
          svg('path', { class: `tried ${type}`, d: this.line([walk[walk.length - 1], vertex], true) }),
        );
      if (!walk.includes(vertex)) marks.push(this.vertex(vertex, '', true));
      const [x, y] = this.places[vertex];
      if (type === 'prune')
        marks.push(svg('path', { class: 'refused', d: `M${x - 9} ${y - 9}l18 18m0 -18l-18 18` }));
    }
    this.marks.replaceChildren(...lines, ...marks);
  }

  start(): string {
    const { from, names } = this.scene;
    return from === undefined
      ? 'The search will start from each vertex in turn, and look for ways back to it.'
      : `The search starts at “${names[from]}”, and will try its edges one by one.`;
  }

  enter({ node, path }: Moment): string {
    const walk = this.walkOf(path);
    if (walk.length === 1) return `Start from “${node.label}”, to look for the cycles through it.`;
    if (walk[0] === walk.at(-1)) return `Go back to “${node.label}”, which closes the cycle.`;
    return `Go on to “${node.label}”, which is not yet on the path.`;
  }

  prune({ node, path }: Moment): string {
    const { from } = this.scene;
    const place = this.walkOf(path).indexOf(this.vertexOf.get(node.label) as number);
    if (place > 0 || (place === 0 && from !== undefined))
      return `Refuse “${node.label}”: it is already on the path.`;
    return `Refuse “${node.label}”: ${from === undefined ? 'no new cycle' : 'no path'} of the kind wanted goes that way.`;
  }

  undo(node: SearchNode): string {
    return `Step back from “${node.label}”`;
  }

  deadEnd({ node }: Moment): string {
    return node.children ? 'every edge out of it was refused' : 'the path can go no further';
  }

  private walkOf(path: readonly SearchNode[]): number[] {
    const { from } = this.scene;
    const chosen = path.map(({ label }) => this.vertexOf.get(label) as number);
    return from === undefined ? chosen : [from, ...chosen];
  }

  private line([tail, head]: Arc, hasArrow: boolean): string {
    const { radius } = this;
    const [[x0, y0], [x1, y1]] = [this.places[tail], this.places[head]];
    if (tail === head) return `M${x0} ${y0}c-30 30 30 30 0 0`;
    const angle = Math.atan2(y1 - y0, x1 - x0);
    const back = (distance: number, turn: number): string =>
      `${-distance * Math.cos(angle + turn)} ${-distance * Math.sin(angle + turn)}`;
    const tip = `M${x1} ${y1}m${back(radius + 2, 0)}`;
    const arrow = hasArrow ? `${tip}l${back(radius, 0.45)}${tip}l${back(radius, -0.45)}` : '';
    return `${tip}L${x0 + radius * Math.cos(angle)} ${y0 + radius * Math.sin(angle)}${arrow}`;
  }

  private vertex(vertex: number, state: string, isNamed: boolean): SVGElement {
    const { names, from, to } = this.scene;
    const [r, name] = [this.radius, names[vertex]];
    const isTarget = to?.includes(vertex);
    const brief = shorten(name, MOST_NAME_LENGTH);
    return svg(
      'g',
      { class: `vertex ${state}`, transform: `translate(${this.places[vertex]})` },
      svg('title', {}, name),
      isTarget ? svg('circle', { class: 'ring', r: r + 4 }) : '',
      vertex === from ? svg('rect', { x: -r, y: -r, width: 2 * r, height: 2 * r }) : svg('circle', { r }),
      isNamed || isTarget ? svg('text', { y: -r - 12 }, brief) : '',
    );
  }
}
