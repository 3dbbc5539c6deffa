import type { ColoringScene } from '../../problems/scene.js';
import { counted, svg } from '../dom.js';
import type { Moment, SearchNode } from '../timeline.js';
import { GraphDrawing } from './graph-drawing.js';
import { groupColor, type Picture } from './picture.js';

type Assignment = readonly [vertex: number, color: number];

export class ColoringPicture implements Picture {
  readonly element: HTMLElement;
  readonly caption =
    'Each vertex shows the number of its color. A dashed line joins a refused vertex to the neighbor that has the color.';
  readonly scope: string;
  private readonly scene: ColoringScene;
  private readonly drawing: GraphDrawing;
  private readonly assignments = new Map<string, Assignment>();

  /** The root tries each of the colors. */
  constructor(scene: ColoringScene, root: SearchNode) {
    this.scene = scene;
    this.drawing = new GraphDrawing(scene);
    this.element = this.drawing.element;
    this.scope = ` with ${counted(root.children?.length ?? 0, 'color')}`;
  }

  draw({ type, node, path }: Moment): void {
    const { drawing } = this;
    const colorOf = new Map(path.map((each) => this.assignmentOf(each)));
    const marks = [...colorOf].map(([vertex, color]) => this.colored(vertex, color));
    if (type === 'prune') {
      const [vertex, color] = this.assignmentOf(node);
      const arc = this.scene.arcs.find(([tail, head]) => tail === vertex && colorOf.get(head) === color);
      if (arc)
        marks.unshift(
          svg('path', { class: 'tried prune', d: drawing.line(arc, false) }),
          drawing.vertex(arc[1], '', true),
        );
      marks.push(drawing.vertex(vertex, '', true), this.colored(vertex, color), drawing.cross(vertex));
    } else if (node.parent) marks.unshift(drawing.vertex(this.assignmentOf(node)[0], '', true));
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
      ? `every color was refused for ${this.scene.names[this.assignmentOf(next)[0]]}`
      : 'it is no improvement';
  }

  private colored(vertex: number, color: number): SVGElement {
    const mark = this.drawing.vertex(vertex, 'colored', false);
    mark.setAttribute('fill', groupColor(color));
    if (this.drawing.isSmall) mark.append(svg('text', { class: 'number' }, String(color)));
    return mark;
  }

  /** A label is a color, " for " and a vertex. */
  private assignmentOf({ label }: SearchNode): Assignment {
    const { names, colors } = this.scene;
    if (!this.assignments.has(label)) {
      const vertexAfter = (color: string): number =>
        label.startsWith(`${color} for `) ? names.indexOf(label.slice(`${color} for `.length)) : -1;
      const color = colors.findIndex((each) => vertexAfter(each) >= 0);
      this.assignments.set(label, [vertexAfter(colors[color]), color]);
    }
    return this.assignments.get(label) as Assignment;
  }
}
