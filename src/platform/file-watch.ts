// Sees which files some code reads. Node has no hook for that, so its functions for reading are wrapped while the code runs.
import { AsyncLocalStorage } from 'node:async_hooks';
import fs from 'node:fs';
import modules from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Deno and Bun do not let a module's imports be wrapped. */
export const CAN_WATCH: boolean = !('deno' in process.versions || 'bun' in process.versions);

/** `caller` is the line of the stack that asked for the file. */
type Listener = (path: string, caller: string) => void;

/** Those that begin with `open` take flags, which may ask for writing alone. */
const READERS = [
  [fs, ['readFileSync', 'readFile', 'createReadStream', 'openSync', 'open', 'openAsBlob']],
  [fs.promises, ['readFile', 'open']],
] as const;

/** It keeps the rest of the program's reads apart from those of the watched code. */
const listeners = new AsyncLocalStorage<Listener>();
let watches = 0;
let isWrapped = false;

function report(
  name: string,
  [file, flags]: readonly unknown[],
  reader: (...args: unknown[]) => unknown,
): void {
  const listener = listeners.getStore();
  if (!listener || typeof file === 'number' || (name.startsWith('open') && /^[wa]/.test(String(flags))))
    return;
  const trace: { stack?: string } = {};
  Error.captureStackTrace(trace, reader);
  const path = file instanceof URL ? fileURLToPath(file) : resolve(String(file));
  listeners.exit(listener, path, String(trace.stack).split('\n')[1] ?? '');
}

/** Modules keep what they import, so the wrappers stay. They do nothing outside a watch. */
function wrapReaders(): void {
  for (const [owner, names] of READERS) {
    for (const name of names) {
      const read = Reflect.get(owner, name) as (...args: unknown[]) => unknown;
      Reflect.set(owner, name, function reader(this: unknown, ...args: unknown[]): unknown {
        report(name, args, reader);
        return read.apply(this, args);
      });
    }
  }
  modules.syncBuiltinESMExports();
  isWrapped = true;
}

export async function watchingReads<Value>(listener: Listener, run: () => Promise<Value>): Promise<Value> {
  if (!CAN_WATCH) return run();
  if (!isWrapped) wrapReaders();
  let isOver = false;
  watches++;
  try {
    return await listeners.run((path, caller) => isOver || listener(path, caller), run);
  } finally {
    isOver = true;
    // While it is enabled, every promise is slower.
    if (--watches === 0) listeners.disable();
  }
}
