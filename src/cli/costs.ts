import type { Costs } from '../core/costs.js';
import { oneLine } from './printable.js';

/** The lines that follow a solution, each after `comment`. */
export function costLines(
  { costs, broken = [] }: Pick<Costs, 'costs'> & Partial<Costs>,
  comment = '',
): string {
  const lines = [
    `${costs.length > 1 ? 'costs' : 'cost'}: ${costs.join(', ')}`,
    ...broken.map(({ name, price }) => `broken: ${oneLine(name)}, at a price of ${price}`),
  ];
  return lines.map((line) => `${comment}${line}\n`).join('');
}
