// The same models as in minizinc/, with the same branching.
import { best, count, fromModule, Model } from 'tremaux';
import { pathTo } from '../harness.js';

export function queens() {
  const model = new Model((m) => {
    const columns = m.array(12, () => m.int(1, 12));
    for (const slope of [0, 1, -1]) m.allDifferent(columns.map((column, row) => column.plus(slope * row)));
    return columns;
  });
  return count(model).value;
}

export function magic() {
  const model = new Model((m) => {
    const rows = m.grid(4, 4, () => m.int(1, 16));
    const columns = rows.map((_, x) => rows.map((row) => row[x]));
    const diagonals = [rows.map((row, y) => row[y]), rows.map((row, y) => row[3 - y])];
    m.allDifferent(rows.flat());
    m.require([...rows, ...columns, ...diagonals].map((line) => m.sum(line).eq(34)));
    return rows;
  });
  return count(model).value;
}

export function golomb() {
  const model = new Model((m) => {
    const marks = m.array(10, () => m.int(0, 100));
    const gaps = marks.flatMap((mark, j) => marks.slice(0, j).map((earlier) => mark.minus(earlier)));
    m.require([marks[0].eq(0), ...marks.slice(1).map((mark, i) => marks[i].lt(mark))]);
    // Gecode's all_different_int reasons on bounds.
    m.allDifferent(gaps, { bounds: true });
    m.require([...gaps.map((gap) => gap.ge(1)), gaps[0].lt(gaps.at(-1))]);
    m.branch(marks, { pick: 'input-order' });
    m.minimize(marks[9]);
    return marks;
  });
  const { cost, complete } = best(model);
  return complete && cost;
}

const rota = () => fromModule(pathTo('../examples/rota.ts'));

export const firstRota = async () => best(await rota(), { limit: 1 }).found;
export const bestRota = async () => best(await rota(), { timeout: 60_000 }).cost;
