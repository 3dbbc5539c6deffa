// Neither `atomically` nor `write-file-atomic` syncs the folder, without which a power cut can bring the old file back.
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname } from 'node:path';

/** Windows refuses a rename while a virus scanner or an indexer has the file open. */
const PASSING_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const WAITS_MS = [5, 20, 75, 200, 400];

function renamePatiently(from: string, to: string): void {
  for (const ms of WAITS_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!PASSING_CODES.includes((error as NodeJS.ErrnoException).code as string)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
  renameSync(from, to);
}

function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, 'r');
    fsyncSync(descriptor);
  } catch {
    // Windows and some network file systems cannot sync a folder, and the file is in place all the same.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Replaces a file in one step, so that it is always whole. */
export function replaceFile(file: string, text: string): void {
  const draft = `${file}.${hostname()}.tmp`;
  try {
    writeFileSync(draft, text, { flush: true });
    renamePatiently(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  syncFolder(dirname(file));
}
