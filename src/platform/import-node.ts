import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { importUnbundled, MARK_EXTERNAL } from './unbundled.js';

const texts = new Map<string, string>();

/** A file path or URL as an absolute URL. Undefined if there is no such file. */
export function locate(location: string | URL): string | undefined {
  const url = String(location).startsWith('file:') ? new URL(location) : pathToFileURL(String(location));
  return existsSync(url) ? url.href : undefined;
}

/** As it was when first asked for, since an import is cached too. Line endings are made alike. */
export function textOf(url: string): string {
  if (!texts.has(url)) texts.set(url, readFileSync(new URL(url), 'utf8').replaceAll('\r\n', '\n'));
  return texts.get(url) as string;
}

/** Imports JavaScript or TypeScript. Its `tremaux` is this very copy, even where none is installed beside it. */
export async function importModule(url: string): Promise<Record<string, unknown>> {
  const own = (path: string): string => join(fileURLToPath(import.meta.url), '../..', `${path}.js`);
  if (!existsSync(own('formats/index')))
    throw new Error(`modules cannot be loaded from inside a bundle: ${MARK_EXTERNAL}`);
  const { createJiti } = await importUnbundled<typeof import('jiti')>('jiti');
  const alias = {
    'tremaux/async': own('async/index'),
    'tremaux/formats': own('formats/index'),
    tremaux: own('index'),
  };
  return createJiti(import.meta.url, { alias }).import(fileURLToPath(url));
}
