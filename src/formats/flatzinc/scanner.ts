import { show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';

export type TokenKind = 'word' | 'integer' | 'float' | 'string' | 'sign' | 'end';

const [NEWLINE, RETURN, SPACE, QUOTE, PERCENT, MINUS, DOT, COLON, BYTE_ORDER_MARK] = [
  ...'\n\r "%-.:\ufeff',
].map((sign) => sign.charCodeAt(0));
const NUMBER = /-?(?:0x[\da-f]+|0o[0-7]+|\d+(\.\d+)?(e[+-]?\d+)?)/iy;
const COMMENT = /[^\r\n]*/y;
const STRING_PART = /[^"\\\r\n]*(?:\\[^\r\n])?/y;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;

/** Reads FlatZinc a token at a time. */
export class Scanner {
  kind: TokenKind = 'end';
  token = '';
  /** The value of an integer. */
  value = 0;
  line = 1;
  private readonly text: string;
  private place = 0;

  constructor(text: string) {
    this.text = text;
    this.next();
  }

  next(): void {
    const { text } = this;
    const start = this.skipSpace();
    const code = text.charCodeAt(start);
    let end = start + 1;
    this.kind = 'sign';
    if (start >= text.length) this.kind = 'end';
    else if (isLetter(code)) {
      while (isLetter(text.charCodeAt(end)) || isDigit(text.charCodeAt(end))) end++;
      this.kind = 'word';
    } else if (isDigit(code) || (code === MINUS && isDigit(text.charCodeAt(end))))
      end = this.readNumber(start);
    else if (code === QUOTE) end = this.readString(end);
    else if ((code === DOT || code === COLON) && text.charCodeAt(end) === code) end++;
    this.token = text.slice(start, end);
    this.place = end;
  }

  /** Moves past the token if it is this one. */
  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw this.unexpected(show(token));
  }

  word(): string {
    const { kind, token } = this;
    if (kind !== 'word') throw this.unexpected('a name');
    this.next();
    return token;
  }

  unexpected(wanted: string): ParseError {
    return new ParseError(
      this.line,
      `expected ${wanted}, not ${this.kind === 'end' ? 'the end of the file' : show(this.token)}`,
    );
  }

  private skipSpace(): number {
    const { text } = this;
    for (let { place } = this; ; place++) {
      const code = text.charCodeAt(place);
      if (code === PERCENT) place = this.endOf(COMMENT, place) - 1;
      else if (!(code <= SPACE || code === BYTE_ORDER_MARK)) return place;
      else if (code === NEWLINE || (code === RETURN && text.charCodeAt(place + 1) !== NEWLINE)) this.line++;
    }
  }

  private readNumber(start: number): number {
    const { text } = this;
    const sign = text.charCodeAt(start) === MINUS ? -1 : 1;
    let end = sign < 0 ? start + 1 : start;
    let size = 0;
    for (; isDigit(text.charCodeAt(end)); end++) size = 10 * size + text.charCodeAt(end) - 48;
    this.kind = 'integer';
    // Nearly all numbers are plain digits, and the pattern is several times slower.
    if (
      isLetter(text.charCodeAt(end)) ||
      (text.charCodeAt(end) === DOT && isDigit(text.charCodeAt(end + 1)))
    ) {
      NUMBER.lastIndex = start;
      const [whole, fraction, exponent] = NUMBER.exec(text) as RegExpExecArray;
      if (fraction || exponent) this.kind = 'float';
      [size, end] = [Number(whole.replace('-', '')), start + whole.length];
    }
    this.value = sign < 0 ? 0 - size : size;
    return end;
  }

  private readString(start: number): number {
    let end = start;
    for (let last = -1; last < end; end = this.endOf(STRING_PART, end)) last = end;
    if (this.text.charCodeAt(end) !== QUOTE) throw new ParseError(this.line, 'a string has no closing quote');
    this.kind = 'string';
    return end + 1;
  }

  private endOf(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    pattern.test(this.text);
    return pattern.lastIndex;
  }
}
