/** Union-find over the numbers from 0, with path halving. */
export class DisjointSets {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size);
    this.reset();
  }

  reset(): void {
    for (let item = 0; item < this.parents.length; item++) this.parents[item] = item;
  }

  rootOf(item: number): number {
    const { parents } = this;
    let root = item;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  /** Returns false if they were in one set already. */
  join(first: number, second: number): boolean {
    const root = this.rootOf(first);
    const other = this.rootOf(second);
    this.parents[root] = other;
    return root !== other;
  }
}
