// A bounded dual simplex with steepest-edge pricing (Forrest and Goldfarb, 1992), in AssemblyScript. simplex.ts drives it.
//
// It minimizes `costs * x` subject to A x + s = 0, where s holds a slack variable for each row. Every variable has two
// finite bounds, so any basis is dual feasible once the others are at the right ones, and there is no first phase.
import { Factors } from './factors.as';
import { DUAL_TOLERANCE, NO_CANDIDATE, RatioTest } from './ratio-test.as';
import { TINY, Vectors } from './sparse.as';

// What `solve` returns.
const OPTIMAL = 0;
const INFEASIBLE = 1;
const CUT_OFF = 2;
const PAUSED = 3;
const FAILED = 4;

const PRIMAL_TOLERANCE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-9;
const LEAST_WEIGHT: f64 = 1e-4;

/** By variable, the columns first and then the slacks. */
export let lower!: StaticArray<f64>;
export let upper!: StaticArray<f64>;
export let costs!: StaticArray<f64>;
export let values!: StaticArray<f64>;
export let reducedCosts!: StaticArray<f64>;
export let isBasic!: StaticArray<bool>;
/** By row: the last row of the basis's inverse that was worked out. After `INFEASIBLE` it weighs the rows into a proof. */
export let inverseRow!: StaticArray<f64>;
/** By row, for `dropRows`. */
export let isDropped!: StaticArray<bool>;
export let objective: f64 = 0;
export let iterations: f64 = 0;

/** By variable: 1 if it is at its lower bound and may rise, -1 if it may fall, and 0 if it is basic or fixed. */
let moves!: StaticArray<i8>;
/** By basic variable, the squared length of its row of the inverse. */
let weights!: StaticArray<f64>;
/** The pivot row of the tableau, by variable, and the variables that it has. */
let tableauRow!: StaticArray<f64>;
let rowPattern!: StaticArray<i32>;
let rowSize = 0;
/** By row. They are 0 between uses. */
let column!: StaticArray<f64>;
let shifts!: StaticArray<f64>;
let columnPattern!: StaticArray<i32>;
let factors!: Factors;
let ratioTest!: RatioTest;
const rows = new Vectors();
const columns = new Vectors();
let columnCount = 0;
let hasNewRows = true;
let isFactored = false;

export function setUp(count: i32, mostRows: i32): void {
  const size = count + mostRows;
  columnCount = count;
  lower = new StaticArray<f64>(size);
  upper = new StaticArray<f64>(size);
  costs = new StaticArray<f64>(size);
  values = new StaticArray<f64>(size);
  reducedCosts = new StaticArray<f64>(size);
  isBasic = new StaticArray<bool>(size);
  moves = new StaticArray<i8>(size);
  weights = new StaticArray<f64>(size);
  tableauRow = new StaticArray<f64>(size);
  rowPattern = new StaticArray<i32>(size);
  inverseRow = new StaticArray<f64>(mostRows);
  isDropped = new StaticArray<bool>(mostRows);
  column = new StaticArray<f64>(mostRows);
  shifts = new StaticArray<f64>(mostRows);
  columnPattern = new StaticArray<i32>(mostRows);
  factors = new Factors(mostRows);
  ratioTest = new RatioTest(size);
}

export function work(): f64 {
  return factors.work;
}

/** Must follow a change to the costs. */
export function invalidate(): void {
  isFactored = false;
}

export function addEntry(index: i32, value: f64): void {
  rows.reserve(1);
  rows.push(index, value);
}

/** Makes a row of the entries that were added since the last. Its sum must lie within these bounds. */
export function closeRow(least: f64, most: f64): void {
  const slack = columnCount + rows.count;
  rows.close();
  lower[slack] = -most;
  upper[slack] = -least;
  isBasic[slack] = true;
  weights[slack] = 1;
  hasNewRows = true;
  isFactored = false;
}

/** Removes the rows that `isDropped`, whose slacks must be basic. The others keep their order. */
export function dropRows(): void {
  const count = rows.count;
  rows.clear();
  for (let row = 0, start = 0; row < count; row++) {
    const end = rows.starts[row + 1];
    if (!isDropped[row]) {
      const from = columnCount + row;
      const to = columnCount + rows.count;
      for (let entry = start; entry < end; entry++) rows.push(rows.indices[entry], rows.values[entry]);
      rows.close();
      lower[to] = lower[from];
      upper[to] = upper[from];
      values[to] = values[from];
      isBasic[to] = isBasic[from];
      moves[to] = moves[from];
      weights[to] = weights[from];
    }
    start = end;
  }
  hasNewRows = true;
  isFactored = false;
}

function addColumnTo(dense: StaticArray<f64>, variable: i32, factor: f64): void {
  if (variable < columnCount) factors.work += columns.addTo(dense, variable, factor);
  else dense[variable - columnCount] += factor;
}

/** Moves the basic variables to make up for the changes to the others that `shifts` has gathered. */
function applyShifts(): void {
  const basis = factors.basis;
  factors.solve(shifts);
  for (let row = 0; row < rows.count; row++) {
    values[basis[row]] -= shifts[row];
    shifts[row] = 0;
  }
  factors.work += 2 * rows.count;
}

/** Puts each variable outside the basis at the bound that its reduced cost calls for. */
function placeAtBounds(isAfresh: bool): void {
  objective = 0;
  for (let variable = 0, size = columnCount + rows.count; variable < size; variable++) {
    if (isAfresh) values[variable] = 0;
    if (isBasic[variable]) {
      moves[variable] = 0;
      continue;
    }
    const cost = reducedCosts[variable];
    const isHigh = abs(cost) <= DUAL_TOLERANCE ? moves[variable] < 0 : cost < 0;
    const value = isHigh ? upper[variable] : lower[variable];
    if (value !== values[variable]) addColumnTo(shifts, variable, value - values[variable]);
    values[variable] = value;
    moves[variable] = lower[variable] === upper[variable] ? 0 : isHigh ? -1 : 1;
    objective += cost * value;
  }
  factors.work += 3 * (columnCount + rows.count);
  applyShifts();
}

/** Factors the basis, and works out all the reduced costs and values afresh. */
function refactor(): bool {
  if (hasNewRows) columns.transpose(rows, columnCount, null);
  factors.work += hasNewRows ? 4 * rows.entries : 0;
  hasNewRows = false;
  isFactored = factors.factor(columns, rows.count, isBasic);
  if (!isFactored) return false;
  for (let row = 0; row < rows.count; row++) column[row] = costs[factors.basis[row]];
  factors.solveTransposed(column);
  for (let variable = 0; variable < columnCount; variable++)
    reducedCosts[variable] = isBasic[variable] ? 0 : costs[variable] - columns.dot(column, variable);
  for (let row = 0; row < rows.count; row++) {
    reducedCosts[columnCount + row] = isBasic[columnCount + row] ? 0 : -column[row];
    column[row] = 0;
  }
  factors.work += columns.entries;
  placeAtBounds(true);
  return true;
}

function toleranceAt(value: f64): f64 {
  return PRIMAL_TOLERANCE + 1e-11 * abs(value);
}

/** The row whose basic variable is furthest out of bounds for the length of its edge, or -1 if none is. */
function chooseLeavingRow(): i32 {
  const basis = factors.basis;
  let best = -1;
  let bestScore: f64 = 0;
  for (let row = 0; row < rows.count; row++) {
    const variable = basis[row];
    const value = values[variable];
    const excess = value < lower[variable] ? lower[variable] - value : value - upper[variable];
    if (excess <= toleranceAt(value) || excess * excess <= bestScore * weights[variable]) continue;
    bestScore = (excess * excess) / weights[variable];
    best = row;
  }
  factors.work += 3 * rows.count;
  return best;
}

/** Fills `inverseRow` for a basic variable, times `sign`. */
export function invertFor(variable: i32, sign: f64): void {
  for (let row = 0; row < rows.count; row++) inverseRow[row] = factors.basis[row] === variable ? sign : 0;
  factors.solveTransposed(inverseRow);
}

/** Fills `tableauRow` from `inverseRow`, and returns the squared length of that. */
function price(): f64 {
  let length: f64 = 0;
  for (let place = 0; place < rowSize; place++) tableauRow[rowPattern[place]] = 0;
  rowSize = 0;
  for (let row = 0; row < rows.count; row++) {
    const factor = inverseRow[row];
    if (abs(factor) <= TINY) continue;
    length += factor * factor;
    tableauRow[columnCount + row] = factor;
    rowPattern[rowSize++] = columnCount + row;
    const end = rows.starts[row + 1];
    for (let entry = rows.starts[row]; entry < end; entry++) {
      const variable = rows.indices[entry];
      const before = tableauRow[variable];
      const after = before + factor * rows.values[entry];
      if (before === 0) rowPattern[rowSize++] = variable;
      // An entry that cancels must not look unlisted.
      tableauRow[variable] = after === 0 ? 1e-300 : after;
    }
    factors.work += 2 * (end - rows.starts[row]);
  }
  return length;
}

function chooseEntering(infeasibility: f64, tolerance: f64): i32 {
  ratioTest.clear();
  for (let place = 0; place < rowSize; place++) {
    const variable = rowPattern[place];
    const move = <f64>moves[variable];
    const pivot = move * tableauRow[variable];
    if (pivot > LEAST_PIVOT)
      ratioTest.add(variable, pivot, move * reducedCosts[variable], upper[variable] - lower[variable]);
  }
  const entering = ratioTest.choose(infeasibility, tolerance);
  factors.work += ratioTest.work + 5 * rowSize;
  return entering;
}

function flipBounds(): void {
  for (let place = 0; place < ratioTest.flips; place++) {
    const variable = ratioTest.variables[place];
    const value = moves[variable] > 0 ? upper[variable] : lower[variable];
    addColumnTo(shifts, variable, value - values[variable]);
    objective += reducedCosts[variable] * (value - values[variable]);
    values[variable] = value;
    moves[variable] = -moves[variable];
  }
  if (ratioTest.flips > 0) applyShifts();
}

/** Exchanges two variables. The tableau's row was made with `sign`, and `column` is the entering one's, solved. */
function exchange(leavingRow: i32, entering: i32, sign: f64, length: f64): void {
  const basis = factors.basis;
  const leaving = basis[leavingRow];
  const pivot = column[leavingRow];
  const bound = sign > 0 ? upper[leaving] : lower[leaving];
  const step = (values[leaving] - bound) / pivot;
  const dualStep = max(0, reducedCosts[entering] / tableauRow[entering]);
  objective += reducedCosts[entering] * step;
  for (let place = 0; place < rowSize; place++) {
    const variable = rowPattern[place];
    if (!isBasic[variable]) reducedCosts[variable] -= dualStep * tableauRow[variable];
  }
  factors.solve(inverseRow);
  let size = 0;
  for (let row = 0; row < rows.count; row++) {
    if (abs(column[row]) <= TINY) continue;
    const variable = basis[row];
    const ratio = column[row] / pivot;
    columnPattern[size++] = row;
    values[variable] -= step * column[row];
    weights[variable] = max(
      LEAST_WEIGHT,
      weights[variable] + ratio * (ratio * length - 2 * sign * inverseRow[row]),
    );
  }
  factors.replace(leavingRow, entering, column, columnPattern, size);
  factors.work += 4 * rows.count + 6 * size;
  values[leaving] = bound;
  reducedCosts[leaving] = -sign * dualStep;
  moves[leaving] = lower[leaving] === upper[leaving] ? 0 : sign > 0 ? -1 : 1;
  isBasic[leaving] = false;
  values[entering] += step;
  reducedCosts[entering] = 0;
  moves[entering] = 0;
  weights[entering] = max(LEAST_WEIGHT, length / (pivot * pivot));
  isBasic[entering] = true;
}

/** Goes on from the last basis, under the present bounds. It stops once the objective is above `cutoff`, or the work is done. */
export function solve(cutoff: f64, allowedWork: f64, allowedIterations: f64): i32 {
  const lastIteration = iterations + allowedIterations;
  if (isFactored) placeAtBounds(false);
  else if (!refactor()) return FAILED;
  const stopAt = factors.work + allowedWork;
  while (true) {
    if (factors.isStale() && !refactor()) return FAILED;
    if (!Number.isFinite(objective)) return FAILED;
    if (objective > cutoff) return CUT_OFF;
    const row = chooseLeavingRow();
    if (row < 0) return OPTIMAL;
    if (factors.work >= stopAt || iterations >= lastIteration) return PAUSED;
    const leaving = factors.basis[row];
    const value = values[leaving];
    const sign: f64 = value > upper[leaving] ? 1 : -1;
    invertFor(leaving, sign);
    const length = price();
    const entering = chooseEntering(
      sign > 0 ? value - upper[leaving] : lower[leaving] - value,
      toleranceAt(value),
    );
    if (entering === NO_CANDIDATE) return INFEASIBLE;
    addColumnTo(column, entering, 1);
    factors.solve(column);
    // The pivot has been worked out by row and by column. If the two differ, the factors have lost their accuracy.
    const isAccurate = abs(sign * column[row] - tableauRow[entering]) <= 1e-5 * abs(column[row]);
    if (isAccurate) {
      flipBounds();
      exchange(row, entering, sign, length);
    }
    column.fill(0, 0, rows.count);
    iterations++;
    if (!isAccurate && (factors.updateCount === 0 || !refactor())) return FAILED;
  }
}
