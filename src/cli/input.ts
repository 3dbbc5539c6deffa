import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import { reword } from '../core/doubt.js';
import { InputError, show } from '../core/errors.js';
import { ParseError } from '../formats/parse-error.js';
import { asFlag } from './advice.js';

const MAX_INPUT_BYTES = 256 * 2 ** 20;

const READ_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission denied',
};

export interface InputFlags {
  encoding?: string;
}

export const declareEncoding = (command: Command): Command =>
  command.option(
    '--encoding <name>',
    "the input's encoding, such as latin1, if it has no byte-order mark (default: utf-8)",
  );

async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw new Error(`an input may be ${MAX_INPUT_BYTES / 2 ** 20} MB at most`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Node's own decoder does not choose by the byte-order mark, and in some releases it misreads windows-1252. */
async function decode(bytes: Buffer, encoding = 'utf-8'): Promise<string> {
  const { getBOMEncoding, TextDecoder } = await import('@exodus/bytes/encoding.js');
  const name = getBOMEncoding(bytes) ?? encoding;
  try {
    return new TextDecoder(name, { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error(
      error instanceof RangeError
        ? `--encoding takes a name such as utf-8, latin1, utf-16le or shift_jis, not ${show(encoding)}`
        : `this is not ${name.toUpperCase()} text; name its encoding, as in --encoding windows-1252`,
    );
  }
}

/** Reads a file, or standard input for `-`, and puts its name on whatever is wrong with it. */
export async function readInput<Parsed>(
  path: string,
  { encoding }: InputFlags,
  parse: (text: string) => Parsed | Promise<Parsed>,
): Promise<Parsed> {
  const name = path === '-' ? 'standard input' : path;
  const text = await readBytes(path)
    .then((bytes) => decode(bytes, encoding))
    .catch((error: NodeJS.ErrnoException): never => {
      throw new InputError(`${name}: ${READ_FAULTS[error.code ?? ''] ?? error.message}`);
    });
  try {
    return await parse(text);
  } catch (error) {
    if (error instanceof ParseError)
      throw new InputError(`${name}:${error.line}: ${reword(error.reason, error.doubt, asFlag)}`);
    throw error instanceof InputError
      ? new InputError(`${name}: ${reword(error.message, error.doubt, asFlag)}`)
      : error;
  }
}
