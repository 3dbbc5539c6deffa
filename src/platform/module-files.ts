// The files that a user's module depends on, each with a hash of its content.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { CAN_WATCH, watchingReads } from './file-watch.js';

/** By path. */
export type Files = Map<string, string>;

/** Returns the path that a specifier stands for in a file, if it is a file's. */
export type Resolver = (specifier: string, importer: string) => string | undefined;

/** It matches in comments too, which at worst adds a file that is not used. */
const IMPORT = /\b(?:from|import|require)\s*\(?\s*(['"`])([^'"`\n]+)\1/g;
/** Deno and Bun can also read files through a global, or through the module `bun`. */
const OTHER_READERS = /\b(Deno|Bun)\b|['"]bun\b/;
const CODE = /\.[cm]?[jt]sx?$/;
const PACKAGES = /[\\/]node_modules[\\/]/;
/** What a loader reads for its own purposes. */
const LOADERS_FILE = /[\\/](node_modules|jiti)[\\/]|[\\/]package\.json$/;
const OWN_BUILD = fileURLToPath(new URL('..', import.meta.url));

/** Line endings are made alike, since version control may change them. */
const hashOf = (path: string): string =>
  createHash('sha256').update(readFileSync(path, 'latin1').replaceAll('\r\n', '\n'), 'latin1').digest('hex');

/** Runs some code, and adds the files that it reads. */
export function addingReads<Value>(files: Files, run: () => Promise<Value>): Promise<Value> {
  return watchingReads((path, caller) => {
    const isUsers = !PACKAGES.test(caller) && !caller.includes('node:');
    if (path.startsWith(OWN_BUILD) || (LOADERS_FILE.test(path) && !isUsers)) return;
    try {
      if (statSync(path).isFile()) files.set(path, hashOf(path));
    } catch {
      // The code's own read is about to fail in the same way.
    }
  }, run);
}

/** A file and all that it imports by name, outside packages. `mayRead` says whether they import a way to read files. */
function importedBy(entry: string, resolve: Resolver): { paths: Set<string>; mayRead: boolean } {
  const paths = new Set([entry]);
  let mayRead = false;
  for (const path of paths) {
    const code = CODE.test(path) ? readFileSync(path, 'utf8') : '';
    mayRead ||= !CAN_WATCH && OTHER_READERS.test(code);
    for (const [, , specifier] of code.matchAll(IMPORT)) {
      const found = isBuiltin(specifier) ? undefined : resolve(specifier, path);
      if (!found) mayRead ||= /^(node:)?fs\b/.test(specifier);
      else if (found.startsWith(OWN_BUILD)) continue;
      else if (PACKAGES.test(found) && (!specifier.startsWith('.') || !PACKAGES.test(path))) mayRead = true;
      else paths.add(found);
    }
  }
  return { paths, mayRead };
}

/** The URLs and paths of the scripts that this thread has compiled. */
async function compiledScripts(): Promise<Set<string>> {
  const scripts = new Set<string>();
  const session = new (await import('node:inspector')).Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => scripts.add(params.url));
  session.post('Debugger.enable');
  session.disconnect();
  return scripts;
}

/** `unseenReads` says why the files that the module reads cannot all be known, if they cannot. */
export async function importsOf(
  entry: string,
  resolve: Resolver,
): Promise<{ files: Files; unseenReads?: string }> {
  const { paths, mayRead } = importedBy(entry, resolve);
  const files = new Map([...paths].map((path) => [path, hashOf(path)]));
  if (!mayRead) return { files };
  if (!CAN_WATCH)
    return {
      files,
      unseenReads: `${basename(entry)} may read files, and only in Node can fromModule see which`,
    };
  // A module runs only once, so what it read is unknown if the program imported it earlier.
  const scripts = await compiledScripts();
  const ranEarlier = [...paths].find(
    (path) =>
      (scripts.has(path) || scripts.has(pathToFileURL(path).href)) && importedBy(path, resolve).mayRead,
  );
  const unseenReads =
    ranEarlier && `${basename(ranEarlier)} was imported before fromModule could see which files it reads`;
  return { files, unseenReads };
}

/** Each as `name hash`, in order. Folders are left out, so that the files may move. */
export const describeFiles = (files: Files): string[] =>
  [...new Set([...files].map(([path, hash]) => `${basename(path)} ${hash}`))].sort();
