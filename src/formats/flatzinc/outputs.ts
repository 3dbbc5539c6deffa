// A flat model's solutions: as objects, as the text that MiniZinc reads, and back from objects as hints.
import type { Hint, OnMisfit } from '../../core/question.js';
import type { Leaf, VariableDecoder } from '../../solver/program/formulas.js';
import { type FlatModel, type IntSet, type Output, Variable } from './syntax.js';

/** An array with several index sets is a list of lists. */
export type FlatZincValue = number | boolean | FlatZincValue[];

/** The value of each output variable, by its name. */
export type FlatZincSolution = Record<string, FlatZincValue>;

function nested(items: FlatZincValue[], dimensions: readonly IntSet[]): FlatZincValue {
  if (dimensions.length === 0) return items[0];
  let level = items;
  for (const { min, max } of items.length > 0 ? dimensions.slice(1).reverse() : []) {
    const [below, width] = [level, max - min + 1];
    level = Array.from({ length: below.length / width }, (_, row) =>
      below.slice(row * width, (row + 1) * width),
    );
  }
  return level;
}

const flattened = (value: unknown, { dimensions }: Output): unknown[] => [value].flat(dimensions.length);

function placeName({ name, dimensions }: Output, place: number): string {
  let rest = place;
  const indices = dimensions.toReversed().map(({ min, max }) => {
    const index = min + (rest % (max - min + 1));
    rest = Math.floor(rest / (max - min + 1));
    return index;
  });
  return indices.length > 0 ? `${name}[${indices.reverse()}]` : name;
}

export function decoderFor({ outputs, variables }: FlatModel): VariableDecoder<FlatZincSolution> {
  let names: Map<number, string> | undefined;
  function nameAll(): Map<number, string> {
    const all = new Map(variables.toReversed().map((variable) => [variable.root().number, variable.name]));
    for (const output of outputs)
      for (const [place, term] of output.terms.entries())
        if (term instanceof Variable) all.set(term.root().number, placeName(output, place));
    return all;
  }
  function spread(leaf: Leaf): FlatZincSolution {
    let next = 0;
    const entries = outputs.map(({ name, isBoolean, terms, dimensions }) => {
      const items = terms.map(() => leaf(next++, isBoolean ? Boolean : Number) as FlatZincValue);
      return [name, nested(items, dimensions)];
    });
    return Object.fromEntries(entries);
  }
  return {
    solution: (values) => spread((place, decode) => decode(values[place])),
    spread,
    name(variable) {
      names ??= nameAll();
      return names.get(variable) ?? `#${variable}`;
    },
    value: (_, value) => String(value),
  };
}

export function renderSolution(outputs: readonly Output[], solution: FlatZincSolution): string {
  const lines = outputs.map((output) => {
    const { name, dimensions } = output;
    const items = flattened(solution[name], output).join(', ');
    const ranges = dimensions.map(({ min, max }) => `${min}..${max}, `).join('');
    return `${name} = ${dimensions.length > 0 ? `array${dimensions.length}d(${ranges}[${items}])` : items};\n`;
  });
  return lines.join('');
}

export function readHint(outputs: readonly Output[], given: unknown, onMisfit: OnMisfit): Hint {
  for (const [name, value] of Object.entries(given ?? {}))
    if (value !== undefined && !outputs.some((output) => output.name === name))
      onMisfit(name, value, 'the value of any output');
  return outputs.flatMap((output) =>
    flattened((given as FlatZincSolution | null)?.[output.name], output).flatMap((value, place): Hint => {
      const term = output.terms[place];
      if (value === undefined || value === null) return [];
      if (!(term instanceof Variable)) {
        if (Number(value) !== Number(term))
          onMisfit(placeName(output, place), value, `${term}, which it always is`);
        return [];
      }
      if (typeof value === 'boolean' || Number.isSafeInteger(value))
        return [[term.root().number, Number(value)]];
      onMisfit(placeName(output, place), value, output.isBoolean ? 'true or false' : 'a whole number');
      return [];
    }),
  );
}
