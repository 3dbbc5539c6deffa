import { findGpu } from '#gpu';
import { requireInteger, requireKnownKeys, SearchError } from '../core/errors.js';
import type { Job } from '../core/job.js';
import { COPY_DST, type Gpu, type GpuTuning, MOST_PREFIX_ROWS, STORAGE } from '../problems/gpu.js';
import { openLane } from '../problems/queens/split/gpu-lane.js';
import type { RunnerHost } from './runner.js';

/** Several batches long, so that the lanes seldom wait for the scheduler. */
const SLICE_MS = 100;
const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;

const DEFAULTS: GpuTuning = {
  inFlight: 3,
  workgroupSize: 64,
  invocations: 262_144,
  prefixRows: 4,
  tableMegabytes: 512,
};
const SOFTWARE_DEFAULTS: Partial<GpuTuning> = { invocations: 1024, prefixRows: 2, tableMegabytes: 16 };
const MOST: GpuTuning = {
  inFlight: 16,
  workgroupSize: 1024,
  invocations: 2 ** 24,
  prefixRows: MOST_PREFIX_ROWS,
  tableMegabytes: 2047,
};

export interface OpenGpu extends Gpu {
  readonly name: string;
  readonly notes: readonly string[];
  /** Adds a runner for each batch in flight, once the shaders are compiled. */
  work<Solution>(job: Job<Solution>, host: RunnerHost<Solution>): Promise<void>;
  close(): Promise<void>;
}

function readTuning(given: true | Partial<GpuTuning>): Partial<GpuTuning> {
  const changes = given === true ? {} : given;
  requireKnownKeys('gpu', changes, Object.keys(DEFAULTS));
  for (const [name, value] of Object.entries(changes))
    requireInteger(name, value, 1, MOST[name as keyof GpuTuning]);
  return changes;
}

export class GpuError extends SearchError {}

const failure = (reason: string): Error => new GpuError(`the GPU failed: ${reason}`, []);

export async function openGpu(given: true | Partial<GpuTuning>): Promise<OpenGpu> {
  const changes = readTuning(given);
  const adapter = await (await findGpu())?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new Error(
      "no GPU adapter was found: install your GPU's driver (on Linux, its Vulkan driver and libvulkan1), or in a browser, use one with WebGPU",
    );
  }
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  const { vendor, device: model, architecture, description, isFallbackAdapter } = adapter.info;
  const name = [vendor, model || architecture, description && `(${description})`].filter(Boolean).join(' ');
  const isSoftware = isFallbackAdapter || SOFTWARE.test(name);
  const tuning = { ...DEFAULTS, ...(isSoftware && SOFTWARE_DEFAULTS), ...changes };
  const unsettled = new Set<Promise<unknown>>();
  let loss: string | undefined;
  void device.lost.then(({ message }) => {
    loss = `the device was lost: ${message}`;
  });

  async function checked<Value>(calls: () => Value | Promise<Value>): Promise<Value> {
    if (loss !== undefined) throw failure(loss);
    const filters = ['validation', 'out-of-memory', 'internal'] as const;
    for (const filter of filters) device.pushErrorScope(filter);
    const pending = new Promise<Value>((resolve) => resolve(calls()));
    const settling = Promise.allSettled([pending, ...filters.map(() => device.popErrorScope())]);
    unsettled.add(settling);
    const [outcome, ...scopes] = await settling;
    unsettled.delete(settling);
    const faults = [...scopes, outcome].map((each) =>
      each.status === 'rejected'
        ? String(each.reason?.message ?? each.reason)
        : each === outcome
          ? undefined
          : (each.value as GPUError | null)?.message,
    );
    const fault = loss ?? faults.find((message) => message !== undefined);
    if (fault !== undefined) throw failure(fault);
    return pending;
  }

  const size = Math.min(tuning.tableMegabytes * 2 ** 20, maxStorageBufferBindingSize, maxBufferSize);
  const gpu: OpenGpu = {
    device,
    tuning,
    tables: await checked(() => device.createBuffer({ size, usage: STORAGE | COPY_DST })),
    name,
    notes: isSoftware ? [`the GPU adapter ${name} is software, and so slower than counting without it`] : [],
    checked,
    failure,
    openQueensLane: openLane,
    async work<Solution>(job: Job<Solution>, host: RunnerHost<Solution>): Promise<void> {
      for (let lane = 0; job.onGpu && lane < tuning.inFlight; lane++)
        host.addRunner({ sliceMs: SLICE_MS, run: await job.onGpu(gpu) });
    },
    async close(): Promise<void> {
      loss ??= 'it was closed';
      // Dawn crashes if the device or the process goes while calls to it are pending.
      await Promise.allSettled(unsettled);
      device.destroy();
      await device.lost;
    },
  };
  return gpu;
}
