// Checks that imports point one way, with no circles, and that only the layers that may use Node or other packages do.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';

const ENGINE = ['verbs', 'jobs', 'core', 'support'];
/** Each part of the solver may import those before it. */
const SOLVER = [
  'parameters',
  'program',
  'enumerate',
  'presolve',
  'counting',
  'learning',
  'linear',
  'improve',
  'portfolio',
].map((part) => `solver/${part}`);
const PROBLEMS = ['problems', 'model', 'sweep', ...SOLVER, ...ENGINE];
const MAY_IMPORT = {
  core: ['core'],
  support: ['support', 'core', 'a platform switch'],
  jobs: ['jobs', 'core'],
  verbs: ENGINE,
  inspect: ['inspect', ...ENGINE],
  ...Object.fromEntries(
    SOLVER.map((part, place) => [part, [...SOLVER.slice(0, place + 1), 'jobs', 'core', 'support']]),
  ),
  model: ['model', ...SOLVER, ...ENGINE],
  sweep: ['sweep', 'jobs', 'core', 'support'],
  problems: [...PROBLEMS, 'a platform switch'],
  platform: ['platform', 'Node', 'a package'],
  'index.ts': ['problems', 'model', 'inspect', ...ENGINE],
  formats: ['formats', ...PROBLEMS, 'a package'],
  async: ['async', 'async/node', 'problems', 'model', 'inspect', ...ENGINE, 'a platform switch'],
  'async/node': [
    'async',
    'async/node',
    'platform',
    'problems',
    ...ENGINE,
    'a platform switch',
    'Node',
    'a package',
  ],
  page: [
    'page',
    'index.js',
    'async',
    'formats',
    'problems',
    'model',
    'solver/program',
    'inspect',
    ...ENGINE,
    'a package',
  ],
  cli: ['cli', 'page', 'async', 'async/node', 'formats', 'inspect', ...PROBLEMS, 'Node', 'a package'],
};

const layerAt = (path) => /^(solver\/\w+|async\/node(?=\/)|[^/]+)/.exec(path)[0];

function layerOf(specifier, importer) {
  if (specifier.startsWith('node:')) return 'Node';
  if (specifier.startsWith('#')) return 'a platform switch';
  if (!specifier.startsWith('.')) return 'a package';
  return layerAt(posix.join(posix.dirname(importer), specifier));
}

const importsOf = (file) =>
  ts.preProcessFile(readFileSync(`src/${file}`, 'utf8')).importedFiles.map(({ fileName }) => fileName);

const files = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll('\\', '/'));
const faults = files.flatMap((file) => {
  const layer = layerAt(file);
  return importsOf(file)
    .filter((specifier) => !MAY_IMPORT[layer]?.includes(layerOf(specifier, file)))
    .map((specifier) => `src/${file}: ${layer} may not import ${layerOf(specifier, file)} (${specifier})`);
});

/** Depth first, types included. A file that is met again while it is still on the path closes a circle. */
const visited = new Set();
function findCircles(file, path) {
  if (path.includes(file))
    faults.push(`a circle of imports: ${[...path.slice(path.indexOf(file)), file].join(' -> ')}`);
  if (visited.has(file) || !files.includes(file)) return;
  visited.add(file);
  for (const specifier of importsOf(file).filter((each) => each.startsWith('.')))
    findCircles(posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts'), [...path, file]);
}
for (const file of files) findCircles(file, []);

console.log(faults.join('\n') || `Imports point one way in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
