// One sweep, from some states to the end, a stage at a time. Helper threads, if there are any, share each large stage.
import type { Helpers } from '../core/job.js';
import type { Steps } from '../core/steps.js';
import { emptied, type Layer, type LayerSize, loadGroup, sizeOf } from './layer.js';
import {
  COUNTERS,
  DONE,
  LAYER_FULL,
  LEAST_SPLIT,
  LOADED,
  NONE,
  runNextGroup,
  type Seed,
  SHORTAGE,
  type Split,
  type StageWork,
  stageAt,
} from './stage.js';
import { Stepper } from './stepper.js';
import { viewOf, waysOf } from './workspace.js';

/** A layer's memory cannot grow while threads share it, so a stage that fills it runs again with more. Pages cost nothing until they are written to. */
const [FIRST_LAYER_BYTES, LAYER_GROWTH] = [2 ** 16, 16];
/** Places in a layer are 32-bit numbers of words. */
const MOST_LAYER_BYTES = 2 ** 33;
const LEAST_GROUPS_PER_THREAD = 8;

/** Its count, or else the step where it must be split for lack of memory. */
export type Ending = { readonly count: bigint } | { readonly overflowsAt: number };

type StageInput = Pick<StageWork, 'stage' | 'following' | 'source' | 'seeds' | 'splits'>;

const isShared = ({ buffer }: Uint32Array): boolean => !(buffer instanceof ArrayBuffer);

export class Sweeper extends Stepper {
  /** Where the running sweep is: the steps of its stage, the part of that which is done, and the states that it began with. */
  place = { first: 0, end: 0, done: 0, states: 0 };
  /** The most memory on each thread. */
  megabytes: number = Infinity;
  helpers: Helpers | undefined;
  private layerBytes = FIRST_LAYER_BYTES;
  /** The memory of finished layers is used again, since garbage would take a sweep far past its limit before it was collected. */
  private spare: Uint32Array[] = [];

  /** The ways to the end from some seeds, which are in the order of their steps. */
  *sweep(given: readonly Seed[], splits: readonly Split[]): Steps<Ending> {
    const { workspace } = this;
    const { plan } = workspace;
    // A seed that comes after a split has no state there, and so goes with side 0.
    const seeds = given.filter((seed) => splits.every(({ step, side }) => side === 0 || step >= seed.step));
    let count = 0n;
    while (seeds.at(-1)?.step === plan.steps.length) count += (seeds.pop() as Seed).ways;
    if (seeds.length === 0) return { count };
    let stage = stageAt(plan, seeds[0].step, 0);
    let source = this.newLayer(0, 1, workspace.bytesFor(0));
    let size = sizeOf(source);
    for (let taken = 0; stage.first < plan.steps.length && (size.states > 0 || taken < seeds.length); ) {
      const firstSeed = taken;
      while (taken < seeds.length && seeds[taken].step < stage.end) taken++;
      const following = stageAt(plan, stage.end, size.states);
      const input = { stage, following, source, seeds: seeds.slice(firstSeed, taken), splits };
      const target = yield* this.nextLayer(input, size);
      this.spare.push(source.words);
      if (!target) return { overflowsAt: stage.first };
      [stage, source, size] = [following, target, sizeOf(target)];
    }
    loadGroup(source, 0, workspace);
    this.spare.push(source.words);
    const records = viewOf(workspace.records());
    for (let place = 0; place < workspace.count; place++)
      count += waysOf(records, place, workspace.keyBytes, source.recordBytes);
    return { count };
  }

  /** Undefined if the memory will not do. */
  private *nextLayer(input: StageInput, size: LayerSize): Steps<Layer | undefined> {
    const { stage, following, source } = input;
    const recordBytes = Math.max(source.recordBytes, this.workspace.bytesFor(this.bitsAfter(input, size)));
    for (this.place = { first: stage.first, end: stage.end, done: 0, states: size.states }; ; ) {
      const target = this.newLayer(source.groups + 1, 2 ** following.groupBits, recordBytes);
      const { counters, mostBytes, threads } = yield* this.runStage(input, target);
      if (counters[SHORTAGE] === NONE) return target;
      this.spare.push(target.words);
      const mostLayerBytes = Math.min(MOST_LAYER_BYTES, 8 * Math.floor((mostBytes * threads) / 16));
      if (counters[SHORTAGE] !== LAYER_FULL) return undefined;
      if (this.layerBytes < mostLayerBytes)
        this.layerBytes = Math.min(mostLayerBytes, LAYER_GROWTH * this.layerBytes);
      else if (counters[LOADED] <= LEAST_SPLIT) this.layerBytes *= 2;
      else return undefined;
    }
  }

  /** Ends once every group is done, on whichever thread. */
  private *runStage(input: StageInput, target: Layer): Steps<StageWork> {
    const { helpers, nodes: nodesBefore } = this;
    const work: StageWork = {
      ...input,
      target,
      counters: new Int32Array(this.allocate(4 * COUNTERS)),
      nodes: new Uint32Array(this.allocate(4 * target.blocks)),
      mostBytes: this.megabytes * 2 ** 20,
      threads: 1 + (helpers?.count ?? 0),
    };
    // Helpers cannot keep to a limit on nodes.
    if (helpers && this.nodeLimit === Infinity && isShared(input.source.words))
      yield* helpers.share(
        'sweep',
        this.workspace.plan,
        work,
        input.source.groups / LEAST_GROUPS_PER_THREAD - 1,
      );
    const { counters } = work;
    while (yield* runNextGroup(this, work)) this.place.done = Atomics.load(counters, DONE) / target.blocks;
    for (let done = Atomics.load(counters, DONE); done < target.blocks; done = Atomics.load(counters, DONE)) {
      Atomics.wait(counters, DONE, done, 1);
      yield;
    }
    this.nodes = work.nodes.reduce((sum, nodes) => sum + nodes, nodesBefore);
    return work;
  }

  /** The most bits that the sum of all counts can have after a stage. */
  private bitsAfter({ stage, seeds }: StageInput, before: LayerSize): number {
    let bits = seeds.reduce((most, { ways }) => Math.max(most, 4 * ways.toString(16).length), before.bits);
    bits += Math.log2(seeds.length + 1);
    for (const { growth } of this.workspace.plan.steps.slice(stage.first, stage.end))
      bits += Math.log2(growth);
    return bits;
  }

  private newLayer(blocks: number, groups: number, recordBytes: number): Layer {
    this.spare = this.spare.filter(
      (words) => words.byteLength === this.layerBytes && isShared(words) === Boolean(this.helpers),
    );
    const words = this.spare.pop() ?? new Uint32Array(this.allocate(this.layerBytes));
    return emptied({ words, blocks, groups, recordBytes });
  }

  private allocate(bytes: number): ArrayBufferLike {
    return this.helpers ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
  }
}
