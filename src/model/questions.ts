// Draws, marginals, histograms and possible values of a program. All but the last count first, and then go through the
// solutions only if the count had to.
import type { Drawing, Draws, Effort, Histogram, Marginals, Possible } from '../core/effort.js';
import { InputError } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import { lazily, type Steps } from '../core/steps.js';
import type { Counted } from '../jobs/diagram/diagram.js';
import { drawFrom, visitMarginals } from '../jobs/diagram/queries.js';
import {
  addCount,
  countFirst,
  histogramByWalk,
  histogramOf,
  MOST_ENUMERATED,
  MOST_VALUES,
  visitAll,
} from '../jobs/distributions.js';
import { drawRanked } from '../jobs/draw.js';
import { type CountingForm, countingFormOf } from '../solver/counting/counting-form.js';
import { MOST_POSSIBLE_VALUES, PossibleValues } from '../solver/portfolio/possible-values.js';
import { solutionFrom } from '../solver/program/evaluate.js';
import type { VariableDecoder } from '../solver/program/formulas.js';
import { definedBy, type Objective, type Program, type Sum } from '../solver/program/program.js';
import { countByParts, type Narrowed, numberedTree } from './enumeration.js';

/** An output that adds up more variables than this would tie them all together, so it gets a count of its own. */
const MOST_TIED_TERMS = 8;

interface Weighed {
  readonly total: bigint;
  /** Present if the counter ended before the walk. */
  readonly whole?: { readonly counted: Counted; readonly form: CountingForm };
}

/** With `tallied` it counts by that sum, and otherwise it keeps a diagram. */
function* weigh(
  model: Narrowed,
  effort: Effort,
  wanted: readonly number[],
  tallied?: Sum,
): Steps<Weighed | 'memory'> {
  const { question } = effort;
  const shown = wanted.concat(model.given.map(([variable]) => variable));
  let whole: Weighed['whole'];
  const job = countByParts(model, question, {
    form: lazily(() => countingFormOf(model.program(), shown, tallied)).inSteps,
    gateMegabytes: tallied ? 0 : question.memoMegabytes / 2,
    onWhole(counted, form) {
      whole = { counted, form };
    },
  });
  const { total, isDense } = yield* countFirst(job, effort);
  if (whole && (tallied || whole.counted.diagram.gates)) return { total, whole };
  return isDense || total <= MOST_ENUMERATED ? { total } : 'memory';
}

/** A variable as a sum of others that are not sums themselves. */
function sumFor({ definitions }: Program, wanted: number): Sum {
  const terms = new Map([[wanted, 1]]);
  let constant = 0;
  for (const definition of definitions.toReversed()) {
    const factor = terms.get(definedBy(definition) as number);
    if (definition.kind !== 'equal' || !factor || definition.coefficients.at(-1) !== -1) continue;
    for (const [term, variable] of definition.variables.entries())
      terms.set(variable, (terms.get(variable) ?? 0) + factor * definition.coefficients[term]);
    constant += factor * definition.constant;
  }
  const variables = [...terms.keys()].filter((variable) => terms.get(variable) !== 0);
  return { variables, coefficients: variables.map((variable) => terms.get(variable) as number), constant };
}

export function* drawsOf<Solution>(
  model: Narrowed,
  tree: Tree<Solution>,
  decoder: VariableDecoder<Solution>,
  drawing: Drawing,
): Steps<Draws<Solution>> {
  const weighed = yield* weigh(model, drawing, []);
  if (weighed === 'memory') return weighed;
  const { total, whole } = weighed;
  if (!whole) return yield* drawRanked(tree, total, drawing, drawing.draws);
  const program = model.program();
  const solutions: Solution[] = [];
  for (; total > 0n && solutions.length < drawing.draws; yield) {
    const drawn = drawFrom(whole.counted, drawing.random);
    const read = (variable: number): number => drawn.get(variable) as number;
    const values = program.isDistinct
      ? undefined
      : (solutionFrom(program, program.decisions.map(read)) as Float64Array);
    solutions.push(
      decoder.solution(
        program.outputs.map(
          (variable) => (program.isDistinct ? read(variable) : (values as Float64Array)[variable]) + 0,
        ),
      ),
    );
  }
  return solutions;
}

/** With no output's place, it is of the objective. */
export function* histogramFor(model: Narrowed, effort: Effort, place?: number): Steps<Histogram | 'memory'> {
  const program = model.program();
  const { variable, scale = 1 } =
    place === undefined ? (program.objective as Objective) : { variable: program.outputs[place] };
  const weighed = yield* weigh(model, effort, [], sumFor(program, variable));
  if (weighed === 'memory') return weighed;
  const { whole } = weighed;
  if (whole) return histogramOf(whole.counted, (exponent) => whole.form.carried.talliedAt(exponent) / scale);
  return yield* histogramByWalk(
    numberedTree(model),
    effort,
    place === undefined ? undefined : (space) => space.solution()[place],
  );
}

/** In the shape of a solution, with what `wrap` makes of each output's values in their order. */
function shaped<Item>(
  decoder: VariableDecoder<unknown>,
  itemsAt: (place: number) => ReadonlyMap<number, Item>,
  wrap: (entries: [unknown, Item][]) => unknown,
): unknown {
  return decoder.spread((place, decode, order) => {
    const items = itemsAt(place);
    const values = order?.filter((value) => items.has(value)) ?? [...items.keys()].sort((a, b) => a - b);
    return wrap(values.map((value) => [decode(value), items.get(value) as Item]));
  });
}

export function* marginalsOf(
  model: Narrowed,
  decoder: VariableDecoder<unknown>,
  effort: Effort,
): Steps<Marginals | 'memory'> {
  const program = model.program();
  const { outputs } = program;
  // A shape that cannot be filled is refused before the work.
  decoder.spread(() => undefined);
  const sums = new Set(program.definitions.filter(({ kind }) => kind === 'equal').map(definedBy));
  const isWide = (variable: number): boolean =>
    !program.isDistinct && sums.has(variable) && sumFor(program, variable).variables.length > MOST_TIED_TERMS;
  const wide = new Set(outputs.filter(isWide));
  const counts = new Map<number, Histogram>(outputs.map((variable) => [variable, new Map()]));
  const weighed = yield* weigh(
    model,
    effort,
    outputs.filter((variable) => !wide.has(variable)),
  );
  if (weighed === 'memory') return weighed;
  let valuesLeft = MOST_VALUES;
  function add(variable: number, min: number, max: number, solutions: bigint): void {
    const own = counts.get(variable);
    if (!own || solutions === 0n) return;
    valuesLeft -= max - min < valuesLeft ? -own.size : Infinity;
    for (let value = min; value <= max && valuesLeft >= 0; value++) addCount(own, value + 0, solutions);
    valuesLeft -= own.size;
  }
  if (weighed.whole) yield* visitMarginals(weighed.whole.counted, add);
  else {
    const places = new Map(outputs.map((variable, place) => [variable, place]));
    yield* visitAll(numberedTree(model), effort, (space) => {
      const values = space.solution();
      for (const [variable, place] of places) add(variable, values[place], values[place], 1n);
    });
  }
  if (valuesLeft < 0) return 'memory';
  for (const variable of weighed.whole ? wide : []) {
    const histogram = yield* histogramFor(model, effort, outputs.indexOf(variable));
    if (histogram === 'memory') return histogram;
    counts.set(variable, histogram);
  }
  const value = shaped(
    decoder,
    (place) => counts.get(outputs[place]) as Histogram,
    (entries) => new Map(entries),
  );
  return { total: weighed.total, value };
}

export function* possibleIn(
  { compiled, given }: Narrowed,
  program: Program,
  decoder: VariableDecoder<unknown>,
  effort: Effort,
): Steps<Possible> {
  decoder.spread(() => undefined);
  const spare = effort.question.maxNodes === Infinity ? compiled.possibleValues : undefined;
  compiled.possibleValues = undefined;
  const search = spare ?? (yield* PossibleValues.of(program));
  const result = yield* search.find(given, effort);
  compiled.possibleValues = search;
  if (typeof result === 'number')
    throw new InputError(
      `${decoder.name(result)} can have over ${MOST_POSSIBLE_VALUES.toLocaleString('en-US')} values, which is too many to list: leave it out of what the model returns`,
    );
  const value = shaped(
    decoder,
    (place) => new Map((result.values.get(program.outputs[place]) as Set<number>).entries()),
    (entries) => entries.map(([each]) => each),
  );
  return { found: result.found, value };
}
