import { once } from 'node:events';

export const Status = { answered: 0, none: 1, badInput: 2, partial: 3, failed: 4 } as const;

const CHUNK_LENGTH = 1 << 16;

/** Writes one line to standard error. */
export function tell(message: string): void {
  process.stderr.write(`tremaux: ${message.trim().replace(/\s*[\r\n]\s*/g, ' ')}\n`);
}

export function toJson(value: unknown): string {
  const plain = (_key: string, part: unknown): unknown =>
    typeof part === 'bigint' ? String(part) : (part ?? null);
  try {
    return JSON.stringify(value) ?? 'null';
  } catch {
    // Only big integers need the replacer, and it is several times slower.
    return JSON.stringify(value, plain);
  }
}

/** Standard output, gathered into large writes that still go out before the search's next slice. */
export class Output {
  private readonly signal: AbortSignal;
  private readonly beforeWrite: () => void;
  private pending = '';

  constructor(signal: AbortSignal, beforeWrite: () => void) {
    this.signal = signal;
    this.beforeWrite = beforeWrite;
    process.stdout.on('error', (error: NodeJS.ErrnoException): void => {
      if (error.code !== 'EPIPE') throw new Error(`cannot write the output: ${error.message}`);
      process.exit(Status.answered);
    });
  }

  /** Returns false when the caller should wait for `drain` before writing more. */
  write(text: string): boolean {
    if (this.pending === '') setImmediate((): void => this.flush());
    this.pending += text;
    if (this.pending.length >= CHUNK_LENGTH) this.flush();
    return !process.stdout.writableNeedDrain;
  }

  flush(): void {
    if (this.pending === '') return;
    this.beforeWrite();
    process.stdout.write(this.pending);
    this.pending = '';
  }

  /** Waits for the reader to catch up, or for a signal. */
  async drain(): Promise<void> {
    if (!process.stdout.writableNeedDrain) return;
    await once(process.stdout, 'drain', { signal: this.signal }).catch((): void => {});
  }
}
