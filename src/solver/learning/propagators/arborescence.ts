const NONE = -1;

/**
 * The cheapest way to give each node one arc, such that the arcs lead from every node to node 0 (Chu and Liu, 1965;
 * Edmonds, 1967), in quadratic time (Tarjan, 1977). A tour is such a choice. Matrices hold the arc from i to j at `i * size + j`.
 */
export class Arborescence {
  /** By node, how many of the chosen arcs enter it. In a tour, that is 1 for all. */
  readonly inDegrees: Int32Array;
  private readonly size: number;
  /** Each node is a set, and each cycle of chosen arcs becomes a further one. */
  private sets = 0;
  // By set: the arc chosen to leave it, what that added to the total, and the next larger set.
  private readonly arcs: Int32Array;
  private readonly duals: Float64Array;
  private readonly parents: Int32Array;
  // By set and node: the cheapest arc from the one to the other, and its cost less the duals of the sets within.
  private readonly exits: Int32Array;
  private readonly exitCosts: Float64Array;
  /** By node, the largest set that holds it. */
  private readonly tops: Int32Array;
  // Scratch, by set.
  private readonly marks: Int32Array;
  private readonly shared: Float64Array;

  constructor(size: number) {
    this.size = size;
    [this.inDegrees, this.tops] = [0, 1].map(() => new Int32Array(size));
    [this.arcs, this.parents, this.marks] = [0, 1, 2].map(() => new Int32Array(2 * size));
    [this.duals, this.shared] = [0, 1].map(() => new Float64Array(2 * size));
    this.exits = new Int32Array(2 * size * size).map((_, arc) => arc);
    this.exitCosts = new Float64Array(2 * size * size);
  }

  /** The least total, where an arc costs its own cost plus the penalty of the node that it enters. Infinity if there is no way. */
  solve(costs: Float64Array, penalties: Float64Array): number {
    const { size, arcs, parents, tops, marks, exitCosts } = this;
    for (let from = 0, arc = 0; from < size; from++) {
      tops[from] = from;
      for (let to = 0; to < size; to++, arc++) exitCosts[arc] = costs[arc] + penalties[to];
    }
    parents.fill(NONE);
    // A set is marked with the node whose walk reached it. A walk ends at an earlier walk's set, which leads to node 0.
    marks.fill(NONE);
    marks[0] = 0;
    this.sets = size;
    let total = this.leave(0);
    for (let start = 1; start < size; start++) {
      for (let set = tops[start]; marks[set] === NONE || marks[set] === start; set = tops[arcs[set] % size]) {
        if (marks[set] === start) set = this.contract(set);
        marks[set] = start;
        total += this.leave(set);
        if (total === Infinity) return total;
      }
    }
    this.countDegrees();
    return total;
  }

  /**
   * Takes off each arc's cost the duals of the sets that it leaves. No arc that `solve` could use is then below 0, and
   * every tour, through other arcs too, costs at least the total plus its arcs' reduced costs.
   */
  reduce(costs: Float64Array): void {
    const { size, sets, parents, duals, marks, shared } = this;
    marks.fill(NONE);
    for (let from = 0; from < size; from++) {
      for (let set = from; set !== NONE; set = parents[set]) marks[set] = from;
      // The duals of the sets that hold both this set and the node `from`.
      for (let set = sets - 1; set >= 0; set--)
        shared[set] =
          (parents[set] === NONE ? 0 : shared[parents[set]]) + (marks[set] === from ? duals[set] : 0);
      for (let to = 0; to < size; to++) costs[from * size + to] -= shared[from] - shared[to];
    }
  }

  /** Chooses the cheapest arc out of a set, and returns the set's dual. */
  private leave(set: number): number {
    const { size, tops, exitCosts } = this;
    let least = Infinity;
    for (let to = 0, exit = set * size; to < size; to++, exit++) {
      if (exitCosts[exit] >= least || tops[to] === set) continue;
      least = exitCosts[exit];
      this.arcs[set] = this.exits[exit];
    }
    this.duals[set] = least;
    return least;
  }

  /** Makes a new set of the cycle through this one, and returns it. */
  private contract(first: number): number {
    const { size, arcs, parents, duals, tops, exits, exitCosts } = this;
    const cycle = this.sets++;
    exitCosts.fill(Infinity, cycle * size, (cycle + 1) * size);
    for (let set = first; parents[set] === NONE; set = tops[arcs[set] % size]) {
      parents[set] = cycle;
      for (let own = set * size, exit = cycle * size; own < (set + 1) * size; own++, exit++) {
        if (exitCosts[own] - duals[set] >= exitCosts[exit]) continue;
        exitCosts[exit] = exitCosts[own] - duals[set];
        exits[exit] = exits[own];
      }
    }
    for (let node = 0; node < size; node++) if (parents[tops[node]] === cycle) tops[node] = cycle;
    return cycle;
  }

  /** The arc out of a cycle replaces the arcs of the sets within it that it also leaves. */
  private countDegrees(): void {
    const { size, arcs, parents, marks: isReplaced, inDegrees } = this;
    inDegrees.fill(0);
    isReplaced.fill(0);
    for (let set = this.sets - 1; set >= 0; set--) {
      if (isReplaced[set] === 1) continue;
      inDegrees[arcs[set] % size]++;
      for (let inner = Math.floor(arcs[set] / size); inner !== set; inner = parents[inner])
        isReplaced[inner] = 1;
    }
  }
}
