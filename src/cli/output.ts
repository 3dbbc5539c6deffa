import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { oneLine, printable } from './printable.js';

export const Status = { answered: 0, none: 1, badInput: 2, partial: 3, failed: 4 } as const;

const CHUNK_LENGTH = 1 << 16;

/** Writes one line to standard error. A URL that was typed in the wrong place is echoed without its password. */
export function tell(message: string): void {
  const line = oneLine(message.trim().replace(/\s*[\r\n]\s*/g, ' '));
  process.stderr.write(`tremaux: ${line.replace(/(rediss?:\/+)\S*@/gi, '$1***@')}\n`);
}

let isFile: boolean | undefined;

/** Writes all of the text, or ends the run. Node's own stream for a file takes a short write for a whole one. */
export function writeOut(text: string): void {
  isFile ??= fstatSync(process.stdout.fd).isFile();
  if (!isFile) {
    process.stdout.write(text);
    return;
  }
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    tell(`cannot write the output: ${(error as Error).message}`);
    // At once, so that no checkpoint can record what was not written.
    process.exit(Status.failed);
  }
}

/** What JSON would refuse, or silently empty: big integers, sets, maps, typed arrays and infinities. */
function plain(_key: string, part: unknown): unknown {
  if (typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part))) return String(part);
  const isCollection = part instanceof Set || part instanceof Map || ArrayBuffer.isView(part);
  return isCollection ? Array.from(part as Iterable<unknown>) : part;
}

export function toJson(value: unknown): string {
  // The replacer is several times slower, and most solutions are flat lists that have no need of it.
  const isFlat =
    Array.isArray(value) && value.every((part: unknown) => typeof part === 'string' || Number.isFinite(part));
  return JSON.stringify(value, isFlat ? undefined : plain) ?? 'null';
}

/** Standard output, gathered into large writes that still go out before the search's next slice. */
export class Output {
  private readonly signal: AbortSignal;
  private readonly beforeWrite: () => void;
  private readonly keepsColors: boolean;
  private pending = '';

  constructor(signal: AbortSignal, keepsColors: boolean, beforeWrite: () => void) {
    this.keepsColors = keepsColors;
    this.signal = signal;
    this.beforeWrite = beforeWrite;
  }

  /** Returns false when the caller should wait for `drain` before writing more. */
  write(text: string): boolean {
    if (this.pending === '') setImmediate(() => this.flush());
    this.pending += text;
    if (this.pending.length >= CHUNK_LENGTH) this.flush();
    return !process.stdout.writableNeedDrain;
  }

  flush(): void {
    if (this.pending === '') return;
    this.beforeWrite();
    writeOut(printable(this.pending, this.keepsColors));
    this.pending = '';
  }

  /** Waits until the system has all that was written, so that it outlives this process. */
  written(): Promise<void> {
    this.flush();
    return new Promise((resolve) => {
      process.stdout.write('', (error) => error || resolve());
    });
  }

  /** Waits for the reader to catch up, or for a signal. */
  async drain(): Promise<void> {
    if (!process.stdout.writableNeedDrain) return;
    await once(process.stdout, 'drain', { signal: this.signal }).catch(() => {});
  }
}
