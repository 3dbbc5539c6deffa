import type { Key } from '../core/protocol.js';

/** A map's slot, a small count and the header of a string, with room for the table to grow. */
const ENTRY_BYTES = 128;
/** Half of what a JavaScript Map can hold. */
const MOST_ENTRIES = 2 ** 23;

export function bytesOf(value: Key): number {
  if (typeof value === 'string') return 2 * value.length;
  return typeof value === 'bigint' && BigInt.asIntN(64, value) !== value ? value.toString(16).length / 2 : 0;
}

/** Counts by key, within a memory cap. When full, it forgets the half that was used longest ago. */
export class Memo<Counts> {
  private readonly halfBytes: number;
  private readonly bytesOfCounts: (counts: Counts) => number;
  private young = new Map<Key, Counts>();
  private old = new Map<Key, Counts>();
  private youngBytes = 0;

  constructor(megabytes: number, bytesOfCounts: (counts: Counts) => number) {
    this.bytesOfCounts = bytesOfCounts;
    this.halfBytes = megabytes * 2 ** 19;
  }

  get(key: Key): Counts | undefined {
    const recent = this.young.get(key);
    if (recent !== undefined) return recent;
    const older = this.old.get(key);
    if (older !== undefined) this.set(key, older);
    return older;
  }

  set(key: Key, count: Counts): void {
    const bytes = ENTRY_BYTES + bytesOf(key) + this.bytesOfCounts(count);
    if (bytes > this.halfBytes) return;
    if (this.youngBytes + bytes > this.halfBytes || this.young.size === MOST_ENTRIES) {
      this.old = this.young;
      this.young = new Map();
      this.youngBytes = 0;
    }
    this.young.set(key, count);
    this.youngBytes += bytes;
  }
}
