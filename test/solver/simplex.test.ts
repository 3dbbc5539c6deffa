import loadHighs from 'highs';
import { beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Row } from '../../src/solver/linear/row.js';
import { Simplex, unitsFor } from '../../src/solver/linear/simplex.js';
import { effort } from '../support/effort.js';

const range = (length) => [...Array(length).keys()];
let highs;
beforeAll(async () => {
  highs = await loadHighs();
});

/** Rows are laid around a hidden point, so most programs are feasible. `slip` moves some past it. */
function randomProgram(random, { coefficient, slip, margin, width }) {
  const size = 2 + random(40);
  const mins = Float64Array.from(range(size), () => random(3) - 1);
  const maxs = mins.map((min) => min + width());
  const hidden = mins.map((min, column) => min + random(maxs[column] - min + 1));
  const rows = range(1 + random(50)).map(() => {
    const columns = [...new Set(range(2 + random(6)).map(() => random(size)))];
    const row = new Row(columns, columns.map(coefficient), -Infinity, Infinity);
    const sum = row.sumAt(hidden) - slip();
    const sides = random(4);
    if (sides !== 0) row.most = sum + margin();
    if (sides < 2) row.least = sum - margin();
    return row;
  });
  return { box: { mins, maxs }, rows, costs: mins.map(() => (random(4) ? coefficient() : 0)) };
}

function solveByHighs({ box, rows, costs }) {
  const sum = (columns, coefficients) =>
    columns
      .map((column, term) => `${coefficients[term] < 0 ? '' : '+'}${coefficients[term]} x${column}`)
      .join(' ');
  const sides = rows.flatMap(({ columns, coefficients, least, most }) => [
    ...(least > -Infinity ? [`${sum(columns, coefficients)} >= ${least}`] : []),
    ...(most < Infinity ? [`${sum(columns, coefficients)} <= ${most}`] : []),
  ]);
  const bounds = range(costs.length).map(
    (column) => `${box.mins[column]} <= x${column} <= ${box.maxs[column]}`,
  );
  const text = [
    'Minimize',
    sum(range(costs.length), costs),
    'Subject To',
    ...sides,
    'Bounds',
    ...bounds,
    'End',
  ];
  return highs.solve(text.join('\n'));
}

const KINDS = {
  plain: (random) => ({
    coefficient: () => random(19) - 9 || 1,
    slip: () => 0,
    margin: () => random(9),
    width: () => 1 + random(9),
  }),
  degenerate: (random) => ({
    coefficient: () => 2 * random(2) - 1,
    slip: () => 0,
    margin: () => 0,
    width: () => 1,
  }),
  'often infeasible': (random) => ({
    ...KINDS.plain(random),
    slip: () => (random(6) ? 0 : random(25)),
    margin: () => random(2),
  }),
  'badly scaled': (random) => ({
    coefficient: () => (random(19) - 9 || 1) * 10 ** random(5),
    slip: () => 0,
    margin: () => 10 ** random(5),
    width: () => 10 ** random(5),
  }),
};

test.each(Object.keys(KINDS))(
  'agrees with HiGHS on %s programs, as rows and bounds change, and across pauses',
  (kind) => {
    const statuses = new Set();
    for (let seed = 0; seed < effort(400); seed++) {
      const random = seededRandom(seed);
      const { box: root, rows, costs } = randomProgram(random, KINDS[kind](random));
      const simplex = new Simplex(unitsFor(rows, costs.length), root, rows.length);
      simplex.setCosts(costs);
      for (let round = 0; round < 4; round++) {
        for (const row of rows) if (row.scale === 0 && (round > 1 || random(2))) simplex.add(row);
        const box = { mins: root.mins.slice(), maxs: root.maxs.slice() };
        for (const column of range(round).map(() => random(costs.length)))
          box.maxs[column] = box.mins[column];
        simplex.setBounds(box);
        let status;
        do status = simplex.solve(Infinity, Infinity, 1 + random(5));
        while (status === 'paused');
        const expected = solveByHighs({ box, rows: simplex.rows, costs });
        statuses.add(status);
        expect(status, `seed ${seed}`).toBe(expected.Status.toLowerCase());
        if (status === 'optimal') {
          const reach = costs.reduce(
            (sum, cost, column) => sum + Math.abs(cost) * (root.maxs[column] + 1),
            1,
          );
          simplex.readPoint();
          expect(Math.abs(simplex.objective - expected.ObjectiveValue) / reach, `seed ${seed}`).toBeLessThan(
            1e-5,
          );
          expect(Math.max(0, ...simplex.rows.map((row) => row.distanceTo(simplex.point)))).toBeLessThan(1e-4);
        }
        simplex.dropIdleRows(random(2));
      }
    }
    expect([...statuses].sort()).toEqual(['infeasible', 'optimal']);
  },
);
