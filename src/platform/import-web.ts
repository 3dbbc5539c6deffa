// Stands in for import-node.ts outside Node.
import type { LoadedModule } from './loaded-module.js';

export function locate(location: string | URL): string | undefined {
  return new URL(location, globalThis.location?.href).href;
}

/** A browser does not show a module's text. */
export function textOf(_url: string): string {
  return '';
}

export async function importModule(url: string): Promise<LoadedModule> {
  return {
    exports: await import(/* @vite-ignore */ /* webpackIgnore: true */ url),
    build: async (_params, run) => ({ built: await run(), sources: undefined }),
  };
}
