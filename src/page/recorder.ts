import { callbackError } from '../core/errors.js';
import type { Picture } from '../core/picture.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Observer, TraceEvent } from '../inspect/traced-space.js';
import { ReplaySpace } from '../problems/custom/replay-space.js';
import type { Scene } from '../problems/scene.js';
import { measureGrowth } from './growth.js';
import { PictureRecorder } from './picture-recorder.js';
import { Pool } from './pool.js';
import { type Changes, type Detail, type Recording, STEP_TYPES } from './recording.js';
import { shorten } from './text.js';

const MOST_NODES = 200_000;
const MOST_DEPTH = 1000;
const MOST_TEXT_LENGTH = 300;
const MOST_SOLUTION_LENGTH = 2000;
const MOST_SOLUTION_TEXT = 4_000_000;

/** A problem, and how to show it. */
export interface Recordable<Solution> {
  readonly problem: Tree<Solution>;
  render(solution: Solution): string;
  /** A module's own. */
  picture?(state: unknown): Picture;
}

/** Gathers a trace's events, up to what a page can hold. It must be that trace's observer too. */
export class Recorder<Solution> implements Observer {
  /** Set once an event has been refused. */
  cut: string | undefined;
  private nodes = 0;
  private readonly subject: Recordable<Solution>;
  private readonly scene: Scene | undefined;
  private readonly steps: number[] = [];
  private readonly details = new Pool<Detail>();
  private readonly texts = new Pool<string>();
  private readonly pictures = new PictureRecorder();
  private readonly solutions: string[] = [];
  private solutionText = 0;
  private readonly notes = new Set<string>();
  /** What has been observed of each node on the path, and of the child that was last pruned. */
  private readonly path: {
    children: number;
    line?: number;
    changes?: Changes;
    deadEndMark?: readonly number[];
  }[] = [];
  private mark: readonly number[] | undefined;
  private prunedLine: number | undefined;
  private rootReason: string | undefined;

  constructor(subject: Recordable<Solution>) {
    this.subject = subject;
    this.scene = subject.problem.scene?.() as Scene | undefined;
    if (subject.problem.scene && !this.scene)
      this.notes.add('This problem is too large to draw, so the page shows only the choices that are made.');
  }

  onExpand(space: Space<unknown>, depth: number, children: number, isDeadEnd: boolean): void {
    const line = space instanceof ReplaySpace ? space.line(false) : undefined;
    this.path[depth] = { children, line, deadEndMark: isDeadEnd ? space.deadEndMark?.() : undefined };
    this.path[depth].changes = this.pictureOf(space, depth);
  }

  onDeadRoot(reason: string): void {
    this.rootReason = reason;
  }

  onTry(mark: readonly number[]): void {
    if (this.scene) this.mark = mark;
  }

  onPrune(space: Space<unknown>): void {
    this.prunedLine = space instanceof ReplaySpace ? space.line(true) : undefined;
  }

  /** Returns false if the page is full. */
  add(event: TraceEvent<Solution>): boolean {
    const isNode = event.type === 'enter' || event.type === 'prune';
    if (isNode && this.nodes === MOST_NODES)
      this.cut = `a page holds ${MOST_NODES.toLocaleString('en-US')} nodes`;
    if (event.depth > MOST_DEPTH) this.cut = `a page holds ${MOST_DEPTH.toLocaleString('en-US')} levels`;
    if (this.cut) return false;
    this.nodes += Number(isNode);
    this.steps.push(
      this.details.placeOf(this.detailOf(event)) * STEP_TYPES.length + STEP_TYPES.indexOf(event.type),
    );
    if (event.type === 'solution' && this.solutionText < MOST_SOLUTION_TEXT) {
      const text = shorten(this.subject.render(event.solution).trimEnd(), MOST_SOLUTION_LENGTH);
      this.solutions.push(text);
      this.solutionText += text.length;
    }
    return true;
  }

  finish(about: Pick<Recording, 'title' | 'notes' | 'optimize' | 'cut' | 'best'>): Recording {
    const { scene, rootReason } = this;
    const { changes, deadEndMark } = this.path[0] ?? {};
    const ownName = scene?.kind === 'graph' && (scene.isWeighted ? 'weight' : 'length');
    return {
      ...about,
      notes: [...about.notes, ...this.notes],
      cut: this.cut ?? about.cut,
      costName: ownName || (this.subject.problem.goal === 'maximize' ? 'value' : 'cost'),
      scene,
      growth: scene?.kind === 'queens' ? measureGrowth(scene) : undefined,
      steps: this.steps,
      details: this.details.values,
      texts: this.texts.values.map((text) => shorten(text, MOST_TEXT_LENGTH)),
      cells: this.pictures.cells.values,
      root: { changes, deadEndMark },
      rootReason,
      solutions: this.solutions,
    };
  }

  private detailOf(event: TraceEvent<Solution>): Detail {
    const placeOf = (text: string): number => this.texts.placeOf(text, text);
    const finite = (value: number | undefined): number | undefined =>
      Number.isFinite(value) ? value : undefined;
    const label = placeOf(event.label);
    if (event.type === 'solution') return { label, cost: finite(event.cost) };
    const reason = event.reason === undefined ? undefined : placeOf(event.reason);
    const { mark } = this;
    if (event.type === 'leave') return { label, reason };
    if (event.type === 'prune') return { label, reason, mark, line: this.prunedLine };
    const [parent, own] = [this.path[event.depth - 1], this.path[event.depth]];
    const isGuess = (this.scene?.kind === 'sudoku' && parent.children > 1) || undefined;
    const { changes, deadEndMark } = own ?? {};
    return { label, mark, bound: finite(event.bound), isGuess, changes, deadEndMark, line: parent.line };
  }

  private pictureOf(space: Space<unknown>, depth: number): Changes | undefined {
    const { subject, pictures, notes } = this;
    const isOwn = subject.picture !== undefined && space.shownState !== undefined;
    if (subject.picture && !isOwn)
      notes.add('picture is ignored: it is for backtrack(), problem(), tree() and exactCover');
    if (!isOwn && (this.scene || !space.picture)) return undefined;
    if (pictures.isFull) {
      notes.add('The later nodes have no pictures, since the page has no room for them.');
      return undefined;
    }
    try {
      return pictures.record(
        (isOwn ? subject.picture?.(space.shownState?.()) : space.picture?.()) as Picture,
        depth,
      );
    } catch (error) {
      throw callbackError('picture', (space as { path?(): unknown[] }).path?.() ?? [], error);
    }
  }
}
