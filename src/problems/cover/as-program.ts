import { originsOf } from '../../solver/program/definitions.js';
import type { Constraint, Program } from '../../solver/program/program.js';
import type { Matrix } from './matrix.js';

/** Variable o is 1 if option o is chosen. */
export function programOf({
  primaries,
  items,
  colors,
  options,
  starts,
  itemAt,
  colorAt,
  times,
}: Matrix): Program {
  const decisions = Array.from({ length: options }, (_, option) => option);
  const [byItem, byColor] = [items, colors].map((length) => Array.from({ length }, (): number[] => []));
  for (const option of decisions)
    for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
      const color = colorAt[entry] - 1;
      if (color < 0) byItem[itemAt[entry]].push(option);
      // The options of one color count as one, by a variable that says whether any of them is chosen.
      else if (byColor[color].push(option) === 1) byItem[itemAt[entry]].push(options + color);
    }
  const definitions = byColor.flatMap((variables, color): Constraint[] =>
    variables.length > 0 ? [{ kind: 'maximum', variables, result: options + color }] : [],
  );
  const rules = byItem.flatMap((variables, item) => {
    const [least, most] = item < primaries ? [times?.least[item] ?? 1, times?.most[item] ?? 1] : [0, 1];
    const atMost = (sign: number, bound: number): Constraint => ({
      kind: 'atMost',
      variables,
      coefficients: variables.map(() => sign),
      constant: -sign * bound,
    });
    return [...(least > 0 ? [atMost(-1, least)] : []), ...(most < variables.length ? [atMost(1, most)] : [])];
  });
  const [mins, maxs] = [0, 1].map((bound) => new Array<number>(options + colors).fill(bound));
  const origins = originsOf(definitions, decisions, mins.length);
  return {
    mins,
    maxs,
    decisions,
    origins,
    definitions,
    rules,
    phases: [],
    objective: undefined,
    outputs: decisions,
  };
}
