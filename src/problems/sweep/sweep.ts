// One sweep, from some states to the end.
//
// A step changes little but its own slots, so states that differ in the others stay apart. A stage is a run of steps that
// leaves some slots alone, and takes the states through all its steps a group at a time. A group fits in the processor's
// cache, where a whole layer would not (after Jensen, 2003).
import type { Steps } from '../../core/steps.js';
import { Layer, Slabs } from './layer.js';
import {
  type Merging,
  MOST_WORKSPACE_BYTES,
  type State,
  viewOf,
  type Workspace,
  waysOf,
} from './workspace.js';

const STATES_PER_GROUP = 2048;
const MOST_GROUP_BITS = 9;
/** A stage ends before its groups are likely to have grown to so many times their usual size. */
const [MOST_STAGE_STEPS, MOST_GROWTH] = [24, 8];
const STATES_BETWEEN_PAUSES = 16_384;
/** A layer with no more states than this is never split, whatever the limit on memory. */
const LEAST_SPLIT = 2048;

/** A state that joins the sweep just before a step. */
export interface Seed extends State {
  readonly step: number;
}

/** Just before a step, keeps only the states whose keys hash to one side, 0 or 1. */
export interface Split {
  readonly step: number;
  readonly side: number;
}

/** Its count, or else the step where it must be split for lack of memory. */
export type Ending = { readonly count: bigint } | { readonly overflowsAt: number };

interface Stage {
  readonly first: number;
  readonly end: number;
  readonly kept: number;
  readonly groupBits: number;
}

function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export class Sweeper {
  /** The states that it has expanded. It pauses while they are at the limit. */
  nodes = 0;
  nodeLimit: number = Infinity;
  /** Where the running sweep is: the steps of its stage, the part of that which is done, and the states that it began with. */
  place = { first: 0, end: 0, done: 0, states: 0 };
  private readonly workspace: Workspace;
  private readonly mostBytes: number;
  private slabs = new Slabs();
  private pauseAt = 0;

  constructor(workspace: Workspace, megabytes: number) {
    this.workspace = workspace;
    this.mostBytes = megabytes * 2 ** 20;
  }

  /** The ways to the end from some seeds, which are in the order of their steps. */
  *sweep(given: readonly Seed[], splits: readonly Split[]): Steps<Ending> {
    const { workspace } = this;
    const { steps } = workspace.plan;
    // A seed that comes after a split has no state there, and so goes with side 0.
    const seeds = given.filter((seed) => splits.every(({ step, side }) => side === 0 || step >= seed.step));
    let count = 0n;
    while (seeds.at(-1)?.step === steps.length) count += (seeds.pop() as Seed).ways;
    if (seeds.length === 0) return { count };
    if (this.slabs.inUse() > 0) this.slabs = new Slabs();
    let stage = this.stageAt(seeds[0].step, 0);
    let layer = new Layer(this.slabs, workspace.bytesFor(0), 0, 0);
    for (let taken = 0; stage.first < steps.length; ) {
      const firstSeed = taken;
      while (taken < seeds.length && seeds[taken].step < stage.end) taken++;
      const following = this.stageAt(stage.end, layer.count);
      const next = yield* this.runStage(stage, layer, seeds.slice(firstSeed, taken), splits, following);
      layer.release();
      if (!next) return { overflowsAt: stage.first };
      [stage, layer] = [following, next];
      if (layer.count === 0 && taken === seeds.length) return { count };
    }
    layer.load(0, workspace);
    layer.release();
    const records = viewOf(workspace.records());
    for (let place = 0; place < workspace.count; place++)
      count += waysOf(records, place, workspace.keyBytes, layer.recordBytes);
    return { count };
  }

  /** Takes the workspace's records through one step. */
  *step(step: number, recordBytes: number, merging: Merging = 'if it pays'): Steps<void> {
    const { workspace } = this;
    workspace.begin(step, recordBytes, merging);
    while (workspace.left() > 0) {
      if (this.nodes >= Math.min(this.pauseAt, this.nodeLimit)) {
        yield;
        this.pauseAt = this.nodes + STATES_BETWEEN_PAUSES;
      }
      const count = Math.min(workspace.left(), STATES_BETWEEN_PAUSES, this.nodeLimit - this.nodes);
      workspace.advance(count);
      this.nodes += count;
    }
    workspace.finish();
  }

  /** The longest run of steps that leaves enough slots alone to divide so many states. */
  private stageAt(first: number, states: number): Stage {
    const { steps } = this.workspace.plan;
    if (first === steps.length) return { first, end: first, kept: 0, groupBits: 0 };
    const groupBits = Math.min(MOST_GROUP_BITS, Math.max(0, Math.ceil(Math.log2(states / STATES_PER_GROUP))));
    const last = Math.min(steps.length, first + MOST_STAGE_STEPS);
    const needed = Math.min(groupBits, bitCount(steps[first].used) >> 1);
    let kept = steps[first].used & ~steps[first].touched;
    let end = first + 1;
    for (let most = states + 1; end < last && bitCount(kept & ~steps[end].touched) >= needed; end++) {
      most *= steps[end - 1].isForced ? 1 : steps[end - 1].choices;
      if (Math.min(most, steps[end].states) > MOST_GROWTH * STATES_PER_GROUP * 2 ** groupBits) break;
      kept &= ~steps[end].touched;
    }
    return { first, end, kept: groupBits === 0 ? 0 : kept, groupBits };
  }

  /** Returns the next layer, or undefined if the memory will not do. */
  private *runStage(
    { first, end }: Stage,
    layer: Layer,
    seeds: readonly Seed[],
    splits: readonly Split[],
    { kept, groupBits }: Stage,
  ): Steps<Layer | undefined> {
    const { workspace } = this;
    let bits = seeds.reduce((most, { ways }) => Math.max(most, 4 * ways.toString(16).length), layer.bits());
    bits += Math.log2(seeds.length + 1);
    for (let step = first; step < end; step++) bits += Math.log2(workspace.plan.steps[step].growth);
    const next = new Layer(
      this.slabs,
      Math.max(layer.recordBytes, workspace.bytesFor(bits)),
      kept,
      groupBits,
    );
    const groups = 2 ** layer.groupBits;
    let states = 0;
    // The seeds are one more group.
    for (let group = 0; group < groups + Number(seeds.length > 0); group++) {
      this.place = { first, end, done: Math.min(1, group / groups), states: layer.count };
      if (group < groups) layer.load(group, workspace);
      else workspace.clear(next.recordBytes);
      for (let step = first; step < end; step++) {
        for (const seed of group < groups ? [] : seeds)
          if (seed.step === step) workspace.append(workspace.recordOf(seed, next.recordBytes));
        for (const [salt, split] of splits.entries())
          if (split.step === step) workspace.keepSide(salt, split.side);
        if (step === first && group < groups) states += workspace.count;
        if (workspace.count === 0) continue;
        if (states > LEAST_SPLIT && !this.hasRoom(workspace.roomFor(step, next.recordBytes))) {
          next.release();
          return undefined;
        }
        yield* this.step(step, next.recordBytes);
      }
      if (workspace.count > 0) next.add(workspace.group(kept, groupBits));
    }
    return next;
  }

  private hasRoom(workspaceBytes: number): boolean {
    return workspaceBytes < MOST_WORKSPACE_BYTES && workspaceBytes + this.slabs.inUse() <= this.mostBytes;
  }
}
