/** Returns a maker of instances, each with memory of its own. Nothing is compiled until the first is made. */
export function kernelMaker<Exports>(base64: string): (imports?: Record<string, object>) => Exports {
  let compiled: WebAssembly.Module | undefined;
  return (imports) => {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    return new WebAssembly.Instance(compiled, imports as WebAssembly.Imports).exports as Exports;
  };
}
