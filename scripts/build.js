// Builds dist/. Each `kernel.as.ts` becomes a `kernel.wasm.js` that embeds its binary, and each shader a
// module that holds its text. The modules are then joined into a few files, since Node takes a millisecond
// or more to load each, in every thread.
import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import asc from 'assemblyscript/asc';
import { build } from 'rolldown';
import { buildPage, noticeOf } from './build-page.js';

const ENTRIES = [
  'index',
  'async/index',
  'async/node/index',
  'async/no-node',
  'async/node/worker',
  'platform/gpu-node',
  'platform/gpu-web',
  'platform/no-kernels',
  'platform/import-node',
  'platform/import-web',
  'formats/index',
  'cli/main',
  'cli/fzn/main',
];

/** Each chunk takes the modules that match, and all that they import and no earlier chunk has. */
const CHUNKS = {
  engine: /src.(core|support|jobs|verbs)./,
  solver: /src.(solver|model.tree)/,
  async: /src.async.verbs/,
  threads: /src.async.node.(helpers|threads)/,
  terminal: /src.cli.(input|output|costs)/,
};

/** This package is built in, since loading its two dozen files takes longer than many a search. */
const DECODER = '@exodus/bytes';

const KERNEL_FLAGS =
  '-O3 --converge --enable simd --runtime stub --use abort= --zeroFilledMemory --uncheckedBehavior always'.split(
    ' ',
  );

async function compileKernel(source) {
  let binary;
  const { error } = await asc.main([source, '--outFile', 'kernel.wasm', ...KERNEL_FLAGS], {
    stderr: process.stderr,
    writeFile: (_name, contents) => {
      binary = contents;
    },
  });
  if (error) throw error;
  return Buffer.from(binary);
}

rmSync('dist', { recursive: true, force: true });
// Declarations need neither the kernels nor a type check, so they are written meanwhile.
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const declaring = promisify(execFile)(process.execPath, [tsc, '--emitDeclarationOnly', '--noCheck']);

// Cloudflare's workerd compiles only the binaries that a module imports, so each is a file too.
const names = [];
mkdirSync('dist/kernels', { recursive: true });
for (const file of readdirSync('src', { recursive: true }).filter((name) => name.endsWith('kernel.as.ts'))) {
  const bytes = await compileKernel(join('src', file));
  const binary = { name: dirname(file).replace(/\W/g, '_'), base64: bytes.toString('base64') };
  writeFileSync(
    join('src', file.replace(/\.as\.ts$/, '.wasm.js')),
    `export const binary = ${JSON.stringify(binary)};\n`,
  );
  writeFileSync(`dist/kernels/${binary.name}.wasm`, bytes);
  names.push(binary.name);
}
const imports = names.map((name) => `import ${name} from './${name}.wasm';\n`);
writeFileSync('dist/kernels/index.js', `${imports.join('')}export const precompiled = { ${names} };\n`);

for (const file of readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.wgsl'))) {
  const source = readFileSync(join('src', file), 'utf8').replace(/ *\/\/.*/g, '');
  writeFileSync(join('src', `${file}.js`), `export const source = ${JSON.stringify(source)};\n`);
}

await build({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `src/${entry}.ts`])),
  external: (specifier, importer) =>
    importer !== undefined && /^(?![./]|[A-Z]:)/.test(specifier) && !specifier.startsWith(DECODER),
  resolve: { conditionNames: ['node', 'import', 'default'] },
  preserveEntrySignatures: 'allow-extension',
  output: {
    dir: 'dist',
    chunkFileNames: 'chunks/[name]-[hash].js',
    minifyInternalExports: false,
    // Editors take the comments from the declarations.
    comments: { jsdoc: false },
    codeSplitting: { groups: Object.entries(CHUNKS).map(([name, test]) => ({ name, test })) },
  },
});
writeFileSync('dist/licenses.txt', noticeOf(`node_modules/${DECODER}`));
await buildPage({
  entry: 'standalone.ts',
  markup: ['answers/answer.html', 'viewer.html'],
  file: 'dist/page/viewer.html',
});
await declaring;
for (const command of ['main', 'fzn/main']) chmodSync(`dist/cli/${command}.js`, 0o755);
