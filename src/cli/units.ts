import { InvalidArgumentError } from 'commander';

const MS_PER_UNIT: Readonly<Record<string, number>> = { ms: 1, s: 1e3, m: 6e4, min: 6e4, h: 36e5, d: 864e5 };

/** A bare number is refused, since some would mean seconds by it and some milliseconds. */
export function parseDuration(text: string): number {
  const [, amount, unit] = /^(\d*\.?\d+) ?(ms|s|min|m|h|d)$/.exec(text.toLowerCase()) ?? [];
  if (!unit)
    throw new InvalidArgumentError('Expected a time with its unit, such as 500ms, 30s, 5m, 2h or 1d.');
  return Number(amount) * MS_PER_UNIT[unit];
}

/** Takes 1000000, 1_000_000 and 1e6 alike. */
export function parseBigWhole(text: string): bigint {
  const [, digits, exponent = '0'] = /^(\d[\d_]*)(?:e(\d{1,3}))?$/i.exec(text) ?? [];
  if (!digits) throw new InvalidArgumentError('Expected a whole number, 0 or more.');
  return BigInt(digits.replaceAll('_', '')) * 10n ** BigInt(exponent);
}

export function parseWhole(text: string): number {
  return Number(parseBigWhole(text));
}

export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}
