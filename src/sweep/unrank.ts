// Finds the solutions with given ranks, by walking back from the last layer: the ways to a state are those to each of its
// parents in turn. Keeping every layer would take too much memory, so it keeps the middle one, walks back to there, and
// then makes the first half again.
import type { Steps } from '../core/steps.js';
import type { SweepPlan } from './plan.js';
import { Stepper } from './stepper.js';
import { MOST_WORKSPACE_BYTES, viewOf, Workspace, waysOf } from './workspace.js';

/** For each step of a solution: its choice, plus the step's number of choices times which of that choice's ways it took. */
export type Choices = Int32Array;

interface Saved {
  readonly step: number;
  readonly records: Uint8Array;
  readonly recordBytes: number;
}

export class Unranker {
  readonly stepper: Stepper;
  private readonly plan: SweepPlan;
  private readonly workspace: Workspace;
  private readonly mostBytes: number;
  private savedBytes = 0;
  /** By solution: the place of its state in the layer that the walk has come back to, and its rank among the ways there. */
  private places = new Int32Array(0);
  private ranks: bigint[] = [];
  private choices: Choices[] = [];

  constructor(plan: SweepPlan, megabytes: number) {
    this.plan = plan;
    this.workspace = new Workspace(plan);
    this.stepper = new Stepper(this.workspace);
    this.mostBytes = megabytes * 2 ** 20;
  }

  /** `pick` is given the number of solutions, and says which ranks are wanted. Undefined if the memory will not do. */
  *run(pick: (total: bigint) => Steps<bigint[]>): Steps<Choices[] | undefined> {
    const { workspace, plan } = this;
    const recordBytes = workspace.bytesFor(1);
    const root = {
      step: 0,
      recordBytes,
      records: workspace.recordOf({ key: plan.root, ways: 1n }, recordBytes),
    };
    return (yield* this.walkBack(root, plan.steps.length, pick)) ? this.choices : undefined;
  }

  private *walkBack(from: Saved, end: number, pick: (total: bigint) => Steps<bigint[]>): Steps<boolean> {
    const { workspace, plan } = this;
    const middle = (from.step + end + 1) >> 1;
    const isLastStep = end === from.step + 1;
    workspace.clear(from.recordBytes);
    workspace.append(from.records);
    for (let step = from.step, bits = 0; step < middle; step++) {
      // Bounds on the counts drift far above the truth, so they are measured again now and then.
      if ((step - from.step) % 16 === 0) bits = workspace.group(0, 0).bits + Math.log2(workspace.count + 1);
      bits += Math.log2(plan.steps[step].growth);
      const recordBytes = Math.max(workspace.recordBytes, workspace.bytesFor(bits));
      const room = workspace.roomFor(step, recordBytes);
      if (room > Math.min(MOST_WORKSPACE_BYTES / 2, this.mostBytes - this.savedBytes)) return false;
      yield* this.stepper.step(step, recordBytes, isLastStep ? 'with links' : 'always');
    }
    if (isLastStep) {
      if (end === plan.steps.length) yield* this.choose(pick);
      yield* this.stepBack(from);
      return true;
    }
    const saved = { step: middle, records: workspace.records().slice(), recordBytes: workspace.recordBytes };
    this.savedBytes += saved.records.length;
    if (!(yield* this.walkBack(saved, end, pick))) return false;
    this.savedBytes -= saved.records.length;
    saved.records = new Uint8Array(0);
    return this.ranks.length === 0 || (yield* this.walkBack(from, middle, pick));
  }

  /** The last layer has one state at most. */
  private *choose(pick: (total: bigint) => Steps<bigint[]>): Steps<void> {
    const { workspace, plan } = this;
    const { count, keyBytes, recordBytes } = workspace;
    this.ranks = yield* pick(
      count === 0 ? 0n : waysOf(viewOf(workspace.records()), 0, keyBytes, recordBytes),
    );
    this.places = new Int32Array(this.ranks.length);
    this.choices = this.ranks.map(() => new Int32Array(plan.steps.length));
  }

  /** Moves each solution from a child of these records to the parent among whose ways its rank lies. */
  private *stepBack({ step, records, recordBytes }: Saved): Steps<void> {
    const { workspace, places, ranks } = this;
    const { choices } = this.plan.steps[step];
    const [links, view] = [workspace.links(), viewOf(records)];
    // The solutions at each child, as linked lists.
    const firsts = new Int32Array(workspace.count).fill(-1);
    const nexts = places.map((place, solution) => {
      const next = firsts[place];
      firsts[place] = solution;
      return next;
    });
    for (let link = 0; 2 * link < links.length; link++) {
      const [child, times] = [links[2 * link], links[2 * link + 1]];
      if (times === 0 || firsts[child] < 0) continue;
      const parent = Math.floor(link / choices);
      const ways = waysOf(view, parent, workspace.keyBytes, recordBytes);
      const all = times === 1 ? ways : ways * BigInt(times);
      let solution = firsts[child];
      firsts[child] = -1;
      for (let next = 0; solution >= 0; solution = next) {
        next = nexts[solution];
        if (ranks[solution] >= all) {
          ranks[solution] -= all;
          nexts[solution] = firsts[child];
          firsts[child] = solution;
          continue;
        }
        this.choices[solution][step] =
          (link % choices) + (times === 1 ? 0 : choices * Number(ranks[solution] / ways));
        if (times > 1) ranks[solution] %= ways;
        places[solution] = parent;
      }
    }
    yield;
  }
}
