export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function lowBits(width: number): number {
  return (2 ** width - 1) | 0;
}

export function reverseBits(bits: number, width: number): number {
  let reversed = 0;
  for (let bit = 0; bit < width; bit++) reversed = (reversed << 1) | ((bits >>> bit) & 1);
  return reversed;
}

/** Bits `parity`, `parity + 2` and so on, packed together. */
export function everySecondBit(bits: number, parity: number): number {
  let packed = 0;
  for (let bit = 0; bit < 16; bit++) packed |= ((bits >>> (2 * bit + parity)) & 1) << bit;
  return packed;
}

/** Spreads the low bits of `bits` over the places that `mask` has set. */
export function depositBits(bits: number, mask: number): number {
  let spread = 0;
  for (let places = mask, rest = bits; places !== 0; places &= places - 1, rest >>>= 1) {
    spread |= places & -places & -(rest & 1);
  }
  return spread;
}
