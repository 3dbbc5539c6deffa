// A terminal acts on control characters, so those in users' text are written as escapes, such as \u001b.
// The same escape is valid inside a JSON string, where it stands for the character again.

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** For a name, which must not break its line or its columns. */
export const oneLine = (text: string): string => text.replace(/\p{Cc}/gu, escaped);

/** For whole lines. Only tabs and line ends stay, and with `keepsColors` the escapes that set a color. */
export function printable(text: string, keepsColors = false): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what it looks for
  return text.replace(/\x1b\[[\d;]*m|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g, (found) =>
    keepsColors && found.length > 1 ? found : oneLine(found),
  );
}
