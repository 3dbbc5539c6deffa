import { callbackError, labelOf, show } from '../../core/errors.js';
import type { Key, Space } from '../../core/protocol.js';
import type { AnyDefinition } from './definition.js';
import { FIRST_WATCHED_DEPTH, HeapWatch } from './heap-watch.js';

const MAX_GENERATED_CHOICES = 10_000_000;

/** Runs a user's definition. Whatever a callback throws comes out with the choices that led to it. */
export class DefinedSpace implements Space<unknown> {
  /** These use nothing from this module, so that they can be copied: see specialize.ts. */
  readonly hotMethods: readonly string[] = ['expand', 'enter', 'leave'];
  readonly state: unknown;
  /** For each level down to the current one, its choices and the one that was made. */
  readonly offered: (readonly unknown[])[] = [];
  private readonly made: unknown[] = [];
  private depth = 0;
  private watchedDepth = FIRST_WATCHED_DEPTH;
  private heapWatch: HeapWatch | undefined = undefined;
  private readonly definition: AnyDefinition;
  // The hot callbacks are copied here, so that looking them up does not slow as definitions vary in shape.
  private readonly choices: AnyDefinition['choices'];
  private readonly allows: AnyDefinition['allows'];
  private readonly apply: AnyDefinition['apply'];
  private readonly undo: AnyDefinition['undo'];
  private readonly isSolution: AnyDefinition['isSolution'];
  private readonly extend: boolean;
  readonly key: (() => Key | undefined) | undefined;
  readonly bound: (() => number) | undefined;

  constructor(definition: AnyDefinition) {
    this.definition = definition;
    this.choices = definition.choices;
    this.allows = definition.allows;
    this.apply = definition.apply;
    this.undo = definition.undo;
    this.isSolution = definition.isSolution;
    this.extend = Boolean(definition.extend);
    this.key = definition.key && (() => this.ask('key', asKey));
    this.bound = definition.bound && (() => this.ask('bound', asNumber));
    this.state = this.ask('start', asIs);
  }

  expand(): number {
    const { isSolution, choices, state } = this;
    if (this.depth === this.watchedDepth) this.watchHeap();
    let callback = 'isSolution';
    try {
      const isSolved = isSolution(state);
      if (isSolved && isSolved !== true) this.asVerdict(isSolved);
      if (isSolved && !this.extend) return ~0;
      callback = 'choices';
      const given = choices(state);
      const list = Array.isArray(given) ? given : this.asList(given);
      this.offered[this.depth] = list;
      return isSolved ? ~list.length : list.length;
    } catch (error) {
      throw this.failure(error, callback);
    }
  }

  enter(index: number): boolean {
    const { allows, apply, state, depth } = this;
    const choice = this.offered[depth][index];
    let callback = 'allows';
    try {
      if (allows !== undefined) {
        const verdict = allows(state, choice);
        if (verdict === false || (verdict !== true && !this.asVerdict(verdict))) return false;
      }
      callback = 'apply';
      apply(state, choice);
    } catch (error) {
      throw this.failure(error, callback, choice);
    }
    this.made[depth] = choice;
    this.depth = depth + 1;
    return true;
  }

  leave(): void {
    const { undo } = this;
    const choice = this.made[--this.depth];
    try {
      undo(this.state, choice);
    } catch (error) {
      throw this.failure(error, 'undo', choice);
    }
  }

  solution(): unknown {
    return this.definition.solution ? this.ask('solution', asIs) : this.made.slice(0, this.depth);
  }

  label(index: number): string {
    const choice = this.offered[this.depth][index];
    try {
      return String(this.definition.label?.(this.state, choice) ?? labelOf(choice));
    } catch (error) {
      throw this.failure(error, 'label', choice);
    }
  }

  cost(): number {
    return this.ask('cost', asNumber);
  }

  signature(): string {
    return [this.path(), this.state].map(asText).join();
  }

  /** The choices made, and then any given. */
  path(...more: unknown[]): unknown[] {
    return this.made.slice(0, this.depth).concat(more);
  }

  private ask<Value>(
    callback: 'start' | 'solution' | 'key' | 'cost' | 'bound',
    check: (value: unknown) => Value,
  ): Value {
    try {
      return check(this.definition[callback]?.(this.state));
    } catch (error) {
      throw this.failure(error, callback);
    }
  }

  private failure(cause: unknown, callback: string, ...choice: unknown[]): Error {
    return callbackError(callback, this.path(...choice), cause);
  }

  private watchHeap(): void {
    this.heapWatch ??= new HeapWatch();
    this.watchedDepth = this.heapWatch.look(this.depth);
  }

  /** A forgotten `return` would prune everything, and a promise nothing. */
  private asVerdict(value: unknown): boolean {
    if (value !== undefined && !(value instanceof Promise)) return Boolean(value);
    throw new TypeError(`it must return true or false, but returned ${value ? 'a promise' : 'nothing'}`);
  }

  private asList(value: Iterable<unknown>): unknown[] {
    if (typeof value?.[Symbol.iterator] !== 'function')
      throw new TypeError(`it must return a list, which may be empty, but returned ${show(value)}`);
    const list: unknown[] = [];
    for (const choice of value) {
      if (list.push(choice) > MAX_GENERATED_CHOICES)
        throw new RangeError(`it may yield ${MAX_GENERATED_CHOICES.toLocaleString('en-US')} choices at most`);
    }
    return list;
  }
}

const asIs = (value: unknown): unknown => value;

function asNumber(value: unknown): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new TypeError(`it must return a number, but returned ${show(value)}`);
}

function asKey(value: unknown): Key | undefined {
  if (
    ['string', 'bigint', 'undefined'].includes(typeof value) ||
    (typeof value === 'number' && !Number.isNaN(value))
  )
    return value as Key;
  throw new TypeError(`it must return a string, a number or a bigint, but returned ${show(value)}`);
}

/** As much of a value as JSON can tell, and nothing for one that refers to itself. */
function asText(value: unknown): string {
  try {
    return JSON.stringify(value, (_name, part: unknown) => {
      if (part instanceof Set || part instanceof Map) return [...part];
      return typeof part === 'bigint' ? String(part) : part;
    });
  } catch {
    return '';
  }
}
