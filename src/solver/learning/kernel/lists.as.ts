// Growing lists of numbers or of records. Records lie side by side, so a reference to one is void once its list has grown.
import { onExhaustion, onGrowth } from './host.as';

const LEAST_ORDER = 5;
const CHUNK_ORDER = 16;
/** The heap gives no larger block. */
const MOST_ORDER = 29;
/** The driver would read a higher address as negative. */
const MOST_BYTES: f64 = 2e9;
let heapBytes: f64 = 0;
/** By order k, the first free block of 2^k bytes. Each holds the address of the next, and is otherwise all zeros. */
const freeBlocks = new StaticArray<usize>(32);

function release(block: usize, order: i32): void {
  store<usize>(block, freeBlocks[order]);
  freeBlocks[order] = block;
}

/** Takes a block of zeros, by halving a larger one if there is none of that size. */
function allocate(order: i32): usize {
  let larger = order;
  while (larger < 31 && freeBlocks[larger] === 0) larger++;
  let block = freeBlocks[larger];
  if (block !== 0) {
    freeBlocks[larger] = load<usize>(block);
    store<usize>(block, 0);
  } else {
    const pages = memory.size();
    larger = max(order, CHUNK_ORDER);
    heapBytes += f64(1 << larger);
    if (larger > MOST_ORDER || heapBytes > MOST_BYTES) onExhaustion();
    block = heap.alloc(1 << larger);
    if (memory.size() > pages) onGrowth();
  }
  while (larger-- > order) release(block + (1 << larger), larger);
  return block;
}

const orderOf = (bytes: i32): i32 => max(LEAST_ORDER, 32 - clz(bytes - 1));

function sizeOf<Item>(): i32 {
  return i32(isReference<Item>() ? offsetof<Item>() : sizeof<Item>());
}

/** Items in a row, known by the address of the first. */
@unmanaged
export class Slice<Item> {
  @inline
  @operator('[]')
  at(index: i32): Item {
    const address = changetype<usize>(this) + index * sizeOf<Item>();
    if (isReference<Item>()) return changetype<Item>(address);
    return load<Item>(address);
  }

  /** A record is copied. */
  @inline
  @operator('[]=')
  put(index: i32, item: Item): void {
    const address = changetype<usize>(this) + index * sizeOf<Item>();
    if (isReference<Item>()) memory.copy(address, changetype<usize>(item), offsetof<Item>());
    else store<Item>(address, item);
  }
}

/** All zeros is an empty list, so a list of lists needs no setting up. */
@unmanaged
export class List<Item> {
  items: Slice<Item> = changetype<Slice<Item>>(0);
  length: i32 = 0;
  capacity: i32 = 0;

  @inline
  @operator('[]')
  at(index: i32): Item {
    return this.items[index];
  }

  @inline
  @operator('[]=')
  put(index: i32, item: Item): void {
    this.items[index] = item;
  }

  /** Adds a record, for the caller to fill in. One that the list has never held is all zeros. */
  @inline
  append(): Item {
    this.resize(this.length + 1);
    return this.items[this.length - 1];
  }

  @inline
  push(item: Item): void {
    this.resize(this.length + 1);
    this.items[this.length - 1] = item;
  }

  @inline
  resize(length: i32): void {
    if (length > this.capacity) move(changetype<List<u8>>(this), length, sizeOf<Item>());
    this.length = length;
  }
}

/** One function serves lists of all kinds, which keeps the kernel small. */
function move(list: List<u8>, least: i32, itemSize: i32): void {
  const order = orderOf(least * itemSize);
  const block = allocate(order);
  const old = changetype<usize>(list.items);
  if (old !== 0) {
    const bytes = list.capacity * itemSize;
    memory.copy(block, old, bytes);
    memory.fill(old, 0, bytes);
    release(old, orderOf(bytes));
  }
  list.items = changetype<Slice<u8>>(block);
  list.capacity = (1 << order) / itemSize;
}
