import { select } from 'd3-selection';
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from 'd3-zoom';
import { type Moment, NEVER, type SearchNode } from '../timeline.js';
import { Camera, READABLE_COLUMN } from './camera.js';
import { type Box, boxesAt, layOut } from './layout.js';
import { paint } from './paint.js';
import { Sketch } from './sketch.js';

/** How near a click must be to a node, in pixels. */
const REACH = 16;
/** A tree that fits with columns this wide opens whole. */
const LEAST_OPENING_COLUMN = 8;

/** The tree on its canvas, and what the pointer does to it. */
export class TreeView {
  private readonly canvas: HTMLCanvasElement;
  private readonly root: SearchNode;
  private readonly folded = new Set<SearchNode>();
  private readonly camera: Camera;
  private solved: Box[] = [];
  private moment: Moment;
  private sketch: Sketch | undefined;

  /** Takes over the canvas from any earlier view. */
  constructor(canvas: HTMLCanvasElement, start: Moment, goTo: (time: number) => void) {
    this.canvas = canvas;
    this.root = start.node;
    this.moment = start;
    this.camera = new Camera(this.arrange());
    this.resize();
    const { fittingColumn } = this.camera;
    if (fittingColumn >= LEAST_OPENING_COLUMN) this.camera.column = fittingColumn;

    let last = zoomIdentity;
    const gestures = zoom<HTMLCanvasElement, unknown>()
      .clickDistance(4)
      .on('zoom', ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
        this.move(last, transform);
        last = transform;
      });
    select(canvas).call(gestures).call(gestures.transform, zoomIdentity).on('dblclick.zoom', null);
    canvas.onclick = (event) => {
      const node = this.nodeAt(event);
      if (node && event.shiftKey) this.fold(node);
      else if (node) goTo(node.solvedAt === NEVER ? node.triedAt : node.solvedAt);
    };
    canvas.onmousemove = (event) => {
      canvas.title = this.nodeAt(event)?.label ?? '';
      canvas.style.cursor = canvas.title ? 'pointer' : '';
    };
  }

  show(moment: Moment): void {
    this.moment = moment;
    const boxes = boxesAt(this.camera.root, moment.time);
    this.camera.bringIntoView(boxes[boxes.length - 1], Math.min(moment.node.depth, boxes.length - 1));
    this.draw();
  }

  resize(): void {
    const { canvas, camera } = this;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
  }

  /** Keeps the current step where it is. */
  zoomBy(factor: number): void {
    this.scale(factor, this.sketch?.path.at(-1)?.x ?? 0);
    this.show(this.moment);
  }

  toggleWhole(): void {
    const { column, leastColumn } = this.camera;
    this.zoomBy((column > leastColumn ? leastColumn : READABLE_COLUMN) / column);
  }

  /** Folds or unfolds a subtree: by default the one that the search is in. */
  fold(
    node: SearchNode | undefined = this.sketch?.path.findLast(({ box }) => box.data.children)?.box.data,
  ): void {
    if (!node?.children) return;
    const isWhole = this.camera.column <= this.camera.leastColumn;
    if (!this.folded.delete(node)) this.folded.add(node);
    this.camera.root = this.arrange();
    if (isWhole) this.camera.column = 0;
    this.draw();
  }

  private arrange(): Box {
    const root = layOut(this.root, this.folded);
    this.solved = [];
    root.eachBefore((box) => box.data.solvedAt !== NEVER && this.solved.push(box));
    return root;
  }

  /** d3 reads the gestures, but only their changes are used, since rows and columns do not scale alike. */
  private move(from: ZoomTransform, to: ZoomTransform): void {
    const { camera } = this;
    const factor = to.k / from.k;
    if (factor !== 1) this.scale(factor, (to.x - factor * from.x) / (1 - factor));
    else [camera.left, camera.top] = [camera.left + to.x - from.x, camera.top - (to.y - from.y) / camera.row];
    this.draw();
  }

  private scale(factor: number, fixedX: number): void {
    const { camera } = this;
    const fixedColumn = (fixedX - camera.left) / camera.column;
    camera.column *= factor;
    camera.stayOnTree();
    camera.left = fixedX - fixedColumn * camera.column;
  }

  private draw(): void {
    this.camera.stayOnTree();
    this.sketch = new Sketch(this.camera, this.moment, this.solved);
    paint(this.canvas, this.camera, this.sketch);
  }

  private nodeAt({ offsetX, offsetY }: MouseEvent): SearchNode | undefined {
    let [nearest, least]: [SearchNode | undefined, number] = [undefined, REACH];
    for (const { x, y, box } of this.sketch?.marks ?? []) {
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance <= least) [nearest, least] = [box.data, distance];
    }
    return nearest;
  }
}
