/** An option of the library, with the value to give it. Each place shows it in its own way: as a flag, or as a control. */
export interface Setting {
  readonly option: string;
  /** Absent where only the user knows the value. */
  readonly value?: unknown;
}

/** A question that the input leaves open, as data. Any one of the settings answers it. */
export interface Doubt {
  /** Starts the advice, as in "to say which". */
  readonly purpose: string;
  readonly settings: readonly Setting[];
}

/** Shows a setting as the user would give it, or returns undefined where the user cannot give it. */
export type Wording = (setting: Setting) => string | undefined;

export const asOption: Wording = ({ option, value }) =>
  value === undefined ? `the option ${option}` : `{ ${option}: ${JSON.stringify(value)} }`;

/** The end of a message, which says how to settle a doubt. */
export function adviceOn(doubt: Doubt | undefined, wording: Wording = asOption): string {
  const ways = doubt?.settings.flatMap((setting) => wording(setting) ?? []) ?? [];
  return ways.length === 0 ? '' : `; ${doubt?.purpose}, use ${ways.join(' or ')}`;
}

/** An error's message gives advice in the library's terms. This gives the same message in other terms. */
export function reword(message: string, doubt: Doubt | undefined, wording: Wording): string {
  return doubt ? message.replace(adviceOn(doubt), () => adviceOn(doubt, wording)) : message;
}
