// The reports of two JavaScript tools. An edge leads from a module or package to one that it depends on.
import { InputError, show } from '../../../core/errors.js';
import type { EdgeData, Reading } from '../data.js';
import { type Fields, isFields } from './fields.js';

export const isCruiserReport = ({ modules, summary }: Fields): boolean =>
  Array.isArray(modules) &&
  (modules.length > 0 ? isFields(modules[0]) && 'source' in modules[0] : isFields(summary));

/** `depcruise --output-type json`. */
export function readCruiserReport({ modules }: Fields): Reading {
  const graph: EdgeData = { vertices: [], edges: [], directed: true };
  for (const module of modules as unknown[]) {
    const { source, dependencies = [] } = isFields(module) ? module : ({} as Fields);
    if (typeof source !== 'string' || !Array.isArray(dependencies))
      throw new InputError(`a module needs a source and a list of dependencies, but is ${show(module)}`);
    graph.vertices.push(source);
    for (const dependency of dependencies) {
      if (typeof dependency?.resolved !== 'string')
        throw new InputError(`a dependency of ${show(source)} has no "resolved" path: ${show(dependency)}`);
      graph.edges.push([source, dependency.resolved]);
    }
  }
  return { graph, notes: [] };
}

export function isPackageTree({ name, version, dependencies }: Fields): boolean {
  const hasVersion = (entry: unknown): boolean =>
    isFields(entry) && typeof (entry.version ?? entry.resolved) === 'string';
  return typeof name === 'string' || typeof version === 'string'
    ? dependencies === undefined || isFields(dependencies)
    : isFields(dependencies) && Object.values(dependencies).some(hasVersion);
}

interface Package {
  readonly name: string;
  readonly version: string;
}

/** `npm ls --all --json`. A package goes by its name, or by `name@version` if the tree has several versions of it. */
export function readPackageTree(root: Fields): Reading {
  const notTheTree = 'give the output of npm ls --all --json';
  if ('lockfileVersion' in root)
    throw new InputError(`this is a lock file, which is not read: ${notTheTree}`);
  const first = {
    name: typeof root.name === 'string' ? root.name : '.',
    version: typeof root.version === 'string' ? root.version : '',
  };
  const visits: [Package, Fields][] = [[first, root]];
  const uses: [Package, Package][] = [];
  const unstated: [user: Package, name: string][] = [];
  const extraneous: Package[] = [];
  // The list grows as it is read, so any depth takes no stack.
  for (const [user, { dependencies }] of visits) {
    for (const [name, entry] of Object.entries(dependencies ?? {})) {
      if (!isFields(entry))
        throw new InputError(`this looks like a package.json, which has no tree: ${notTheTree}`);
      if (entry.version === undefined && entry.resolved === undefined) unstated.push([user, name]);
      else {
        const used = { name, version: typeof entry.version === 'string' ? entry.version : '' };
        // An extraneous package lies in the user's folder, though the user does not ask for it.
        if (entry.extraneous && user === first) extraneous.push(used);
        else uses.push([user, used]);
        visits.push([used, entry]);
      }
    }
  }
  const versions = new Map<string, Set<string>>();
  for (const [{ name, version }] of visits)
    versions.set(name, (versions.get(name) ?? new Set<string>()).add(version));
  const nameOf = ({ name, version }: Package): string =>
    versions.get(name)?.size === 1 ? name : `${name}@${version}`;
  // npm writes {} both for a package that is not installed, and for a repeat of one that has no version.
  const repeats = unstated.filter(([, name]) => versions.get(name)?.has(''));
  for (const [user, name] of repeats) uses.push([user, { name, version: '' }]);
  const absent = unstated.length - repeats.length;
  // npm prints a package's dependencies wherever it is installed, which may be in several places.
  const edges = new Map(
    uses.map((use) => use.map(nameOf) as [string, string]).map((edge) => [edge.join('\n'), edge]),
  );
  return {
    graph: { vertices: [first, ...extraneous].map(nameOf), edges: [...edges.values()], directed: true },
    notes: [
      absent > 0 && `${absent} of the dependencies are not installed, and are left out`,
      extraneous.length > 0 &&
        `${extraneous.length} of the packages are extraneous, so no edge leads to them from the root`,
    ].flatMap((text) => (text ? { text } : [])),
  };
}
