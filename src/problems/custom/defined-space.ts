import { callbackError, labelOf } from '../../core/errors.js';
import type { Cutoff, Dive, Key, Space } from '../../core/protocol.js';
import type { CopyOf } from '../../core/specialize.js';
import type { AnyDefinition } from './definition.js';
import { makeDescent, type Path } from './descent.js';
import { FIRST_WATCHED_DEPTH, HeapWatch } from './heap-watch.js';
import { asKey, asList, asNumber, asText, asVerdict } from './returns.js';
import type { SlipWatch } from './slips.js';

/** Runs a user's definition. Whatever a callback throws comes out with the choices that led to it. */
export class DefinedSpace implements Space<unknown>, Path {
  readonly state: unknown;
  readonly offered: (readonly unknown[])[] = [];
  readonly made: unknown[] = [];
  failed: Path['failed'] = undefined;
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
  private readonly copy: AnyDefinition['solution'];
  private readonly extend: boolean;
  readonly key: (() => Key | undefined) | undefined;
  readonly bound: (() => number) | undefined;
  readonly spent: (() => number) | undefined;
  private cutoff: Cutoff | undefined = undefined;
  private makeDescent = makeDescent;
  private descent: ((level: number) => number) | undefined = undefined;
  private readonly slips: SlipWatch;

  constructor(definition: AnyDefinition, slips: SlipWatch) {
    this.definition = definition;
    this.choices = definition.choices;
    this.allows = definition.allows;
    this.apply = definition.apply;
    this.undo = definition.undo;
    this.isSolution = definition.isSolution;
    this.copy = definition.solution;
    this.extend = Boolean(definition.extend);
    this.key = definition.key && (() => this.ask('key', asKey));
    this.bound = definition.bound && (() => this.ask('bound', asNumber));
    this.spent = definition.spent && (() => this.ask('spent', asNumber));
    this.slips = slips;
    this.state = this.ask('start', asIs);
  }

  expand(): number {
    const { isSolution, choices, state } = this;
    if (this.depth >= this.watchedDepth) this.watchHeap();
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
      const returned: unknown = apply(state, choice);
      if (returned !== undefined && this.slips.watchesApply) this.slips.applied(state, returned);
    } catch (error) {
      throw this.failure(error, callback, choice);
    }
    this.made[depth] = choice;
    this.depth = depth + 1;
    return true;
  }

  leave(): void {
    const { undo, slips } = this;
    const choice = this.made[--this.depth];
    const before = slips.watchesUndo ? slips.beforeUndo() : undefined;
    try {
      undo(this.state, choice);
    } catch (error) {
      throw this.failure(error, 'undo', choice);
    }
    if (before !== undefined) slips.afterUndo(before);
  }

  heed(cutoff: Cutoff): void {
    this.cutoff = cutoff;
  }

  dive(dive: Dive, level: number): number {
    if (level >= this.watchedDepth) this.watchHeap();
    const descent = this.descent ?? this.startDiving(dive);
    try {
      this.depth = descent(level);
    } catch (error) {
      throw this.failureOfDive(error);
    }
    return this.depth;
  }

  /** These use nothing from this module, so that they can be copied. */
  specialize(copyOf: CopyOf): void {
    const { prototype } = DefinedSpace;
    this.expand = copyOf(prototype.expand);
    this.enter = copyOf(prototype.enter);
    this.leave = copyOf(prototype.leave);
    this.dive = copyOf(prototype.dive);
    this.solution = copyOf(prototype.solution);
    this.makeDescent = copyOf(makeDescent);
    this.descent = undefined;
  }

  solution(): unknown {
    const { copy, slips } = this;
    if (copy === undefined) return this.made.slice(0, this.depth);
    try {
      const solution = copy(this.state);
      if (slips.watchesSolutions) slips.handedOut(solution);
      return solution;
    } catch (error) {
      throw this.failure(error, 'solution');
    }
  }

  label(index: number): string {
    const choice = this.offered[this.depth][index];
    try {
      return String(this.definition.label?.(this.state, choice) ?? labelOf(choice));
    } catch (error) {
      throw this.failure(error, 'label', choice);
    }
  }

  reason(index: number): string | undefined {
    const choice = this.offered[this.depth][index];
    try {
      const reason = this.definition.why?.(this.state, choice);
      return reason ? labelOf(reason) : undefined;
    } catch (error) {
      throw this.failure(error, 'why', choice);
    }
  }

  shownState(): unknown {
    const { shownState = asIs } = this.definition;
    return shownState(this.state);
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
    callback: 'start' | 'key' | 'spent' | 'cost' | 'bound',
    check: (value: unknown) => Value,
  ): Value {
    try {
      return check(this.definition[callback]?.(this.state));
    } catch (error) {
      throw this.failure(error, callback);
    }
  }

  private startDiving(dive: Dive): (level: number) => number {
    const { definition, state, cutoff, slips } = this;
    this.descent = this.makeDescent({ definition, state, path: this, dive, cutoff, slips, checks: CHECKS });
    return this.descent;
  }

  private failure(cause: unknown, callback: string, ...choice: unknown[]): Error {
    const error = callbackError(callback, this.path(...choice), cause);
    for (const note of this.slips.notes) error.message += `; ${note}`;
    return error;
  }

  private failureOfDive(cause: unknown): unknown {
    const { failed, made } = this;
    if (!failed) return cause;
    this.failed = undefined;
    this.depth = failed.level;
    return this.failure(cause, failed.callback, made[failed.level]);
  }

  private watchHeap(): void {
    this.heapWatch ??= new HeapWatch(this.slips.notes);
    this.watchedDepth = this.heapWatch.look(this.depth);
  }

  // The copied methods cannot see this module's imports.
  private asVerdict(value: unknown): boolean {
    return asVerdict(value);
  }

  private asList(value: Iterable<unknown>): unknown[] {
    return asList(value);
  }
}

const CHECKS = { asVerdict, asList, asNumber };

const asIs = (value: unknown): unknown => value;
