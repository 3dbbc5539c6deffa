import { select } from 'd3-selection';
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from 'd3-zoom';
import { type Moment, NEVER, type SearchNode } from '../timeline.js';
import { Camera, READABLE_COLUMN } from './camera.js';
import { type Box, boxesAt, layOut } from './layout.js';
import { paint } from './paint.js';
import { type Landmarks, Sketch } from './sketch.js';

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
  private readonly onDraw: (isFolded: boolean) => void;
  private landmarks: Landmarks = { solved: [], folds: [] };
  private moment: Moment;
  private sketch: Sketch | undefined;

  /** Takes over the canvas from any earlier view. `onDraw` is told whether the subtree that the search is in is folded. */
  constructor(
    canvas: HTMLCanvasElement,
    start: Moment,
    goTo: (time: number) => void,
    onDraw: (isFolded: boolean) => void,
  ) {
    this.onDraw = onDraw;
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
      // One finger scrolls the page, and two move the tree.
      .filter((event) =>
        event.touches
          ? event.touches.length > 1
          : !event.button && (!event.ctrlKey || event.type === 'wheel'),
      )
      .on('zoom', ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
        this.move(last, transform);
        last = transform;
      });
    select(canvas).call(gestures).call(gestures.transform, zoomIdentity).on('dblclick.zoom', null);
    canvas.onclick = (event) => {
      const node = this.nodeAt(event);
      if (node && (event.shiftKey || this.folded.has(node))) this.fold(node);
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
  fold(node: SearchNode | undefined = this.currentSubtree()): void {
    if (!node?.children) return;
    const { camera } = this;
    const isWhole = camera.column <= camera.leastColumn;
    const boxOfNode = (): Box => boxesAt(camera.root, node.triedAt)[node.depth];
    const x = camera.xOf(boxOfNode());
    if (!this.folded.delete(node)) this.folded.add(node);
    camera.root = this.arrange();
    // In close-up, the node stays where it is.
    const { x0, x1 } = boxOfNode();
    if (isWhole) camera.column = 0;
    else camera.left = x - ((x0 + x1) / 2) * camera.column;
    this.draw();
  }

  private currentSubtree(): SearchNode | undefined {
    return this.sketch?.path.findLast(({ box }) => box.data.children)?.box.data;
  }

  private arrange(): Box {
    const root = layOut(this.root, this.folded);
    this.landmarks = { solved: [], folds: [] };
    root.eachBefore((box) => {
      if (box.data.solvedAt !== NEVER) this.landmarks.solved.push(box);
      if (this.folded.has(box.data)) this.landmarks.folds.push(box);
    });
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
    this.sketch = new Sketch(this.camera, this.moment, this.landmarks);
    paint(this.canvas, this.camera, this.sketch);
    this.onDraw(this.folded.has(this.currentSubtree() as SearchNode));
  }

  private nodeAt({ offsetX, offsetY }: MouseEvent): SearchNode | undefined {
    let [nearest, least]: [SearchNode | undefined, number] = [undefined, REACH];
    for (const { x, y, box, glyph } of this.sketch?.marks ?? []) {
      // A fold's mark is larger than the nodes around it.
      const distance = Math.hypot(x - offsetX, y - offsetY) - (glyph === 'folded' ? REACH / 2 : 0);
      if (distance <= least) [nearest, least] = [box.data, distance];
    }
    return nearest;
  }
}
