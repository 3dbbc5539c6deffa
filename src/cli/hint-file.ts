import { InputError } from '../core/errors.js';
import { readInput } from './input.js';

/** Reads what `--json` printed: the result of `find`, `best` or `merge`, or a solution alone, as on a line of `list`. */
export async function readHintFile(path: string | undefined): Promise<unknown> {
  if (path === undefined) return undefined;
  return readInput(path, {}, (text) => {
    let printed: unknown;
    try {
      printed = JSON.parse(text);
    } catch {
      throw new InputError('a hint must be one solution in JSON, as find --json or best --json prints it');
    }
    const { found, value, stats } = Object(printed);
    if (typeof found !== 'boolean' || typeof stats !== 'object') return printed;
    if (!found) throw new InputError('this result holds no solution');
    return value;
  });
}
