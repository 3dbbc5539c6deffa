/** A JavaScript Map holds no more than 2^24. */
export const MAX_VERTICES = 16_000_000;
export const MAX_EDGES = 20_000_000;
