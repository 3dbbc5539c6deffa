export const shorten = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

/** Names such as paths differ most at their ends, so this cuts the middle. */
export function shortenName(name: string, most: number): string {
  const head = Math.floor(most / 4);
  return name.length > most ? `${name.slice(0, head)}…${name.slice(head + 1 - most)}` : name;
}

/** Shortens names so that different ones stay different. Those that would come out alike lose their shared start. */
export function shortenApart(names: readonly string[], most: number): string[] {
  const briefs = names.map((name) => shortenName(name, most));
  for (const brief of new Set(briefs)) {
    const places = [...briefs.keys()].filter((place) => briefs[place] === brief);
    const alike = places.map((place) => names[place]);
    if (alike.every((name) => name === alike[0])) continue;
    let shared = 0;
    while (alike.every((name) => name[shared] === alike[0][shared])) shared++;
    // A little of the word in which they differ is kept.
    const word = /[\p{L}\d]{0,2}$/u.exec(alike[0].slice(0, shared))?.[0].length ?? 0;
    const rests = shortenApart(
      alike.map((name) => name.slice(shared - word)),
      most,
    );
    for (const [rank, place] of places.entries()) briefs[place] = `…${rests[rank].replace(/^…/, '')}`;
  }
  return briefs;
}

export const digits: (amount: number | bigint) => string = new Intl.NumberFormat('en-US').format;

export const counted = (amount: number | bigint, noun: string): string =>
  `${digits(amount)} ${noun}${Number(amount) === 1 ? '' : 's'}`;
