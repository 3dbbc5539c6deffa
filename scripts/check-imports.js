// Checks that imports point one way, and that only the layers that may use Node or other packages do.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';

const ENGINE = ['verbs', 'jobs', 'core'];
const MAY_IMPORT = {
  core: ['core'],
  jobs: ['jobs', 'core'],
  verbs: ENGINE,
  inspect: ['inspect', ...ENGINE],
  problems: ['problems', ...ENGINE, 'a platform switch'],
  platform: ['platform', 'Node', 'a package'],
  'index.ts': ['problems', 'inspect', ...ENGINE],
  formats: ['formats', 'problems', 'core', 'a package'],
  async: ['async', 'problems', 'inspect', ...ENGINE, 'a platform switch'],
  'async/node': ['async', 'problems', ...ENGINE, 'a platform switch', 'Node', 'a package'],
  page: ['page', 'async', 'formats', 'problems', 'inspect', ...ENGINE, 'a package'],
  cli: ['cli', 'page', 'async', 'formats', 'problems', 'inspect', ...ENGINE, 'Node', 'a package'],
};

function layerOf(specifier, importer) {
  if (specifier.startsWith('node:')) return 'Node';
  if (specifier.startsWith('#')) return 'a platform switch';
  if (!specifier.startsWith('.')) return 'a package';
  return posix.join(posix.dirname(importer), specifier).split('/')[0];
}

const files = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll('\\', '/'));
const faults = files.flatMap((file) => {
  const layer = file.startsWith('async/node/') ? 'async/node' : file.split('/')[0];
  return ts
    .preProcessFile(readFileSync(`src/${file}`, 'utf8'))
    .importedFiles.filter(({ fileName }) => !MAY_IMPORT[layer]?.includes(layerOf(fileName, file)))
    .map(({ fileName }) => `src/${file}: ${layer} may not import ${layerOf(fileName, file)} (${fileName})`);
});

console.log(faults.join('\n') || `Imports point one way in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
