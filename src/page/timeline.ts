import { type Detail, type Recording, STEP_TYPES, type StepType } from './recording.js';

export const NEVER: number = 2 ** 31 - 1;

/** A choice that was tried, or the root. Times count steps, from 1. */
export class SearchNode {
  readonly parent: SearchNode | undefined;
  readonly depth: number;
  readonly label: string;
  readonly detail: Omit<Detail, 'label'>;
  readonly triedAt: number;
  readonly isPruned: boolean;
  children: SearchNode[] | undefined = undefined;
  solvedAt: number = NEVER;
  leftAt: number = NEVER;
  /** Why it was pruned, or is a dead end, where the problem says. */
  reason: string | undefined = undefined;
  cost: number | undefined = undefined;
  /** Whether any child was entered. */
  leadsOn = false;

  constructor(
    parent: SearchNode | undefined,
    label: string,
    detail: SearchNode['detail'],
    triedAt: number,
    isPruned: boolean,
  ) {
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.label = label;
    this.detail = detail;
    this.triedAt = triedAt;
    this.isPruned = isPruned;
  }

  get isDeadEnd(): boolean {
    return !this.leadsOn && this.solvedAt === NEVER && this.leftAt !== NEVER;
  }
}

export interface Tally {
  entered: number;
  pruned: number;
}

/** How things stand just after a step. */
export interface Moment {
  readonly time: number;
  readonly type: StepType | 'start' | 'end';
  /** The node that the step entered, pruned, solved or left. */
  readonly node: SearchNode;
  /** The nodes that the search stands on, below the root. */
  readonly path: readonly SearchNode[];
  /** By depth. */
  readonly tallies: readonly Readonly<Tally>[];
  readonly solutions: number;
}

/** A recording as a tree, and any moment of its growth. */
export class Timeline {
  readonly root: SearchNode;
  readonly solved: SearchNode[] = [];
  /** The last time. A search that was not cut has a step of its own for its end. */
  readonly end: number;
  readonly totals: readonly Readonly<Tally>[];
  private readonly types: Moment['type'][] = ['start'];
  private readonly nodes: SearchNode[];
  private readonly tallies: Tally[] = [];
  private solutions = 0;
  private time = 0;

  constructor({ steps, details, texts, root, rootReason, cut }: Recording) {
    this.root = new SearchNode(undefined, 'start', root, 0, false);
    this.root.reason = rootReason;
    this.nodes = [this.root];
    let current = this.root;
    for (const step of steps) {
      const type = STEP_TYPES[step % STEP_TYPES.length];
      const detail = details[Math.floor(step / STEP_TYPES.length)];
      const time = this.types.push(type) - 1;
      let node = current;
      if (type === 'solution') {
        node.solvedAt = time;
        node.cost = detail.cost;
        this.solved.push(node);
      } else if (type === 'leave') {
        node.leftAt = time;
        current = node.parent as SearchNode;
      } else {
        node = new SearchNode(current, texts[detail.label], detail, time, type === 'prune');
        current.children ??= [];
        current.children.push(node);
        current.leadsOn ||= !node.isPruned;
        if (!node.isPruned) current = node;
      }
      if (detail.reason !== undefined) node.reason = texts[detail.reason];
      this.nodes.push(node);
      while (this.tallies.length <= node.depth) this.tallies.push({ entered: 0, pruned: 0 });
    }
    if (!cut) {
      this.root.leftAt = this.types.push('end') - 1;
      this.nodes.push(this.root);
    }
    this.end = this.types.length - 1;
    this.totals = structuredClone(this.at(this.end).tallies);
  }

  /** Takes time in proportion to the distance from the last moment asked for, whose tallies it reuses. */
  at(time: number): Moment {
    while (this.time < time) this.tally(++this.time, 1);
    while (this.time > time) this.tally(this.time--, -1);
    const [type, node] = [this.types[time], this.nodes[time]];
    const path: SearchNode[] = [];
    const tip = type === 'prune' || type === 'leave' ? node.parent : node;
    for (let above = tip; above?.parent; above = above.parent) path.push(above);
    return { time, type, node, path: path.reverse(), tallies: this.tallies, solutions: this.solutions };
  }

  private tally(time: number, change: number): void {
    const type = this.types[time];
    if (type === 'solution') this.solutions += change;
    else if (type === 'enter') this.tallies[this.nodes[time].depth].entered += change;
    else if (type === 'prune') this.tallies[this.nodes[time].depth].pruned += change;
  }
}
