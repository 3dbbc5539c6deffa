import { kernelMaker } from '../support/wasm.js';
import { binary } from './kernel.wasm.js';
import { STEP_WORDS, type SweepPlan } from './plan.js';

/** The exports of kernel.as.ts, which documents them. */
interface Kernel {
  readonly memory: WebAssembly.Memory;
  heapBase(): number;
  sweepCycles(...settings: number[]): void;
  sweepColorings(...settings: number[]): void;
  child(step: number, key: number, choice: number): number;
  open(records: number, bytes: number, table: number, tableBits: number): void;
  expand(step: number, sources: number, count: number, sourceBytes: number, links: number): void;
  made(): number;
  keepSide(records: number, count: number, bytes: number, salt: number, side: number): number;
  group(
    records: number,
    count: number,
    bytes: number,
    kept: number,
    bits: number,
    to: number,
    ends: number,
  ): number;
}

const makeKernel = kernelMaker<Kernel>(binary);
const PAGE_BYTES = 2 ** 16;
/** The kernel's addresses are signed words. */
export const MOST_WORKSPACE_BYTES: number = 2 ** 31 - 2 ** 27;

/** A state, and the number of ways to reach it. */
export interface State {
  readonly key: Uint8Array;
  readonly ways: bigint;
}

/** Records in the order of their groups. Group g lies from `ends[g - 1]` up to `ends[g]`, in bytes. */
export interface Grouped {
  readonly records: Uint32Array;
  readonly ends: Int32Array;
  /** The length of the greatest count. */
  readonly bits: number;
}

/** When a step merges equal states, and whether it records where each went. */
export type Merging = 'if it pays' | 'always' | 'with links';

const tableBitsFor = (records: number): number => 32 - Math.clz32(2 * records + 1);

/** Holds one list of records in a kernel's memory, and takes it through steps. The views that it returns last until the next call. */
export class Workspace {
  readonly plan: SweepPlan;
  readonly keyBytes: number;
  /** The size of each record, and of all. */
  recordBytes = 0;
  private size = 0;
  private readonly kernel: Kernel = makeKernel();
  private bytes = new Uint8Array(0);
  // The memory holds the steps, a spare key, and then lists of records.
  private readonly stepsAt: number;
  private readonly keyAt: number;
  private readonly base: number;
  private at: number;
  /** The step in progress. */
  private next = { step: 0, at: 0, recordBytes: 0, linksAt: 0, done: 0 };

  constructor(plan: SweepPlan) {
    const [name, ...settings] = plan.state;
    this.plan = plan;
    this.keyBytes = plan.root.length;
    this.stepsAt = 8 * Math.ceil(this.kernel.heapBase() / 8);
    this.keyAt = this.addressOf(plan.steps.length);
    this.at = this.base = this.keyAt + this.keyBytes;
    this.reserve(this.base);
    const words = new Int32Array(this.bytes.buffer, this.stepsAt);
    for (const [place, step] of plan.steps.entries())
      words.set([step.choices, ...step.words], STEP_WORDS * place);
    this.kernel[name](this.keyBytes, ...settings);
  }

  get count(): number {
    return this.size / this.recordBytes;
  }

  /** Undefined if the choice leads nowhere. */
  child(step: number, { key, ways }: State, choice: number): State | undefined {
    const { bytes, keyAt } = this;
    bytes.set(key, keyAt);
    const times = this.kernel.child(this.addressOf(step), keyAt, choice);
    if (times === 0) return undefined;
    return { key: bytes.slice(keyAt, keyAt + key.length), ways: times === 1 ? ways : ways * BigInt(times) };
  }

  /** The size of a record whose count has up to so many bits. */
  bytesFor(bits: number): number {
    return this.keyBytes + 8 * Math.max(1, Math.ceil(bits / 64));
  }

  clear(recordBytes: number): void {
    this.at = this.base;
    this.size = 0;
    this.recordBytes = recordBytes;
  }

  /** Drops the records, and returns so many words for the caller to write others into. */
  replace(recordBytes: number, words: number): Uint32Array {
    this.clear(recordBytes);
    this.size = 4 * words;
    this.reserve(this.end());
    return new Uint32Array(this.bytes.buffer, this.at, words);
  }

  append(records: Uint8Array): void {
    this.reserve(this.end() + records.length);
    this.bytes.set(records, this.end());
    this.size += records.length;
  }

  recordOf({ key, ways }: State, recordBytes: number): Uint8Array {
    const record = new Uint8Array(recordBytes);
    const view = new DataView(record.buffer);
    record.set(key);
    for (let at = key.length, rest = ways; rest > 0n; at += 8, rest >>= 64n)
      view.setBigUint64(at, rest, true);
    return record;
  }

  records(): Uint8Array {
    return this.bytes.subarray(this.at, this.end());
  }

  /** Halves the records by a hash of their keys. Each salt halves them in another way. */
  keepSide(salt: number, side: number): void {
    this.size = this.recordBytes * this.kernel.keepSide(this.at, this.count, this.recordBytes, salt, side);
  }

  /** The most memory that a step can need. */
  roomFor(step: number, recordBytes: number): number {
    const children = this.count * this.plan.steps[step].choices + 1;
    return (2 * children + this.count) * recordBytes + 4 * 2 ** tableBitsFor(children);
  }

  /** Starts to replace the records with their children, which will have this size. `advance` does the work. */
  begin(step: number, recordBytes: number, merging: Merging): void {
    const keepsLinks = merging === 'with links';
    const children = this.count * this.plan.steps[step].choices + 1;
    const at = this.placeFor(children * recordBytes);
    const tableAt = Math.max(this.end(), at + children * recordBytes);
    const tableBits = tableBitsFor(children);
    const linksAt = tableAt + 4 * 2 ** tableBits;
    this.reserve(linksAt + (keepsLinks ? 8 * children : 0));
    this.kernel.open(
      at,
      recordBytes,
      tableAt,
      this.plan.steps[step].isForced && merging === 'if it pays' ? 0 : tableBits,
    );
    this.next = { step, at, recordBytes, linksAt: keepsLinks ? linksAt : 0, done: 0 };
  }

  /** How many records the step in progress has yet to expand. */
  left(): number {
    return this.count - this.next.done;
  }

  advance(count: number): void {
    const { next, recordBytes } = this;
    const links = next.linksAt && next.linksAt + 8 * next.done * this.plan.steps[next.step].choices;
    this.kernel.expand(
      this.addressOf(next.step),
      this.at + next.done * recordBytes,
      count,
      recordBytes,
      links,
    );
    next.done += count;
  }

  /** Ends a step that has nothing left. */
  finish(): void {
    ({ at: this.at, recordBytes: this.recordBytes } = this.next);
    this.size = this.kernel.made();
  }

  /** After a step that kept them: for each of its records and choices, the child's place and the number of ways to it. */
  links(): Int32Array {
    const { linksAt, done, step } = this.next;
    return new Int32Array(this.bytes.buffer, linksAt, 2 * done * this.plan.steps[step].choices);
  }

  /** Sorts the records into 2^bits groups, which steps that leave the `kept` slots alone never mix. */
  group(kept: number, bits: number): Grouped {
    const { at, count, recordBytes, size } = this;
    const to = this.placeFor(size);
    const endsAt = Math.max(at, to) + size;
    this.reserve(endsAt + 4 * 2 ** bits + 2 * count);
    const mostBits = this.kernel.group(at, count, recordBytes, kept, bits, to, endsAt);
    const ends = new Int32Array(this.bytes.buffer, endsAt, 2 ** bits);
    return { records: new Uint32Array(this.bytes.buffer, to, size / 4), ends, bits: mostBits };
  }

  /** Before the records if there is room, and otherwise after them. */
  private placeFor(size: number): number {
    return this.base + size <= this.at ? this.base : this.end();
  }

  private end(): number {
    return this.at + this.size;
  }

  private addressOf(step: number): number {
    return this.stepsAt + 4 * STEP_WORDS * step;
  }

  /** Pages cost nothing until they are written to, and growing is slow, so it takes some to spare. */
  private reserve(end: number): void {
    if (end <= this.bytes.length) return;
    const { memory } = this.kernel;
    const wanted = Math.max(end, Math.min(2 * end, MOST_WORKSPACE_BYTES));
    memory.grow(Math.max(0, Math.ceil((wanted - memory.buffer.byteLength) / PAGE_BYTES)));
    this.bytes = new Uint8Array(memory.buffer);
  }
}

/** The count of the record at this place in a list. */
export function waysOf(records: DataView, place: number, keyBytes: number, recordBytes: number): bigint {
  let at = (place + 1) * recordBytes - 8;
  let ways = records.getBigUint64(at, true);
  for (at -= 8; at >= place * recordBytes + keyBytes; at -= 8)
    ways = (ways << 64n) | records.getBigUint64(at, true);
  return ways;
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
