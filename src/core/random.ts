/** Mixes a value into a 32-bit hash. The multipliers are those of MurmurHash3's finalizer. */
export function mix(hash: number, value: number): number {
  let bits = Math.imul(hash, 0x9e3779b1) + value + 1;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function mixText(hash: number, text: string): number {
  let mixed = hash;
  for (let i = 0; i < text.length; i++) mixed = mix(mixed, text.charCodeAt(i));
  return mixed;
}

/** Draws a whole number below `bound`. */
export type Random = (bound: number) => number;

export function seededRandom(seed: number): Random {
  const key = mixText(0, String(seed));
  let draws = 0;
  return (bound) => Math.floor(((mix(key, draws++ | 0) >>> 0) / 2 ** 32) * bound);
}

/** In place. */
export function shuffle<Item>(items: Item[], random: Random): Item[] {
  for (let last = items.length - 1; last > 0; last--) {
    const other = random(last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
