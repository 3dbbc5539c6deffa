/** The key of an index that is out of the running. */
export const RETIRED = 0x7fffffff;

/** Finds the first index with the least key, in logarithmic time however many there are. */
export class Tournament {
  private readonly leaves: number;
  /** A binary tree: node k holds the lesser of nodes 2k and 2k + 1. */
  private readonly keys: Int32Array;

  constructor(size: number) {
    this.leaves = 2 ** Math.ceil(Math.log2(Math.max(1, size)));
    this.keys = new Int32Array(2 * this.leaves).fill(RETIRED);
  }

  set(index: number, key: number): void {
    const { keys } = this;
    for (let node = this.leaves + index, least = key; node > 0 && keys[node] !== least; node >>= 1) {
      keys[node] = least;
      least = Math.min(least, keys[node ^ 1]);
    }
  }

  /** -1 if all are retired. */
  winner(): number {
    const { keys, leaves } = this;
    if (keys[1] === RETIRED) return -1;
    let node = 1;
    while (node < leaves) node = 2 * node + Number(keys[2 * node] !== keys[node]);
    return node - leaves;
  }
}
