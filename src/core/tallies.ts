/** For `--stats`: by the name of a method, some figures of what it did. */
export type Tallies = Record<string, Record<string, number>>;

export function addTallies(totals: Tallies, more: Tallies): void {
  for (const [method, figures] of Object.entries(more)) {
    totals[method] ??= {};
    for (const [name, amount] of Object.entries(figures))
      totals[method][name] = (totals[method][name] ?? 0) + amount;
  }
}

/** A line for each method. */
export const describeTallies = (tallies: Tallies = {}): string[] =>
  Object.entries(tallies).map(([method, figures]) => {
    const parts = Object.entries(figures).map(
      ([name, amount]) => `${name} ${amount.toLocaleString('en-US')}`,
    );
    return `${method}: ${parts.join(', ')}`;
  });
