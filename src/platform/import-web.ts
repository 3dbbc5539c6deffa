// Stands in for import-node.ts outside Node.

export function locate(location: string | URL): string | undefined {
  return new URL(location, globalThis.location?.href).href;
}

/** A browser does not show a module's text. */
export function textOf(_url: string): string {
  return '';
}

export function importModule(url: string): Promise<Record<string, unknown>> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ url);
}
