import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { LoadedModule } from './loaded-module.js';
import { addingReads, describeFiles, type Files, importsOf } from './module-files.js';
import { importUnbundled, MARK_EXTERNAL } from './unbundled.js';

const texts = new Map<string, string>();
const modules = new Map<string, Promise<LoadedModule>>();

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

async function load(url: string): Promise<LoadedModule> {
  const own = (path: string): string => join(fileURLToPath(import.meta.url), '../..', `${path}.js`);
  if (!existsSync(own('formats/index')))
    throw new Error(`modules cannot be loaded from inside a bundle: ${MARK_EXTERNAL}`);
  const { createJiti } = await importUnbundled<typeof import('jiti')>('jiti');
  const alias = {
    'tremaux/async': own('async/index'),
    'tremaux/formats': own('formats/index'),
    tremaux: own('index'),
  };
  const jiti = createJiti(import.meta.url, { alias });
  const path = realpathSync(new URL(url));
  const { files, unseenReads } = await importsOf(path, (specifier, importer) => {
    const found = jiti.esmResolve(specifier, { parentURL: pathToFileURL(importer).href, try: true });
    return found?.startsWith('file:') ? fileURLToPath(found) : undefined;
  });
  const exports = await addingReads(files, () => jiti.import<Record<string, unknown>>(path));
  // A module may keep what it has read, and not read it again for the same params.
  const readsByParams = new Map<string | undefined, Files>();
  return {
    exports,
    async build(params, run) {
      const reads = new Map(readsByParams.get(params));
      const built = await addingReads(reads, run);
      if (reads.size > 0) readsByParams.set(params, reads);
      // Its own text is known already, whatever its name.
      const used = new Map([...files, ...reads].filter(([file]) => file !== path));
      return { built, sources: describeFiles(used), unseenReads };
    },
  };
}

/** Imports JavaScript or TypeScript. Its `tremaux` is this very copy, even where none is installed beside it. */
export function importModule(url: string): Promise<LoadedModule> {
  const loading = modules.get(url) ?? load(url);
  modules.set(url, loading);
  loading.catch(() => modules.delete(url));
  return loading;
}
