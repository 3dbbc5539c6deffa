import { precompiled } from '#kernels';

/** What the build makes of a kernel. */
export interface Binary {
  readonly name: string;
  readonly base64: string;
}

/** Returns a maker of instances, each with memory of its own. Nothing is compiled until the first is made. */
export function kernelMaker<Exports>(binary: Binary): (imports?: Record<string, object>) => Exports {
  let compiled: WebAssembly.Module | undefined;
  return (imports) => {
    compiled ??=
      precompiled[binary.name] ??
      new WebAssembly.Module(Uint8Array.from(atob(binary.base64), (byte) => byte.charCodeAt(0)));
    return new WebAssembly.Instance(compiled, imports as WebAssembly.Imports).exports as Exports;
  };
}
