export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));

export const shorten = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

/** Names such as paths differ most at their ends, so this cuts the middle. */
export function shortenName(name: string, most: number): string {
  const head = Math.floor(most / 4);
  return name.length > most ? `${name.slice(0, head)}…${name.slice(head + 1 - most)}` : name;
}
