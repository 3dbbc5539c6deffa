import { everySecondBit, lowBits, reverseBits } from '../../../support/bits.js';

/**
 * Weights that let the color split visit about one in eight of its terms T(R, C).
 *
 * Transposing the board gives T(R, C) = T(C, R). So rank the sets in any way, and give a term a
 * *share* of 2, 1 or 0 as C ranks above, level with or below R: the sum stays the same. A set's rank
 * is the lesser of its two halves' ranks, so a pair's share is the lesser of the halves' shares, and
 * an even half with share 0 is dropped before the odd half is searched.
 *
 * Reflections map terms to equal terms. They keep ranks, and so shares, which lets one row set stand
 * for its whole orbit.
 */
export interface Symmetry {
  /** The size of the orbit if this row set stands for it, else 0. */
  rowWeight(rows: number): number;
  /** Likewise, for reflections that move the columns alone. */
  evenColumnWeight(half: number): number;
  evenRank(half: number): number;
  oddRank(half: number): number;
}

/** Blocked squares break every symmetry: all ranks are level and all weights are 1. */
export const NO_SYMMETRY: Symmetry = {
  rowWeight: () => 1,
  evenColumnWeight: () => 1,
  evenRank: () => 0,
  oddRank: () => 0,
};

function orbitWeight(member: number, images: readonly number[]): number {
  return Math.min(...images) < member ? 0 : new Set([member, ...images]).size;
}

function tabulate(width: number, valueAt: (half: number) => number): (half: number) => number {
  const table = Int32Array.from({ length: 2 ** width }, (_, half) => valueAt(half));
  return (half) => table[half];
}

/** Both mirrors keep colors and parities. One reverses R, and the other reverses C. */
function oddBoardSymmetry(n: number): Symmetry {
  const width = (n + 1) / 2;
  return {
    rowWeight: (rows) => orbitWeight(rows, [reverseBits(rows, n)]),
    evenColumnWeight: tabulate(width, (half) => orbitWeight(half, [reverseBits(half, width)])),
    evenRank: tabulate(width, (half) => Math.min(half, reverseBits(half, width))),
    oddRank: () => Infinity,
  };
}

/** Both mirrors swap the colors, which complements R and C. Reversing a set swaps its halves. */
function evenBoardSymmetry(n: number): Symmetry {
  const width = n / 2;
  const evenRank = (half: number): number => Math.min(half, half ^ lowBits(width));
  return {
    rowWeight(rows: number): number {
      const reversed = reverseBits(rows, n);
      return orbitWeight(rows, [reversed, rows ^ lowBits(n), reversed ^ lowBits(n)]);
    },
    evenColumnWeight: () => 1,
    evenRank: tabulate(width, evenRank),
    oddRank: tabulate(width, (half) => evenRank(reverseBits(half, width))),
  };
}

export function emptyBoardSymmetry(n: number): Symmetry {
  return n % 2 ? oddBoardSymmetry(n) : evenBoardSymmetry(n);
}

export function rankOf(symmetry: Symmetry, set: number): number {
  return Math.min(symmetry.evenRank(everySecondBit(set, 0)), symmetry.oddRank(everySecondBit(set, 1)));
}

export function shareOf(columnRank: number, rowRank: number): number {
  return Number(columnRank > rowRank) + Number(columnRank >= rowRank);
}
