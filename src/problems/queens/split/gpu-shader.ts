import type { Gpu } from '../../gpu.js';
import { source } from './shader.wgsl.js';

export interface Shader {
  readonly workgroupSize: number;
  /** The one that tallies, and the one that looks up. */
  readonly pipelines: readonly GPUComputePipeline[];
}

/** By device and board size, so that lanes share them. */
const compiled = new WeakMap<GPUDevice, Promise<Shader>[]>();

async function compile(n: number, { device, tuning }: Gpu): Promise<Shader> {
  const { limits } = device;
  // Some room is left for the row order, its counts and their alignment.
  const stacks = Math.floor(limits.maxComputeWorkgroupStorageSize / (4 * (n + 1))) - 16;
  const workgroupSize = Math.min(
    tuning.workgroupSize,
    stacks,
    limits.maxComputeInvocationsPerWorkgroup,
    limits.maxComputeWorkgroupSizeX,
  );
  const sizes = `const N = ${n}u; const WORKGROUP_SIZE = ${workgroupSize}u;`;
  const module = device.createShaderModule({ code: sizes + source });
  const pipelines = [1, 0].map((TALLIES) =>
    device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module, entryPoint: 'main', constants: { TALLIES } },
    }),
  );
  return { workgroupSize, pipelines: await Promise.all(pipelines) };
}

export function shaderFor(n: number, gpu: Gpu): Promise<Shader> {
  const bySize = compiled.get(gpu.device) ?? [];
  compiled.set(gpu.device, bySize);
  bySize[n] ??= gpu.checked(() => compile(n, gpu));
  return bySize[n];
}
