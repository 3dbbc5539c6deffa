import { adviceOn, type Doubt } from '../core/doubt.js';
import { InputError } from '../core/errors.js';

/** A fault in a text, with the line that shows it. */
export class ParseError extends InputError {
  override name = 'ParseError';
  /** From 1. */
  readonly line: number;
  /** The message without its line number. */
  readonly reason: string;

  constructor(line: number, reason: string, doubt?: Doubt) {
    super(`line ${line}: ${reason}`, { doubt });
    this.line = line;
    this.reason = reason + adviceOn(doubt);
  }
}
