import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** Each is undefined if there is none. */
export const CHROMIUM = process.env.CHROMIUM ?? onPath('chromium');
export const FIREFOX = process.env.FIREFOX ?? onPath('firefox-esr');

export async function launchChromium(args = []) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/** Puppeteer speaks WebDriver BiDi to any Firefox, where Playwright needs a patched build. */
export async function launchFirefox() {
  const { launch } = await import('puppeteer-core');
  return launch({ browser: 'firefox', executablePath: FIREFOX });
}
