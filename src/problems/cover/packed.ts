// A cover with numbers for its names and data, as it crosses to other threads.
import type { Goal } from '../../core/protocol.js';
import type { CoverDefinition, DetailedOption, MultipleItem } from './definition.js';
import type { Matrix } from './matrix.js';
import type { Cover } from './read.js';

/** The factory takes one in place of a definition. Its typed arrays are copied many times faster than objects. */
export interface PackedCover {
  readonly packed: Matrix;
  readonly costs: Float64Array | undefined;
  readonly goal: Goal | undefined;
}

export const isPackedCover = (given: unknown): given is PackedCover =>
  ArrayBuffer.isView((given as PackedCover)?.packed?.itemAt);

export function unpackCover({ packed: matrix, costs }: PackedCover): Cover {
  return { matrix, costs, names: [], colorNames: [], data: [...Array(matrix.options).keys()], notes: [] };
}

/** The same cover as a definition, which is what the sampled fingerprint hashes. */
export function numbered({ matrix, costs }: Cover, goal: Goal | undefined): CoverDefinition {
  const { primaries, items, starts, itemAt, colorAt, times } = matrix;
  const numbers = [...Array(items).keys()];
  const primary = numbers
    .slice(0, primaries)
    .map((name): number | MultipleItem =>
      times ? { name, times: [times.least[name], times.most[name]] } : name,
    );
  function* options(): Generator<DetailedOption> {
    for (let option = 0; option < matrix.options; option++) {
      const named = [...itemAt.subarray(starts[option], starts[option + 1])];
      const colors: Record<number, number> = {};
      for (let entry = starts[option]; entry < starts[option + 1]; entry++)
        if (colorAt[entry] !== 0) colors[itemAt[entry]] = colorAt[entry];
      yield {
        items: named,
        data: option,
        ...(matrix.colors > 0 && { colors }),
        ...(costs && { cost: costs[option] }),
      };
    }
  }
  return { primary, secondary: numbers.slice(primaries), options: options(), goal };
}
