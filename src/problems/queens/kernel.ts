import { base64 } from './kernel.wasm.js';

/** The exports of kernel.as.ts, which documents them. */
export interface Kernel {
  setUp(n: number): void;
  setRow(color: number, row: number, open: number): void;
  clearOddSets(): void;
  addOddSet(columns: number, share: number): void;
  addEvenSet(columns: number, share: number, weight: number): void;
  join(lightRows: number): bigint;
  takeNodes(): number;
}

let compiled: WebAssembly.Module | undefined;

/** A kernel with memory of its own, so that counts can run side by side. */
export function createKernel(): Kernel {
  compiled ??= new WebAssembly.Module(
    Uint8Array.from(atob(base64), (byte: string): number => byte.charCodeAt(0)),
  );
  return new WebAssembly.Instance(compiled).exports as unknown as Kernel;
}
