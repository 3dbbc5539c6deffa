import { createReadStream } from 'node:fs';
import { InputError } from '../core/errors.js';
import { ParseError } from '../formats/parse-error.js';

const MAX_INPUT_BYTES = 256 * 2 ** 20;

const READ_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'this is not UTF-8 text; save it as UTF-8',
};

async function readText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw new Error(`an input may be ${MAX_INPUT_BYTES / 2 ** 20} MB at most`);
    chunks.push(chunk);
  }
  return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
}

/** Reads a file, or standard input for `-`, and puts its name on whatever is wrong with it. */
export async function readInput<Parsed>(
  path: string,
  parse: (text: string) => Parsed | Promise<Parsed>,
): Promise<Parsed> {
  const name = path === '-' ? 'standard input' : path;
  const text = await readText(path).catch((error: NodeJS.ErrnoException): never => {
    throw new InputError(`${name}: ${READ_FAULTS[error.code ?? ''] ?? error.message}`);
  });
  try {
    return await parse(text);
  } catch (error) {
    if (error instanceof ParseError) throw new InputError(`${name}:${error.line}: ${error.reason}`);
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}
