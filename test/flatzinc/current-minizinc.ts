// Flattens a model with the MiniZinc that its makers publish on npm, which is newer than Debian's. It is built for a
// browser's worker, so a thread gives it the two functions that it expects there.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { ROOT } from '../support/command.js';

const { resolve } = createRequire(import.meta.url);
const HOST = `
  const { parentPort, workerData } = require('node:worker_threads');
  globalThis.addEventListener = (_, listener) => parentPort.on('message', (data) => listener({ data }));
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  (0, eval)(require('node:fs').readFileSync(workerData, 'utf8'));`;
const LIBRARY = Object.fromEntries(
  readdirSync(`${ROOT}/minizinc/lib`).map((name) => [
    `lib/${name}`,
    readFileSync(`${ROOT}/minizinc/lib/${name}`, 'utf8'),
  ]),
);

/** An instance can flatten only once. */
export async function flatten(text, flags = []) {
  const worker = new Worker(HOST, { eval: true, workerData: resolve('minizinc/minizinc-worker.js') });
  worker.postMessage({
    wasmURL: resolve('minizinc/minizinc.wasm'),
    dataURL: resolve('minizinc/minizinc.data'),
  });
  await once(worker, 'message');
  worker.postMessage({
    files: {
      ...LIBRARY,
      'tremaux.msc': readFileSync(`${ROOT}/minizinc/tremaux.msc`, 'utf8'),
      'model.mzn': text,
    },
    args: ['-c', '--solver', './tremaux.msc', ...flags, '--fzn', 'model.fzn', 'model.mzn'],
    outputFiles: ['model.fzn'],
  });
  const [{ code, stderr, outputFiles }] = await once(worker, 'message');
  await worker.terminate();
  if (code !== 0) throw new Error(stderr);
  return outputFiles['model.fzn'];
}
