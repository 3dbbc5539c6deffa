import { show } from '../../core/errors.js';
import type { Key } from '../../core/protocol.js';
import { asKey } from './returns.js';

/** What the function does after a choice. It is `'unknown'` where a run was stopped before it got that far. */
export type Sequel = 'unknown' | 'chooses' | 'returns' | 'fails' | 'throws';

/** A node of the tree: all that the function does between one choice and the next. */
export class Segment {
  sequel: Sequel = 'unknown';
  /** If it chooses: a copy of the first `width` options, which of them the filter allows, and the one that is taken. */
  readonly options: unknown[] = [];
  readonly isAllowed: boolean[] = [];
  width = 0;
  taken = 0;
  option: unknown = undefined;
  /** What it returned, why its check failed, or the error to throw when the search gets here. */
  value: unknown = undefined;
  /** The highest of the bounds so far, as a score. */
  floor: number = -Infinity;
  key: Key | undefined = undefined;
  spent: number | undefined = undefined;
  /** That of its `choose`, or of its failed `check`. */
  line: number | undefined = undefined;

  setKey(value: Key, spent: number | undefined): void {
    if (typeof value === 'object')
      throw new TypeError(`key takes a string, a number or a bigint, not ${show(value)}`);
    if (spent !== undefined && (typeof spent !== 'number' || Number.isNaN(spent)))
      throw new TypeError(`key takes the cost so far as a number, not ${show(spent)}`);
    this.key = asKey(value);
    this.spent = spent;
  }
}
