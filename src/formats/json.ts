import type { Doubt } from '../core/doubt.js';
import { ParseError } from './parse-error.js';

/** The locator recurses, so it is stopped long before the stack ends. */
const MOST_NESTED = 1000;

/** `JSON.parse` says where a fault is only in some engines, so a second parser looks for it. */
async function faultIn(text: string, doubt: Doubt | undefined): Promise<ParseError> {
  const { printParseErrorCode, visit } = await import('jsonc-parser');
  let depth = 0;
  const stop = (line: number, column: number, reason: string): never => {
    throw new ParseError(line + 1, `this is not valid JSON: ${reason} at column ${column + 1}`, doubt);
  };
  const open = (_offset: number, _length: number, line: number, column: number): void => {
    if (++depth > MOST_NESTED)
      stop(line, column, `it nests over ${MOST_NESTED} deep, with a fault that lies beyond the bracket`);
  };
  const close = (): void => void depth--;
  try {
    visit(
      text,
      {
        onObjectBegin: open,
        onArrayBegin: open,
        onObjectEnd: close,
        onArrayEnd: close,
        onError: (code, _offset, _length, line, column) =>
          stop(
            line,
            column,
            printParseErrorCode(code)
              .replace(/\B[A-Z]/g, ' $&')
              .toLowerCase(),
          ),
      },
      { disallowComments: true },
    );
  } catch (error) {
    return error as ParseError;
  }
  return new ParseError(1, 'this is not valid JSON', doubt);
}

/** A fault is a `ParseError` with its line and column. */
export async function parseJson(text: string, doubt?: Doubt): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw await faultIn(text, doubt);
  }
}
