import type { Steps } from '../../core/steps.js';
import { BitsetSpace } from './bitset-space.js';
import { LinkedSpace } from './linked-space.js';
import { Links } from './links.js';
import { type CoverSpace, itemSizes, type Matrix, type OptionDecoder } from './matrix.js';

const MOST_KERNEL_BYTES = 32 * 2 ** 20;
/** The kernel counts an item's options in 16 bits. */
const MOST_PER_ITEM = 0xfffe;
/** Measured: the kernel reads about this many bytes in the time that an entry is unlinked and put back. */
const BYTES_PER_ENTRY = 400;

/** Compares what the first step down would cost each way. The tree is the same, so a wrong guess only costs time. */
function suitsBitsets(matrix: Matrix): boolean {
  const { primaries, items, colors, options, itemAt, times } = matrix;
  const columnBytes = options / 8;
  const frameBytes = columnBytes + 2 * primaries;
  if (times || 2 * columnBytes * (items + colors) + frameBytes * primaries > MOST_KERNEL_BYTES) return false;
  let meetings = 0;
  for (const size of itemSizes(matrix)) meetings += size > MOST_PER_ITEM ? Number.NaN : size * size;
  const length = itemAt.length / options;
  return length * columnBytes + 4 * primaries <= (BYTES_PER_ENTRY * length * meetings) / options;
}

/** Dancing links can say why a node is a dead end, and so serve traces. */
export function* openLinked<Solution>(
  matrix: Matrix,
  decoder: OptionDecoder<Solution>,
): Steps<CoverSpace<Solution>> {
  return new LinkedSpace(matrix, decoder, yield* Links.of(matrix));
}

export function* openCover<Solution>(
  matrix: Matrix,
  decoder: OptionDecoder<Solution>,
): Steps<CoverSpace<Solution>> {
  return suitsBitsets(matrix) ? new BitsetSpace(matrix, decoder) : yield* openLinked(matrix, decoder);
}
