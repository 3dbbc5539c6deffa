// Stands in for import-node.ts outside Node.

export function locate(location: string | URL): string | undefined {
  return new URL(location, globalThis.location?.href).href;
}

export function importModule(url: string): Promise<Record<string, unknown>> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ url);
}
