import { COPY_DST, COPY_SRC, type Gpu, MAP_READ, STORAGE } from '../../gpu.js';
import { layOutDispatch } from './gpu-dispatch.js';
import type { Shader } from './gpu-shader.js';
import type { Units } from './units.js';

/** The sizes of shader.wgsl's Load and Account. */
const LOAD_WORDS = 7;
const ACCOUNT_WORDS = 9;
const MOST_LOADS = 4096;

export interface Totals {
  readonly count: bigint;
  readonly nodes: number;
}

/** shader.wgsl's Half, for every set of even columns and then of odd ones. */
function describeHalves({ n, evenHalves, oddHalves, symmetry }: Units): Uint32Array<ArrayBuffer> {
  const evenCount = 2 ** ((n + 1) >> 1);
  const words = new Uint32Array(3 * (evenCount + 2 ** (n >> 1)));
  for (const [place, half] of evenHalves.flatMap((halves) => [...halves.entries()]))
    words.set([place, symmetry.evenColumnWeight(half), symmetry.evenRank(half)], 3 * half);
  for (const [place, half] of oddHalves.flatMap((halves) => [...halves.entries()]))
    words.set([place, 1, Math.min(symmetry.oddRank(half), 2 ** 31)], 3 * (evenCount + half));
  return words;
}

/** The buffers and pipelines for one batch in flight, sized to the device's limits. */
export class Batcher {
  readonly mostLoads: number;
  /** The table entries that one batch may use. */
  readonly mostEntries: number;
  private readonly n: number;
  private readonly gpu: Gpu;
  private readonly workgroupSize: number;
  private readonly loads: GPUBuffer;
  private readonly accounts: GPUBuffer;
  private readonly readable: GPUBuffer;
  private readonly passes: { pipeline: GPUComputePipeline; bindings: GPUBindGroup }[];

  constructor(units: Units, gpu: Gpu, { workgroupSize, pipelines }: Shader) {
    const { device, tables } = gpu;
    const { limits } = device;
    this.n = units.n;
    this.gpu = gpu;
    this.mostLoads = Math.min(MOST_LOADS, limits.maxComputeWorkgroupsPerDimension);
    this.mostEntries = tables.size / 4;
    this.workgroupSize = workgroupSize;

    const buffer = (words: number, usage: number): GPUBuffer => {
      const made = device.createBuffer({ size: 4 * words, usage: usage | COPY_DST });
      gpu.onBuffer?.(made);
      return made;
    };
    const filled = (words: Uint32Array<ArrayBuffer>): GPUBuffer => {
      const made = buffer(words.length, STORAGE);
      device.queue.writeBuffer(made, 0, words);
      return made;
    };
    this.loads = buffer(this.mostLoads * LOAD_WORDS, STORAGE);
    this.accounts = buffer(this.mostLoads * ACCOUNT_WORDS, STORAGE | COPY_SRC);
    this.readable = buffer(this.mostLoads * ACCOUNT_WORDS, MAP_READ);
    const board = filled(Uint32Array.from([...units.squares.flat(), 0]));
    const entries = [board, filled(describeHalves(units)), this.loads, tables, this.accounts].map(
      (bound, binding) => ({ binding, resource: { buffer: bound } }),
    );
    this.passes = pipelines.map((pipeline) => ({
      pipeline,
      bindings: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    }));
  }

  /** Counts some loads, whose tables take so many entries in all. Each is a Load of the shader, less its last word. */
  async run(loadWords: readonly number[][], entries: number): Promise<Totals[]> {
    const { gpu, workgroupSize, readable } = this;
    const { device, tuning } = gpu;
    const loads = loadWords.length;
    const { prefixRows, threadsPerLoad } = layOutDispatch(this.n, loads, tuning);
    const groups = Math.min(
      Math.ceil(threadsPerLoad / workgroupSize),
      device.limits.maxComputeWorkgroupsPerDimension,
    );
    const bytes = 4 * ACCOUNT_WORDS * loads;
    await gpu.checked(() => {
      device.queue.writeBuffer(
        this.loads,
        0,
        Uint32Array.from(loadWords.flatMap((words) => [...words, prefixRows])),
      );
      const encoder = device.createCommandEncoder();
      encoder.clearBuffer(gpu.tables, 0, 4 * entries);
      encoder.clearBuffer(this.accounts, 0, bytes);
      for (const { pipeline, bindings } of this.passes) {
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, bindings);
        pass.dispatchWorkgroups(groups, loads);
        pass.end();
      }
      encoder.copyBufferToBuffer(this.accounts, 0, readable, 0, bytes);
      device.queue.submit([encoder.finish()]);
      return readable.mapAsync(MAP_READ, 0, bytes) as Promise<undefined>;
    });
    const words = new Uint32Array(readable.getMappedRange(0, bytes).slice(0));
    readable.unmap();

    const wide = (at: number): bigint =>
      BigInt(words[at]) + (BigInt(words[at + 1]) << 32n) + (BigInt(words[at + 2]) << 64n);
    return Array.from({ length: loads }, (_, load) => {
      const at = load * ACCOUNT_WORDS;
      if (words[at + 2] !== 2 * groups * workgroupSize)
        throw gpu.failure(
          'its driver cut a dispatch short, as older versions of Mesa do with long loops: try a newer driver',
        );
      return { count: wide(at + 3), nodes: Number(wide(at + 6)) };
    });
  }
}
