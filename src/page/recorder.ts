import { once } from '../core/once.js';
import type { Tree } from '../core/protocol.js';
import type { TraceEvent } from '../inspect/trace.js';
import type { Scene } from '../problems/scene.js';
import { shorten } from './bounds.js';
import { measureGrowth } from './growth.js';
import { type Recording, STEP_TYPES } from './recording.js';

const MOST_NODES = 200_000;
const MOST_DEPTH = 1000;
const MOST_LABEL_LENGTH = 200;
const MOST_SOLUTION_LENGTH = 2000;
const MOST_SOLUTION_TEXT = 4_000_000;

const growth = once(measureGrowth);

/** Gathers a trace's events, up to what a page can hold. */
export class Recorder<Solution> {
  /** Set once an event has been refused. */
  cut: string | undefined;
  nodes = 0;
  private readonly render: (solution: Solution) => string;
  private readonly steps: number[] = [];
  private readonly labels = new Map<string, number>();
  private readonly solutions: string[] = [];
  private solutionText = 0;

  constructor(render: (solution: Solution) => string) {
    this.render = render;
  }

  /** Returns false if the page is full. */
  add(event: TraceEvent<Solution>): boolean {
    const { labels } = this;
    const isNode = event.type === 'enter' || event.type === 'prune';
    if (isNode && this.nodes === MOST_NODES)
      this.cut = `a page holds ${MOST_NODES.toLocaleString('en-US')} nodes`;
    if (event.depth > MOST_DEPTH) this.cut = `a page holds ${MOST_DEPTH.toLocaleString('en-US')} levels`;
    if (this.cut) return false;
    this.nodes += Number(isNode);
    if (!labels.has(event.label)) labels.set(event.label, labels.size);
    this.steps.push((labels.get(event.label) as number) * STEP_TYPES.length + STEP_TYPES.indexOf(event.type));
    if (event.type === 'solution' && this.solutionText < MOST_SOLUTION_TEXT) {
      const text = shorten(this.render(event.solution).trimEnd(), MOST_SOLUTION_LENGTH);
      this.solutions.push(text);
      this.solutionText += text.length;
    }
    return true;
  }

  finish(tree: Tree<Solution>, about: Pick<Recording, 'title' | 'notes' | 'optimize' | 'cut'>): Recording {
    const scene = tree.scene?.() as Scene | undefined;
    // A scene finds its places by their whole labels.
    const most = scene ? Infinity : MOST_LABEL_LENGTH;
    return {
      ...about,
      cut: this.cut ?? about.cut,
      scene,
      growth: scene?.kind === 'queens' ? growth() : undefined,
      steps: this.steps,
      labels: [...this.labels.keys()].map((label) => shorten(label, most)),
      solutions: this.solutions,
    };
  }
}
