/** Imports an optional package by a name that bundlers cannot see, so that they do not go looking for it. */
export function importOptional<Exports>(name: string): Promise<Exports> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}
