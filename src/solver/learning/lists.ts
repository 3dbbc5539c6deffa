import { grown, type Numbers } from './facts.js';

/** A growing list of numbers for each view, all in one typed array. A list that outgrows its place moves to the end. */
export class Lists<Pool extends Numbers> {
  pool: Pool;
  /** List k lies from `extents[4k]` up to `extents[4k + 1]`, and has room up to `extents[4k + 2]`. */
  extents: Int32Array = new Int32Array(0);
  private used = 0;

  constructor(pool: Pool) {
    this.pool = pool;
  }

  makeRoomFor(lists: number): void {
    if (4 * lists > this.extents.length) this.extents = grown(this.extents, 4 * lists);
  }

  /** Lengthens a list by so many numbers, and returns where they go. This may replace `pool`. */
  append(list: number, count: number): number {
    const { extents } = this;
    if (extents[4 * list + 1] + count > extents[4 * list + 2]) this.move(list, count);
    extents[4 * list + 1] += count;
    return extents[4 * list + 1] - count;
  }

  clear(): void {
    this.extents.fill(0);
    this.used = 0;
  }

  private move(list: number, count: number): void {
    const { extents, used } = this;
    const start = extents[4 * list];
    const length = extents[4 * list + 1] - start;
    const room = 2 * length + count;
    if (used + room > this.pool.length) this.pool = grown(this.pool, used + room);
    const { pool } = this;
    for (let place = 0; place < length; place++) pool[used + place] = pool[start + place];
    extents[4 * list] = used;
    extents[4 * list + 1] = used + length;
    extents[4 * list + 2] = this.used = used + room;
  }
}
