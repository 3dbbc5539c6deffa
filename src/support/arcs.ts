/** Each vertex's arcs lie side by side: those of v are numbered from `starts[v]` up to `starts[v + 1]`. */
export interface Arcs {
  readonly starts: Int32Array;
  /** The vertex at each arc's far end. */
  readonly ends: Int32Array;
}
