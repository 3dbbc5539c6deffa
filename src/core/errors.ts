/** The caller's input or options are wrong. The message names the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Shows a value in a message, briefly and on one line. */
export function show(value: unknown): string {
  let text: string;
  try {
    text = typeof value === 'string' || typeof value === 'object' ? JSON.stringify(value) : String(value);
  } catch {
    text = Object.prototype.toString.call(value);
  }
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

export function requireInteger(name: string, value: unknown, least: number, most?: number): number {
  const inRange = typeof value === 'number' && value >= least && value <= (most ?? Infinity);
  if (inRange && Number.isInteger(value)) return value;
  const range = most === undefined ? `${least} or more` : `from ${least} to ${most.toLocaleString('en-US')}`;
  throw new InputError(`${name} must be a whole number, ${range}, not ${show(value)}`);
}

/** A misspelled option would otherwise be ignored, and the answer be to another question. */
export function requireKnownKeys(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new InputError(`${owner} takes an object, not ${show(options)}`);
  }
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined && !known.includes(key)) {
      throw new InputError(`${owner} has no option ${show(key)}; it takes ${known.join(', ')}`);
    }
  }
}
