// A step changes little but its own slots, so states that differ in the others stay apart. A stage is a run of steps that
// leaves some slots alone, and takes the states through all its steps a group at a time (after Jensen, 2003). A group fits
// in the processor's cache, where a whole layer would not, and threads can each take a group of their own.
import type { Steps } from '../core/steps.js';
import { countBits } from '../support/bits.js';
import { addBlock, type Layer, loadGroup, usedBytesOf } from './layer.js';
import type { SweepPlan } from './plan.js';
import type { Stepper } from './stepper.js';
import { MOST_WORKSPACE_BYTES, type State } from './workspace.js';

const STATES_PER_GROUP = 2048;
const MOST_GROUP_BITS = 9;
/** A stage ends before its groups are likely to have grown to so many times their usual size. */
const [MOST_STAGE_STEPS, MOST_GROWTH] = [24, 8];
/** A layer with no more states than this is never split, whatever the limit on memory. */
export const LEAST_SPLIT = 2048;

// The places of a stage's counters: the groups claimed and done, the states loaded, and what has run short.
const CLAIMED = 0;
export const DONE = 1;
export const LOADED = 2;
export const SHORTAGE = 3;
export const COUNTERS = 4;

// Shortages, as bits.
export const NONE = 0;
export const LAYER_FULL = 1;
const NO_MEMORY = 2;

/** A state that joins the sweep just before a step. */
export interface Seed extends State {
  readonly step: number;
}

/** Just before a step, keeps only the states whose keys hash to one side, 0 or 1. */
export interface Split {
  readonly step: number;
  readonly side: number;
}

export interface Stage {
  readonly first: number;
  readonly end: number;
  /** The slots that it leaves alone, as bits. */
  readonly kept: number;
  readonly groupBits: number;
}

/** All that a thread needs to take part in a stage. The target has a block for each group of the source, and one for the seeds. */
export interface StageWork {
  readonly stage: Stage;
  readonly following: Stage;
  readonly source: Layer;
  readonly target: Layer;
  readonly seeds: readonly Seed[];
  readonly splits: readonly Split[];
  readonly counters: Int32Array;
  /** By block, the states expanded. */
  readonly nodes: Uint32Array;
  /** Each thread may have so many bytes, for its workspace and its share of the two layers. */
  readonly mostBytes: number;
  readonly threads: number;
}

/** The longest run of steps that leaves enough slots alone to divide so many states. */
export function stageAt({ steps }: SweepPlan, first: number, states: number): Stage {
  if (first === steps.length) return { first, end: first, kept: 0, groupBits: 0 };
  const groupBits = Math.min(MOST_GROUP_BITS, Math.max(0, Math.ceil(Math.log2(states / STATES_PER_GROUP))));
  const last = Math.min(steps.length, first + MOST_STAGE_STEPS);
  const needed = Math.min(groupBits, countBits(steps[first].used) >> 1);
  let kept = steps[first].used & ~steps[first].touched;
  let end = first + 1;
  for (let most = states + 1; end < last && countBits(kept & ~steps[end].touched) >= needed; end++) {
    most *= steps[end - 1].isForced ? 1 : steps[end - 1].choices;
    if (Math.min(most, steps[end].states) > MOST_GROWTH * STATES_PER_GROUP * 2 ** groupBits) break;
    kept &= ~steps[end].touched;
  }
  return { first, end, kept: groupBits === 0 ? 0 : kept, groupBits };
}

/** Claims a group and takes it through the stage. Returns false if all had been claimed. */
export function* runNextGroup(stepper: Stepper, work: StageWork): Steps<boolean> {
  const { counters } = work;
  const group = Atomics.add(counters, CLAIMED, 1);
  if (group >= work.target.blocks) return false;
  const nodesBefore = stepper.nodes;
  // A group that throws must still be marked as done, or the other threads would wait for it forever.
  let shortage = NO_MEMORY;
  try {
    shortage = Atomics.load(counters, SHORTAGE) || (yield* runGroup(stepper, work, group));
  } finally {
    work.nodes[group] = stepper.nodes - nodesBefore;
    Atomics.or(counters, SHORTAGE, shortage);
    Atomics.add(counters, DONE, 1);
    Atomics.notify(counters, DONE);
  }
  return true;
}

/** Returns what ran short, if anything did. */
function* runGroup(stepper: Stepper, work: StageWork, group: number): Steps<number> {
  const { workspace } = stepper;
  const { stage, following, source, target, splits, counters } = work;
  const { recordBytes } = target;
  const seeds = group < source.groups ? [] : work.seeds;
  if (group < source.groups) loadGroup(source, group, workspace);
  else workspace.clear(recordBytes);
  for (let step = stage.first; step < stage.end; step++) {
    for (const seed of seeds) if (seed.step === step) workspace.append(workspace.recordOf(seed, recordBytes));
    for (const [salt, split] of splits.entries())
      if (split.step === step) workspace.keepSide(salt, split.side);
    if (step === stage.first && group < source.groups) Atomics.add(counters, LOADED, workspace.count);
    if (workspace.count === 0) continue;
    if (Atomics.load(counters, LOADED) > LEAST_SPLIT && !hasRoom(work, workspace.roomFor(step, recordBytes)))
      return NO_MEMORY;
    yield* stepper.step(step, recordBytes);
  }
  if (workspace.count === 0) return NONE;
  return addBlock(target, group, workspace.group(following.kept, following.groupBits)) ? NONE : LAYER_FULL;
}

function hasRoom({ source, target, mostBytes, threads }: StageWork, workspaceBytes: number): boolean {
  const layerBytes = (usedBytesOf(source) + usedBytesOf(target)) / threads;
  return workspaceBytes < MOST_WORKSPACE_BYTES && workspaceBytes + layerBytes <= mostBytes;
}
