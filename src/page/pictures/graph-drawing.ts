import type { GraphScene } from '../../problems/scene.js';
import { clamp } from '../clamp.js';
import { html, svg } from '../dom.js';
import { shortenApart } from '../text.js';
import { type Place, placeVertices } from './graph-layout.js';

const [SIDE, MARGIN] = [400, 34];
/** In a larger graph, only the vertices in play are named. */
const MOST_NAMED = 40;
const MOST_NAME_LENGTH = 18;
/** That of a wide letter in a name. */
const LETTER_WIDTH = 9;

export type Arc = readonly [tail: number, head: number];

type Drawn = Omit<GraphScene, 'kind'>;

/** A graph that stands still, and a layer above it for what a step marks. */
export class GraphDrawing {
  readonly element: HTMLElement;
  readonly marks: SVGElement = svg('g');
  private readonly scene: Drawn;
  private readonly places: Place[];
  private readonly radius: number;
  private readonly briefs: string[];

  constructor(scene: Drawn) {
    const { names, arcs } = scene;
    const present = new Set(arcs.map(String));
    const isOneWay = ([tail, head]: Arc): boolean => !present.has(`${head},${tail}`);
    const edges = arcs.filter((arc) => arc[0] <= arc[1] || isOneWay(arc));
    this.scene = scene;
    this.briefs = shortenApart(names, MOST_NAME_LENGTH);
    this.places = placeVertices(scene, MARGIN, SIDE - MARGIN);
    this.radius = Math.min(9, 45 / Math.sqrt(names.length));
    const style = { viewBox: `0 0 ${SIDE} ${SIDE}`, role: 'img', 'aria-label': 'The graph' };
    const whole = svg(
      'svg',
      style,
      svg('path', {
        class: 'edges',
        'stroke-width': clamp(18 / Math.sqrt(edges.length), 0.4, 1.3),
        d: edges.map((arc) => this.line(arc, isOneWay(arc))).join(''),
      }),
      ...names.map((_, vertex) => this.vertex(vertex, '', this.isSmall)),
    );
    // Two layers, so that a step does not paint thousands of edges again.
    this.element = html(
      'div',
      { class: 'graph' },
      whole,
      svg('svg', { ...style, 'aria-label': 'The current state' }, this.marks),
    );
  }

  get isSmall(): boolean {
    return this.scene.names.length <= MOST_NAMED;
  }

  cross(vertex: number): SVGElement {
    const [x, y] = this.places[vertex];
    return svg('path', { class: 'refused', d: `M${x - 9} ${y - 9}l18 18m0 -18l-18 18` });
  }

  line([tail, head]: Arc, hasArrow: boolean): string {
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

  vertex(vertex: number, state: string, isNamed: boolean): SVGElement {
    const { names, from, to } = this.scene;
    const [r, name] = [this.radius, names[vertex]];
    const isTarget = to?.includes(vertex);
    const [brief, [x]] = [this.briefs[vertex], this.places[vertex]];
    // A name near a side of the drawing starts or ends at that side.
    const reach = (LETTER_WIDTH * brief.length) / 2;
    const side =
      x < reach
        ? { x: -x, 'text-anchor': 'start' }
        : x > SIDE - reach && { x: SIDE - x, 'text-anchor': 'end' };
    return svg(
      'g',
      { class: `vertex ${state}`, 'data-name': name, transform: `translate(${this.places[vertex]})` },
      svg('title', {}, name),
      isTarget ? svg('circle', { class: 'ring', r: r + 4 }) : '',
      vertex === from ? svg('rect', { x: -r, y: -r, width: 2 * r, height: 2 * r }) : svg('circle', { r }),
      isNamed || isTarget ? svg('text', { y: -r - 12, ...side }, brief) : '',
    );
  }
}
