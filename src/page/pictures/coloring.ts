import type { ColoringScene } from '../../problems/scene.js';
import { html, svg } from '../dom.js';
import { counted } from '../text.js';
import { type Moment, NEVER, type SearchNode } from '../timeline.js';
import { GraphDrawing } from './graph-drawing.js';
import { groupColor, markOf, type Picture } from './picture.js';

type Assignment = readonly [vertex: number, color: number];

const MOST_IN_LEGEND = 24;

const assignmentOf = (node: SearchNode): Assignment => markOf(node) as Assignment;

export class ColoringPicture implements Picture {
  readonly element: HTMLElement;
  readonly caption = 'A dashed line joins a refused vertex to the neighbor that has the color.';
  readonly scope: string;
  readonly legend: Element[];
  private readonly scene: ColoringScene;
  private readonly drawing: GraphDrawing;

  /** The root tries each of the colors. */
  constructor(scene: ColoringScene, root: SearchNode) {
    const colors = root.children?.length ?? 0;
    this.scene = scene;
    this.drawing = new GraphDrawing(scene);
    this.element = this.drawing.element;
    this.scope = ` with ${counted(colors, 'color')}`;
    this.legend = scene.colors
      .slice(0, Math.min(MOST_IN_LEGEND, root.leftAt === NEVER ? Infinity : colors))
      .map((label, color) => {
        const swatch = html('span', { class: 'swatch' }, label);
        swatch.style.background = groupColor(color);
        return swatch;
      });
  }

  draw({ type, node, path }: Moment): void {
    const { drawing } = this;
    const colorOf = new Map(path.map((each) => assignmentOf(each)));
    const marks = [...colorOf].map(([vertex, color]) => this.colored(vertex, color));
    if (type === 'prune') {
      const [vertex, color] = assignmentOf(node);
      const arc = this.scene.arcs.find(([tail, head]) => tail === vertex && colorOf.get(head) === color);
      if (arc)
        marks.unshift(
          svg('path', { class: 'tried prune', d: drawing.line(arc, false) }),
          drawing.vertex(arc[1], '', true),
        );
      marks.push(drawing.vertex(vertex, '', true), this.colored(vertex, color), drawing.cross(vertex));
    } else if (node.parent) marks.unshift(drawing.vertex(assignmentOf(node)[0], '', true));
    drawing.marks.replaceChildren(...marks);
  }

  start(): string {
    return 'The search will always color next the vertex whose neighbors have the most different colors.';
  }

  enter({ node }: Moment): string {
    return `Choose ${node.label}, since none of its neighbors has that color.`;
  }

  name(node: SearchNode): string {
    return node.label;
  }

  undo(node: SearchNode): string {
    return `Take back ${node.label}`;
  }

  deadEnd({ node }: Moment): string {
    const [next] = node.children ?? [];
    return next
      ? `every color was refused for ${this.scene.names[assignmentOf(next)[0]]}`
      : 'it is no improvement';
  }

  private colored(vertex: number, color: number): SVGElement {
    const mark = this.drawing.vertex(vertex, 'colored', false);
    mark.setAttribute('fill', groupColor(color));
    if (this.drawing.isSmall) mark.append(svg('text', { class: 'number' }, String(color)));
    return mark;
  }
}
