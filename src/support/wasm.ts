/** Returns a maker of instances, each with memory of its own. Nothing is compiled until the first is made. */
export function kernelMaker<Exports>(base64: string): () => Exports {
  let compiled: WebAssembly.Module | undefined;
  return () => {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    return new WebAssembly.Instance(compiled).exports as Exports;
  };
}
