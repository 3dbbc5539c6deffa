// The annotations of the solve item. Those that are not known here are ignored, as the specification allows.
import type { Hint } from '../../core/question.js';
import type { Phase } from '../../solver/program/program.js';
import { Call, type Value, Variable } from './syntax.js';

const PICKS = new Map<string, Phase['pick']>([
  ['input_order', 'input-order'],
  ['anti_first_fail', 'largest-domain'],
  ['smallest', 'smallest-value'],
  ['largest', 'largest-value'],
  ['max_regret', 'largest-regret'],
]);

const VALUE_ORDERS = new Map<string, Phase['values']>([
  ['indomain_max', 'descending'],
  ['outdomain_min', 'descending'],
  ['indomain_split', 'split'],
  ['indomain_interval', 'split'],
  ['indomain_reverse_split', 'reverse-split'],
  ['indomain_middle', 'middle'],
  ['indomain_median', 'median'],
]);

const listOf = (value: Value | undefined): readonly Value[] => (Array.isArray(value) ? value : []);
const wordOf = (value: Value | undefined): string =>
  value instanceof Call ? value.name : value instanceof Variable ? value.name : '';

export function readSearch(annotations: readonly Value[]): { phases: Phase[]; warmStart: Hint } {
  const phases: Phase[] = [];
  const warmStart = new Map<number, number>();
  const branched = new Set<number>();
  function read(annotation: Value): void {
    if (!(annotation instanceof Call)) return;
    const { name, args } = annotation;
    const items = listOf(args[0]);
    if (name === 'seq_search' || name === 'warm_start_array') for (const item of items) read(item);
    else if (name === 'int_search' || name === 'bool_search') {
      const variables = items.flatMap((item) => (item instanceof Variable ? item.root().number : []));
      phases.push({
        variables: variables.filter((variable) => !branched.has(variable) && branched.add(variable)),
        pick: PICKS.get(wordOf(args[1])) ?? 'smallest-domain',
        values: VALUE_ORDERS.get(wordOf(args[2])) ?? 'ascending',
      });
    } else if (name.startsWith('warm_start')) {
      for (const [place, value] of listOf(args[1]).entries()) {
        const item = items[place];
        if (item instanceof Variable && typeof value === 'number' && !warmStart.has(item.root().number))
          warmStart.set(item.root().number, value);
      }
    }
  }
  for (const annotation of annotations) read(annotation);
  return { phases, warmStart: [...warmStart] };
}
