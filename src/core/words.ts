// Lists and amounts as people write them.

/** As in "a, b and c". A long list is cut short. */
export function inWords(items: readonly unknown[], most = 12): string {
  if (items.length > most) return `${items.slice(0, most).join(', ')} and ${items.length - most} more`;
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

export function formatDuration(ms: number): string {
  const units: [string, number][] = [
    ['years', 365.25 * 864e5],
    ['days', 864e5],
    ['h', 36e5],
    ['min', 6e4],
    ['s', 1e3],
  ];
  const [unit, size] = units.find(([, size]) => ms >= 2 * size) ?? ['ms', 1];
  return `${formatAmount(ms / size)} ${unit}`;
}

/** To three significant digits. */
export function formatAmount(amount: number): string {
  const rounded = Number(amount.toPrecision(3));
  return rounded >= 1e15 ? rounded.toExponential(2) : rounded.toLocaleString('en-US');
}
