import { kernelMaker } from '../../../support/wasm.js';
import { binary } from './kernel.wasm.js';

/** The exports of kernel.as.ts, which documents them. */
export interface Kernel {
  setUp(n: number): void;
  setRow(color: number, row: number, open: number): void;
  setOddShare(columns: number, share: number): void;
  addEvenSet(columns: number, share: number, weight: number): void;
  join(lightRows: number): bigint;
  takeNodes(): number;
}

export const createKernel: () => Kernel = kernelMaker(binary);
