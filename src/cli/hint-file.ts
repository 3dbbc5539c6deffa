import { InputError } from '../core/errors.js';
import { readInput } from './input.js';

/** Reads what `--json` printed: the result of `find`, `best` or `merge`, or a solution alone, as on a line of `list`. */
export async function readHintFile(path: string | undefined): Promise<unknown> {
  if (path === undefined) return undefined;
  return readInput(path, {}, async (text) => {
    const { parseJson } = await import('../formats/json.js');
    const printed = await parseJson(text);
    const { found, value, stats } = Object(printed);
    if (typeof found !== 'boolean' || typeof stats !== 'object') return printed;
    if (!found) throw new InputError('this result holds no solution');
    return value;
  });
}
