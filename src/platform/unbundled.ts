/** Imports a package by a name that bundlers cannot see, so that they do not go looking for it. */
export function importUnbundled<Exports>(name: string): Promise<Exports> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

/** For what needs files of this package, which a bundle does not have. */
export const MARK_EXTERNAL =
  "mark the package tremaux as external, as with esbuild's --external:tremaux or webpack's externals, and install it beside the bundle";
