import type { Grouped, Workspace } from './workspace.js';

const SLAB_BYTES = 2 ** 16;

/** Memory in equal slabs that are used again, since garbage would take a layer far past its limit before it was collected. */
export class Slabs {
  /** In bytes. */
  allocated = 0;
  private readonly spare: Uint8Array[] = [];

  take(): Uint8Array {
    if (this.spare.length === 0) this.allocated += SLAB_BYTES;
    return this.spare.pop() ?? new Uint8Array(SLAB_BYTES);
  }

  inUse(): number {
    return this.allocated - SLAB_BYTES * this.spare.length;
  }

  giveBack(slabs: readonly Uint8Array[]): void {
    for (const slab of slabs) this.spare.push(slab);
  }
}

/** The states between two stages of a sweep, in groups. A state may be there more than once. */
export class Layer {
  readonly recordBytes: number;
  readonly groupBits: number;
  /** The slots that the next stage leaves alone, as bits. */
  readonly kept: number;
  count = 0;
  private mostBits = 0;
  private readonly pool: Slabs;
  /** These hold one sequence of bytes: block after block, each with the ends of its groups. */
  private readonly slabs: Uint8Array[] = [];
  private readonly blocks: { readonly start: number; readonly ends: Int32Array }[] = [];

  constructor(pool: Slabs, recordBytes: number, kept: number, groupBits: number) {
    this.pool = pool;
    this.recordBytes = recordBytes;
    this.kept = kept;
    this.groupBits = groupBits;
  }

  /** The sum of all the counts has no more bits than this. */
  bits(): number {
    return this.mostBits + Math.log2(this.count + 1);
  }

  add({ records, ends, bits }: Grouped): void {
    const start = this.count * this.recordBytes;
    this.blocks.push({ start, ends: ends.slice() });
    this.count += records.length / this.recordBytes;
    this.mostBits = Math.max(this.mostBits, bits);
    while (this.slabs.length * SLAB_BYTES < start + records.length) this.slabs.push(this.pool.take());
    this.visit(start, start + records.length, (part, at) =>
      part.set(records.subarray(at - start, at - start + part.length)),
    );
  }

  /** Makes one group the records of a workspace. */
  load(group: number, workspace: Workspace): void {
    const append = (part: Uint8Array): void => workspace.append(part);
    workspace.clear(this.recordBytes);
    for (const { start, ends } of this.blocks)
      this.visit(start + (group === 0 ? 0 : ends[group - 1]), start + ends[group], append);
  }

  release(): void {
    this.pool.giveBack(this.slabs.splice(0));
  }

  private visit(start: number, end: number, onPart: (part: Uint8Array, at: number) => void): void {
    for (let at = start; at < end; ) {
      const offset = at % SLAB_BYTES;
      const part = this.slabs[(at - offset) / SLAB_BYTES].subarray(offset, offset + end - at);
      onPart(part, at);
      at += part.length;
    }
  }
}
