export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));

export const shorten = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;
