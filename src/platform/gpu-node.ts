import { importUnbundled } from './unbundled.js';

/** Dawn crashes if this is ever collected. */
let kept: GPU | undefined;

export async function findGpu(): Promise<GPU | undefined> {
  const dawn = await importUnbundled<{ create(flags: string[]): GPU }>('webgpu').catch(
    (cause: NodeJS.ErrnoException): never => {
      const fault =
        cause.code === 'ERR_MODULE_NOT_FOUND'
          ? 'install it with npm install webgpu'
          : `it failed to load: ${cause.message}`;
      throw new Error(`the GPU needs the package webgpu: ${fault}`, { cause });
    },
  );
  kept ??= dawn.create([]);
  return kept;
}
