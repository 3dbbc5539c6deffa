import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The browser in CHROMIUM, or else `chromium` on the PATH. Undefined if there is none. */
export const CHROMIUM =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);

export async function launchChromium(args = []) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: CHROMIUM, args });
}
