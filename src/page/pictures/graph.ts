import type { GraphScene } from '../../problems/scene.js';
import { svg } from '../dom.js';
import type { Moment, SearchNode } from '../timeline.js';
import { type Arc, GraphDrawing } from './graph-drawing.js';
import { markOf, type Picture } from './picture.js';

export class GraphPicture implements Picture {
  readonly element: HTMLElement;
  readonly caption =
    'The thick line is the current path. The source is a square, and a target has a double ring.';
  private readonly scene: GraphScene;
  private readonly drawing: GraphDrawing;

  constructor(scene: GraphScene) {
    this.scene = scene;
    this.drawing = new GraphDrawing(scene);
    this.element = this.drawing.element;
  }

  draw({ type, node, path }: Moment): void {
    const { drawing } = this;
    const walk = this.walkOf(path);
    const arcs = walk.slice(1).map((head, place): Arc => [walk[place], head]);
    const lines = [
      svg('path', { class: `trail ${type}`, d: arcs.map((arc) => drawing.line(arc, true)).join('') }),
    ];
    const marks = walk.map((vertex) => drawing.vertex(vertex, `on ${type}`, true));
    if (type === 'prune' || type === 'leave') {
      const [vertex] = markOf(node);
      if (walk.length > 0)
        lines.push(
          svg('path', { class: `tried ${type}`, d: drawing.line([walk[walk.length - 1], vertex], true) }),
        );
      if (!walk.includes(vertex)) marks.push(drawing.vertex(vertex, '', true));
      if (type === 'prune') marks.push(drawing.cross(vertex));
    }
    drawing.marks.replaceChildren(...lines, ...marks);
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

  name(node: SearchNode): string {
    return `“${node.label}”`;
  }

  undo(node: SearchNode): string {
    return `Step back from “${node.label}”`;
  }

  deadEnd({ node }: Moment): string {
    return node.children ? 'every edge out of it was refused' : 'the path can go no further';
  }

  private walkOf(path: readonly SearchNode[]): number[] {
    const { from } = this.scene;
    const chosen = path.map((node) => markOf(node)[0]);
    return from === undefined ? chosen : [from, ...chosen];
  }
}
