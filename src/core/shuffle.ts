import { ForwardingSpace } from './forwarding-space.js';
import type { Point } from './job.js';
import { childCount, type Space } from './protocol.js';
import { mix, mixText } from './random.js';

const ROUNDS = 8;

/**
 * Where `index` goes in the permutation of `size` things that `key` picks. This is the swap-or-not
 * shuffle of Hoang, Morris and Rogaway (2012), which needs no table however many the things.
 */
function permute(index: number, size: number, key: number): number {
  let place = (index + (key >>> 2)) % size;
  for (let round = 0; round < ROUNDS; round++) {
    const roundKey = mix(key, ~round);
    const partner = ((roundKey >>> 2) + size - place) % size;
    if (mix(roundKey, Math.max(place, partner)) & 1) place = partner;
  }
  return place;
}

/** Each node's order comes from the seed and the path alone, so the laws of a space still hold. */
class ShuffledSpace<Solution> extends ForwardingSpace<Solution> {
  private readonly keys: number[];
  private readonly widths: number[] = [];
  private depth = 0;

  constructor(inner: Space<Solution>, seed: number) {
    super(inner);
    this.keys = [mixText(0, String(seed))];
  }

  override expand(exhaustive: boolean): number {
    const expanded = this.inner.expand(exhaustive);
    this.widths[this.depth] = childCount(expanded);
    return expanded;
  }

  override enter(index: number): boolean {
    const key = this.keys[this.depth];
    if (!this.inner.enter(this.innerIndex(index))) return false;
    this.keys[++this.depth] = mix(key, index);
    return true;
  }

  override leave(): void {
    this.depth--;
    this.inner.leave();
  }

  override label(index: number): string {
    return super.label(this.innerIndex(index));
  }

  override mark(index: number): readonly number[] {
    return super.mark(this.innerIndex(index));
  }

  override reason(index: number): string | undefined {
    return super.reason(this.innerIndex(index));
  }

  private innerIndex(index: number): number {
    return permute(index, this.widths[this.depth], this.keys[this.depth]);
  }
}

/** The point in a shuffled space of the node that a path leads to in the plain one. `widths` has each level's number of children. */
export function shuffledPoint(path: Point, widths: readonly number[], seed: number | undefined): Point {
  if (seed === undefined) return path;
  let key = mixText(0, String(seed));
  return path.map((child, level) => {
    let index = 0;
    while (permute(index, widths[level], key) !== child) index++;
    key = mix(key, index);
    return index;
  });
}

export function shuffled<Solution>(space: Space<Solution>, seed: number | undefined): Space<Solution> {
  return seed === undefined ? space : new ShuffledSpace(space, seed);
}
