// The factors of a basis, B = L U, and the changes of column since they were made, in product form.
//
// Each basic variable has the place of the row that it pivots on, so no solve needs a permutation. Slack variables come
// first and cost nothing. Then come the columns and rows that have one entry left, which cause no fill. The remaining
// nucleus is factored column by column, sparsest first, with threshold pivoting (Suhl and Suhl, 1990).
import { TINY, Vectors } from './sparse.as';

const NONE = -1;
/** A pivot is at least this part of the largest candidate in its column. */
const THRESHOLD: f64 = 0.1;
const LEAST_PIVOT: f64 = 1e-9;
const MOST_UPDATES = 100;
/** Factoring cannot pause, so it is given up past this much work. */
const MOST_WORK: f64 = 6e7;

export class Factors {
  /** Numbers read, in all. */
  work: f64 = 0;
  private rowCount: i32 = 0;
  private factoringWork: f64 = 0;
  private readonly lower: Vectors = new Vectors();
  private readonly upper: Vectors = new Vectors();
  private readonly upperByRow: Vectors = new Vectors();
  private readonly updates: Vectors = new Vectors();
  /** The basis's columns, in the rows that no slack covers, and the same by row. */
  private readonly active: Vectors = new Vectors();
  private readonly activeByRow: Vectors = new Vectors();
  /** By vector of `lower`, `upper` and `updates`, the row of its pivot. */
  private readonly lowerRows: StaticArray<i32>;
  private readonly upperRows: StaticArray<i32>;
  private readonly updateRows: StaticArray<i32> = new StaticArray<i32>(MOST_UPDATES);
  private readonly updatePivots: StaticArray<f64> = new StaticArray<f64>(MOST_UPDATES);
  /** By row: its pivot, its entries in the columns that are left, and whether it is in `pattern`. */
  private readonly pivots: StaticArray<f64>;
  private readonly rowCounts: StaticArray<i32>;
  private readonly isListed: StaticArray<bool>;
  /** By column of `active`: its variable, and its entries in the rows that are left, or `NONE` once it is done. */
  private readonly variables: StaticArray<i32>;
  private readonly columnCounts: StaticArray<i32>;
  private readonly stack: StaticArray<i32>;
  private readonly pattern: StaticArray<i32>;
  private readonly dense: StaticArray<f64>;
  /** By row, the basic variable. The slack of row i is the variable `columnCount + i`. */
  readonly basis: StaticArray<i32>;

  constructor(mostRows: i32) {
    this.lowerRows = new StaticArray<i32>(mostRows);
    this.upperRows = new StaticArray<i32>(mostRows);
    this.pivots = new StaticArray<f64>(mostRows);
    this.rowCounts = new StaticArray<i32>(mostRows);
    this.isListed = new StaticArray<bool>(mostRows);
    this.variables = new StaticArray<i32>(mostRows);
    this.columnCounts = new StaticArray<i32>(mostRows);
    this.stack = new StaticArray<i32>(mostRows);
    this.pattern = new StaticArray<i32>(mostRows);
    this.dense = new StaticArray<f64>(mostRows);
    this.basis = new StaticArray<i32>(mostRows);
  }

  get updateCount(): i32 {
    return this.updates.count;
  }

  /** Whether the updates have by now cost the solves as much as factoring again would. */
  isStale(): bool {
    const count = this.updates.count;
    return count === MOST_UPDATES || <f64>count * <f64>this.updates.entries > 2 * this.factoringWork;
  }

  /** A column that depends on the others leaves the basis, and a slack takes its place. Returns false if it is too much work. */
  factor(columns: Vectors, rowCount: i32, isBasic: StaticArray<bool>): bool {
    const workBefore = this.work;
    const basis = this.basis;
    this.rowCount = rowCount;
    this.lower.clear();
    this.upper.clear();
    this.updates.clear();
    this.gather(columns, isBasic);
    this.pivotSingletons(columns, true);
    this.pivotSingletons(columns, false);
    const firstEta = this.lower.count;
    const size = this.sortNucleus();
    for (let place = 0; place < size; place++) {
      const column = this.stack[place];
      if (!this.eliminate(columns, column, NONE, firstEta)) isBasic[this.variables[column]] = false;
      if (this.work - workBefore > MOST_WORK) return false;
    }
    for (let row = 0; row < rowCount; row++) {
      if (basis[row] !== NONE) continue;
      basis[row] = columns.count + row;
      isBasic[basis[row]] = true;
    }
    this.upperByRow.transpose(this.upper, rowCount, this.upperRows);
    this.work += 6 * (this.upper.entries + this.active.entries) + 10 * rowCount + columns.count;
    this.factoringWork = this.work - workBefore + 4 * columns.entries;
    return true;
  }

  /** Turns b into the x with B x = b. */
  solve(x: StaticArray<f64>): void {
    let work = this.lower.count + this.upper.count + this.updates.count;
    for (let eta = 0; eta < this.lower.count; eta++) {
      const value = x[this.lowerRows[eta]];
      if (abs(value) > TINY) work += this.lower.addTo(x, eta, -value);
    }
    for (let column = this.upper.count - 1; column >= 0; column--) {
      const row = this.upperRows[column];
      if (abs(x[row]) <= TINY) continue;
      x[row] /= this.pivots[row];
      work += this.upper.addTo(x, column, -x[row]);
    }
    for (let eta = 0; eta < this.updates.count; eta++) {
      const row = this.updateRows[eta];
      if (abs(x[row]) <= TINY) continue;
      x[row] /= this.updatePivots[eta];
      work += this.updates.addTo(x, eta, -x[row]);
    }
    this.work += work;
  }

  /** Turns c into the y with y B = c. */
  solveTransposed(y: StaticArray<f64>): void {
    let work = this.rowCount + this.upper.count + this.updates.entries + this.lower.entries;
    for (let eta = this.updates.count - 1; eta >= 0; eta--) {
      const row = this.updateRows[eta];
      y[row] = (y[row] - this.updates.dot(y, eta)) / this.updatePivots[eta];
    }
    for (let row = 0; row < this.rowCount; row++)
      if (abs(y[row]) > TINY && this.pivots[row] === 0) work += this.upperByRow.addTo(y, row, -y[row]);
    for (let column = 0; column < this.upper.count; column++) {
      const row = this.upperRows[column];
      if (abs(y[row]) <= TINY) continue;
      y[row] /= this.pivots[row];
      work += this.upperByRow.addTo(y, row, -y[row]);
    }
    for (let eta = this.lower.count - 1; eta >= 0; eta--) y[this.lowerRows[eta]] -= this.lower.dot(y, eta);
    this.work += work;
  }

  /** Puts a variable in a row's place. `solved` is its column after `solve`, and `pattern` lists the entries of that. */
  replace(row: i32, variable: i32, solved: StaticArray<f64>, pattern: StaticArray<i32>, size: i32): void {
    const updates = this.updates;
    this.basis[row] = variable;
    this.updateRows[updates.count] = row;
    this.updatePivots[updates.count] = solved[row];
    updates.reserve(size);
    for (let place = 0; place < size; place++)
      if (pattern[place] !== row) updates.push(pattern[place], solved[pattern[place]]);
    updates.close();
  }

  /** A slack's row has the pivot 0, which stands for 1. */
  private gather(columns: Vectors, isBasic: StaticArray<bool>): void {
    const active = this.active;
    for (let row = 0; row < this.rowCount; row++) {
      this.basis[row] = isBasic[columns.count + row] ? columns.count + row : NONE;
      this.pivots[row] = 0;
    }
    active.clear();
    for (let variable = 0; variable < columns.count; variable++) {
      if (!isBasic[variable]) continue;
      const end = columns.starts[variable + 1];
      active.reserve(end - columns.starts[variable]);
      for (let entry = columns.starts[variable]; entry < end; entry++)
        if (this.basis[columns.indices[entry]] === NONE) active.push(columns.indices[entry], 0);
      this.variables[active.count] = variable;
      this.columnCounts[active.count] = active.entries - active.starts[active.count];
      active.close();
    }
    this.activeByRow.transpose(active, this.rowCount, null);
    for (let row = 0; row < this.rowCount; row++)
      this.rowCounts[row] = this.activeByRow.starts[row + 1] - this.activeByRow.starts[row];
  }

  /** Pivots on each column that has one entry left, or else on each such row. */
  private pivotSingletons(columns: Vectors, areColumns: bool): void {
    const own = areColumns ? this.active : this.activeByRow;
    const crossing = areColumns ? this.activeByRow : this.active;
    const counts = areColumns ? this.columnCounts : this.rowCounts;
    let size = 0;
    for (let line = 0; line < own.count; line++) if (counts[line] === 1) this.stack[size++] = line;
    while (size > 0) {
      const line = this.stack[--size];
      if (counts[line] !== 1 || (!areColumns && this.basis[line] !== NONE)) continue;
      let entry = own.starts[line];
      while (
        areColumns ? this.basis[own.indices[entry]] !== NONE : this.columnCounts[own.indices[entry]] === NONE
      )
        entry++;
      const other = own.indices[entry];
      const column = areColumns ? line : other;
      if (!this.eliminate(columns, column, areColumns ? other : line, this.lower.count)) continue;
      for (let place = crossing.starts[other]; place < crossing.starts[other + 1]; place++)
        if (counts[crossing.indices[place]] === 1) this.stack[size++] = crossing.indices[place];
    }
  }

  /** Leaves the remaining columns in `stack`, sparsest first, and returns their number. */
  private sortNucleus(): i32 {
    let size = 0;
    for (let most = 2; size + this.upper.count < this.active.count; most += 1 + (most >> 2)) {
      for (let column = 0; column < this.active.count; column++) {
        const count = this.columnCounts[column];
        if (count === NONE || count > most) continue;
        this.stack[size++] = column;
        this.columnCounts[column] = NONE;
      }
    }
    return size;
  }

  /** Applies the etas from `firstEta` on to a column, and splits it at its pivot into parts of U and L. With no row given, it picks one. */
  private eliminate(columns: Vectors, column: i32, givenRow: i32, firstEta: i32): bool {
    const dense = this.dense;
    const variable = this.variables[column];
    let size = this.scatter(columns, variable, 1, 0);
    for (let eta = firstEta; eta < this.lower.count; eta++) {
      const value = dense[this.lowerRows[eta]];
      if (abs(value) > TINY) size = this.scatter(this.lower, eta, -value, size);
    }
    this.work += this.lower.count - firstEta + 4 * size;
    const pivotRow = givenRow === NONE ? this.choosePivot(size) : givenRow;
    const pivot = pivotRow === NONE ? 0 : dense[pivotRow];
    const isSound = abs(pivot) >= LEAST_PIVOT;
    this.upper.reserve(size);
    this.lower.reserve(size);
    for (let place = 0; place < size; place++) {
      const row = this.pattern[place];
      if (isSound && row !== pivotRow && abs(dense[row]) > TINY) {
        if (this.basis[row] === NONE) this.lower.push(row, dense[row] / pivot);
        else this.upper.push(row, dense[row]);
      }
      dense[row] = 0;
      this.isListed[row] = false;
    }
    if (isSound) this.notePivot(column, pivotRow, pivot);
    return isSound;
  }

  private notePivot(column: i32, row: i32, pivot: f64): void {
    const active = this.active;
    const byRow = this.activeByRow;
    this.basis[row] = this.variables[column];
    this.pivots[row] = pivot;
    this.upperRows[this.upper.count] = row;
    this.upper.close();
    if (this.lower.entries > this.lower.starts[this.lower.count]) {
      this.lowerRows[this.lower.count] = row;
      this.lower.close();
    }
    this.columnCounts[column] = NONE;
    for (let entry = active.starts[column]; entry < active.starts[column + 1]; entry++)
      this.rowCounts[active.indices[entry]]--;
    for (let entry = byRow.starts[row]; entry < byRow.starts[row + 1]; entry++)
      if (this.columnCounts[byRow.indices[entry]] > 0) this.columnCounts[byRow.indices[entry]]--;
  }

  /** Adds a multiple of a vector to `dense`, and returns the new size of its pattern. */
  private scatter(vectors: Vectors, vector: i32, factor: f64, givenSize: i32): i32 {
    let size = givenSize;
    for (let entry = vectors.starts[vector], end = vectors.starts[vector + 1]; entry < end; entry++) {
      const row = vectors.indices[entry];
      this.dense[row] += factor * vectors.values[entry];
      if (this.isListed[row]) continue;
      this.isListed[row] = true;
      this.pattern[size++] = row;
    }
    this.work += 2 * (vectors.starts[vector + 1] - vectors.starts[vector]);
    return size;
  }

  /** The sparsest row among those whose entries are large enough. */
  private choosePivot(size: i32): i32 {
    let largest: f64 = 0;
    for (let place = 0; place < size; place++)
      if (this.basis[this.pattern[place]] === NONE)
        largest = max(largest, abs(this.dense[this.pattern[place]]));
    let best = NONE;
    for (let place = 0; place < size; place++) {
      const row = this.pattern[place];
      if (this.basis[row] !== NONE || abs(this.dense[row]) < THRESHOLD * largest) continue;
      if (best === NONE || this.rowCounts[row] < this.rowCounts[best]) best = row;
    }
    return best;
  }
}
