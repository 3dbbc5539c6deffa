// Builds dist/: TypeScript by tsc, and each `x.as.ts` kernel into an `x.wasm.js` that embeds its binary.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';

const KERNEL_FLAGS = '-O3 --converge --enable simd --runtime stub --use abort= --zeroFilledMemory'.split(' ');

async function compileKernel(source) {
  let binary;
  const { error } = await asc.main([source, '--outFile', 'kernel.wasm', ...KERNEL_FLAGS], {
    stderr: process.stderr,
    writeFile: (_name, contents) => {
      binary = contents;
    },
  });
  if (error) throw error;
  return Buffer.from(binary).toString('base64');
}

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')], {
  stdio: 'inherit',
});
for (const file of readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.as.ts'))) {
  const base64 = await compileKernel(join('src', file));
  writeFileSync(join('dist', file.replace(/\.as\.ts$/, '.wasm.js')), `export const base64 = '${base64}';\n`);
}
chmodSync('dist/cli/main.js', 0o755);
