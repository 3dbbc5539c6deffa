// One round of general cuts, at the root.
import type { Steps } from '../../core/steps.js';
import { commonDivisor } from '../../support/common-divisor.js';
import type { Learner } from '../learning/learner.js';
import { coverCut } from './covers.js';
import { implicationCuts } from './implications.js';
import { MOST_EXACT, scaleFor } from './proof.js';
import type { Relaxation } from './relaxation.js';
import { DIVISOR_STEPS, divisorsFor, Rounder } from './rounding.js';
import type { Row } from './row.js';

const MOST_AGGREGATED_ROWS = 5;
const LEAST_DISTANCE = 1e-3;
/** Of two cuts whose angle has a greater cosine, only the deeper is taken. */
const MOST_PARALLEL = 0.9;

type Cuts = Generator<Row | undefined>;

function* gomoryCuts({ simplex, store }: Relaxation, rounder: Rounder): Cuts {
  const { point, rows } = simplex;
  const awayFromHalf = (column: number): number => Math.abs(point[column] - Math.floor(point[column]) - 0.5);
  const columns = [...point.keys()].filter(
    (column) => awayFromHalf(column) < 0.48 && simplex.isBasic(column),
  );
  for (const column of columns
    .sort((a, b) => awayFromHalf(a) - awayFromHalf(b))
    .slice(0, store.parameters.mostCutsPerRound)) {
    const weights = simplex
      .weightsFor(column)
      .map((weight, place) => (Math.abs(weight) * rows[place].magnitude < 1e-7 ? 0 : weight));
    const scale = scaleFor(rows, weights, 1);
    rounder.work += 4 * rows.length;
    if (scale < DIVISOR_STEPS) continue;
    const factors = weights.map((weight) => Math.round(weight * scale));
    yield rounder.cutFrom(rounder.baseOf(rows, factors), [scale, scale / 2]);
  }
}

/** Rounds each binding row, and then its sums with the rows that cancel a wide column, as a flow's bound on its arc does. */
function* aggregatedCuts({ simplex, root }: Relaxation, binding: readonly Row[], rounder: Rounder): Cuts {
  const rowsOf = new Map<number, Row[]>();
  const isInside = (column: number): boolean =>
    root.maxs[column] - root.mins[column] > 1 &&
    Math.min(simplex.point[column] - root.mins[column], root.maxs[column] - simplex.point[column]) > 0.01;
  for (const row of binding.toSorted((a, b) => a.columns.length - b.columns.length))
    for (const column of row.columns.filter(isInside))
      if (!rowsOf.get(column)?.push(row)) rowsOf.set(column, [row]);
  for (const first of binding) {
    const rows = [first];
    for (let factors = [1]; ; ) {
      const bases = [1, -1].map((sign) =>
        rounder.baseOf(
          rows,
          factors.map((factor) => sign * factor),
        ),
      );
      for (const base of bases) yield rounder.cutFrom(base, divisorsFor(base));
      const { distances, coefficients } = bases[0];
      const rowFor = (of: number | Row): Row | undefined =>
        rowsOf.get(of as number)?.find((row) => !rows.includes(row));
      const [term] = [...distances.keys()]
        .filter((each) => rowFor(distances[each].of))
        .sort(
          (a, b) =>
            (rowFor(distances[a].of) as Row).columns.length -
              (rowFor(distances[b].of) as Row).columns.length || distances[b].value - distances[a].value,
        );
      if (term === undefined || rows.length === MOST_AGGREGATED_ROWS) break;
      const { of, sign } = distances[term];
      const next = rowFor(of) as Row;
      const [own, other] = [sign * coefficients[term], next.coefficients[next.columns.indexOf(of as number)]];
      const common = commonDivisor(own, other) * Math.sign(other);
      factors = [...factors.map((factor) => (factor * other) / common), -own / common];
      rows.push(next);
      if (rows.reduce((sum, row, place) => sum + Math.abs(factors[place]) * row.magnitude, 0) > MOST_EXACT)
        break;
    }
  }
}

function* coverCuts({ simplex, root }: Relaxation, rows: readonly Row[], rounder: Rounder): Cuts {
  for (const row of rows) {
    rounder.work += 40 * row.columns.length;
    for (const sign of [1, -1])
      if (Number.isFinite(sign > 0 ? row.most : row.least)) yield coverCut(row, sign, root, simplex.point);
  }
}

/** The deepest cuts, the sparser ones being preferred, without those that are nearly parallel to one of them. */
function selected(cuts: readonly Row[], point: Float64Array, most: number): Row[] {
  const chosen: { cut: Row; length: number }[] = [];
  const dense = new Float64Array(point.length);
  const ranked = cuts
    .map((cut) => ({ cut, distance: cut.distanceTo(point) }))
    .filter(({ distance }) => distance > LEAST_DISTANCE)
    .map(({ cut, distance }) => ({ cut, worth: distance / Math.log2(4 + cut.columns.length) }))
    .sort((a, b) => b.worth - a.worth);
  for (const { cut } of ranked.slice(0, 4 * most)) {
    if (chosen.length === most) break;
    for (const [term, column] of cut.columns.entries()) dense[column] = cut.coefficients[term];
    const length = Math.sqrt(cut.sumAt(dense));
    if (chosen.every((other) => other.cut.sumAt(dense) < MOST_PARALLEL * length * other.length))
      chosen.push({ cut, length });
    for (const column of cut.columns) dense[column] = 0;
  }
  return chosen.map(({ cut }) => cut);
}

/** The relaxation must have just been solved, at a settled root. Each kind of cut gets at most so much work. */
export function* separate(learner: Learner, relaxation: Relaxation, work: number): Steps<Row[]> {
  const { simplex, root, store, form } = relaxation;
  const { trail, parameters } = store;
  const rounder = new Rounder(root, simplex.point);
  const stated = new Set(form.rows);
  const own = simplex.rows.filter((row) => stated.has(row));
  const isFractional = (column: number): boolean =>
    Math.abs(simplex.point[column] - Math.round(simplex.point[column])) > 0.01;
  const binding = simplex.rows.filter(
    (row, place) => stated.has(row) && (simplex.binds(place) || row.least === row.most),
  );
  const mostTerms = parameters.leastCutLength + form.variables.length * parameters.cutDensity;
  const cuts: Row[] = [];
  trail.work += form.rows.length;
  for (const [isOn, kind] of [
    [parameters.gomoryCuts, gomoryCuts(relaxation, rounder)],
    [parameters.roundingCuts, aggregatedCuts(relaxation, binding, rounder)],
    [
      parameters.coverCuts,
      coverCuts(
        relaxation,
        own.filter(({ columns }) => columns.some(isFractional)),
        rounder,
      ),
    ],
  ] as const) {
    const stopAt = trail.work + work;
    for (const cut of isOn ? kind : []) {
      if (cut && cut.columns.length <= mostTerms) cuts.push(cut);
      trail.work += 20 + (rounder.work >> 2);
      rounder.work = 0;
      if (trail.work >= store.pauseAt) yield* store.pause();
      if (trail.work >= stopAt) break;
    }
  }
  const implied = parameters.implicationCuts ? yield* implicationCuts(learner, relaxation, work) : [];
  const chosen = selected(cuts.concat(implied), simplex.point, parameters.mostCutsPerRound);
  trail.work += (chosen.length * chosen.reduce((sum, { columns }) => sum + columns.length, 0)) >> 3;
  return chosen;
}
