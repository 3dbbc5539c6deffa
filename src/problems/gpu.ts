import type { RunLater } from '../core/job.js';
import type { Units } from './queens/split/units.js';

// The values of GPUBufferUsage and GPUMapMode, which Node has no globals for.
export const MAP_READ = 0x01;
export const COPY_SRC = 0x04;
export const COPY_DST = 0x08;
export const STORAGE = 0x80;

/** The prefixes of 28 queens must be counted in 32 bits. */
export const MOST_PREFIX_ROWS = 7;

/** How work is laid out on a GPU. `npm run bench -- --gpu` tries other values. */
export interface GpuTuning {
  /** The batches that are sent before the first comes back. */
  readonly inFlight: number;
  readonly workgroupSize: number;
  /** About how many shader threads one dispatch starts. */
  readonly invocations: number;
  /** The fewest rows that are filled in each piece of work that a thread draws. */
  readonly prefixRows: number;
  /** The more it is, the larger a batch can be. */
  readonly tableMegabytes: number;
}

/** What a job's `onGpu` is given. */
export interface Gpu {
  readonly device: GPUDevice;
  readonly tuning: GpuTuning;
  /** All batches share it, since the device runs them one after another. */
  readonly tables: GPUBuffer;
  /** Runs calls to the device, and throws if it rejects any of them or is lost. */
  checked<Value>(calls: () => Value | Promise<Value>): Promise<Value>;
  failure(reason: string): Error;
  /** The job is given this, and does not import it, so that a bundle that never uses a GPU holds no shader. */
  openQueensLane(units: Units, gpu: Gpu): Promise<RunLater<never>>;
  /** Is told of each buffer, where they must be freed before the device is. */
  onBuffer?(buffer: GPUBuffer): void;
}
