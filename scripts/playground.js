// Builds the playground as site/index.html, and serves it unless given --build-only. It needs the kernels of a build.
import { preview } from 'vite';
import { buildPage, bundle } from './build-page.js';

await buildPage({
  entry: 'playground/main.ts',
  markup: ['playground/setup.html', 'viewer.html'],
  styles: ['playground/setup.css'],
  define: { WORKER_SOURCE: JSON.stringify(await bundle('playground/worker.ts')) },
  // The engine compiles its kernels, and a copy of its loop.
  allowed: "'unsafe-eval'; worker-src blob:",
  file: 'site/index.html',
});
if (!process.argv.includes('--build-only'))
  (await preview({ configFile: false, build: { outDir: 'site' } })).printUrls();
