// Checks a user's exact cover problem, and numbers its items, colors and options.
import { InputError, requireInteger, requireKnownKeys, show } from '../../core/errors.js';
import type { CoverDefinition, CoverOption, DetailedOption, MultipleItem, Name } from './definition.js';
import { itemSizes, type Matrix } from './matrix.js';

/** A JavaScript Map holds no more than 2^24. */
export const MAX_ITEMS = 16_000_000;
const MAX_ENTRIES = 50_000_000;
const MAX_COST = 1e100;
const MOST_NAMED = 3;

export interface Cover {
  /** The places among the user's options of those that the matrix leaves out. */
  readonly ignored?: readonly number[];
  readonly matrix: Matrix;
  readonly names: readonly string[];
  /** By color number. */
  readonly colorNames: readonly string[];
  /** What stands for each option of the matrix in a solution. */
  readonly data: readonly unknown[];
  /** Absent if no option has a cost. */
  readonly costs: Float64Array | undefined;
  readonly notes: readonly string[];
}

function requireList<Element>(name: string, list: Iterable<Element>): Iterable<Element> {
  if (typeof list === 'object' && typeof list?.[Symbol.iterator] === 'function') return list;
  throw new InputError(`${name} must be a list, not ${show(list)}`);
}

function spell(name: Name, kind: string): string {
  if (typeof name === 'string' || typeof name === 'number') return String(name);
  throw new InputError(`${kind} is named by a string or a number, not ${show(name)}`);
}

function readTimes(item: MultipleItem): [least: number, most: number] {
  requireKnownKeys('a primary item', item, ['name', 'times']);
  const { name, times } = item;
  const [least, most] = Array.isArray(times) && times.length === 2 ? times : [times, times];
  requireInteger(`the least times of item ${show(name)}`, least, 0, MAX_ENTRIES);
  return [
    least,
    most === Infinity ? most : requireInteger(`the most times of item ${show(name)}`, most, least),
  ];
}

/** Takes a problem a piece at a time, items first, so that a fault can be reported with its place. */
export class CoverBuilder {
  private readonly numbers = new Map<string, number>();
  private readonly least: number[] = [];
  private readonly most: number[] = [];
  private readonly colorNumbers = new Map<string, number>();
  private readonly colorNames: string[] = [''];
  private readonly starts: number[] = [0];
  private readonly itemAt: number[] = [];
  private readonly colorAt: number[] = [];
  /** Each item's latest entry. */
  private readonly latest: number[] = [];
  private readonly data: unknown[] = [];
  private readonly costs: number[] = [];
  private hasCosts = false;
  private readonly ignored: number[] = [];

  addPrimary(item: Name | MultipleItem): void {
    const isMultiple = typeof item === 'object' && item !== null;
    const [least, most] = isMultiple ? readTimes(item) : [1, 1];
    this.addItem(isMultiple ? item.name : item);
    this.least.push(least);
    this.most.push(most);
  }

  addItem(name: Name): void {
    const text = spell(name, 'an item');
    if (this.numbers.has(text)) throw new InputError(`the item ${show(name)} is listed twice`);
    if (this.numbers.size === MAX_ITEMS)
      throw new InputError(`a problem may have ${MAX_ITEMS.toLocaleString('en-US')} items at most`);
    this.numbers.set(text, this.numbers.size);
    this.latest.push(-1);
  }

  addOption(option: CoverOption): void {
    if (!Array.isArray(option)) requireKnownKeys('an option', option, ['items', 'colors', 'cost', 'data']);
    const {
      items,
      colors,
      cost,
      data = option,
    } = (Array.isArray(option) ? { items: option } : option) as DetailedOption;
    if (cost !== undefined && !(typeof cost === 'number' && Math.abs(cost) <= MAX_COST)) {
      throw new InputError(`a cost must be a number from -${MAX_COST} to ${MAX_COST}, not ${show(cost)}`);
    }
    const start = this.itemAt.length;
    for (const name of requireList('items', items)) this.addEntry(this.numberOf(name), name, start);
    if (colors !== undefined) this.paint(colors, start);
    this.hasCosts ||= cost !== undefined;

    let entry = start;
    while (entry < this.itemAt.length && this.itemAt[entry] >= this.least.length) entry++;
    if (entry < this.itemAt.length) {
      this.starts.push(this.itemAt.length);
      this.data.push(data);
      this.costs.push(cost ?? 0);
    } else {
      for (const item of this.itemAt.splice(start)) this.latest[item] = -1;
      this.colorAt.length = start;
      this.ignored.push(this.data.length + this.ignored.length);
    }
  }

  build(): Cover {
    const { least, most, data, colorNames } = this;
    const isPlain = least.every((times, item) => times === 1 && most[item] === 1);
    const reachable = (times: number, item: number): number =>
      Math.min(times, Math.max(least[item], data.length));
    const matrix: Matrix = {
      primaries: least.length,
      items: this.numbers.size,
      colors: this.colorNumbers.size,
      options: data.length,
      starts: new Int32Array(this.starts),
      itemAt: new Int32Array(this.itemAt),
      colorAt: new Int32Array(this.colorAt),
      times: isPlain
        ? undefined
        : { least: new Int32Array(least), most: new Int32Array(most.map(reachable)) },
    };
    const names = [...this.numbers.keys()];
    const notes = this.noteShortages(matrix, names);
    if (this.ignored.length > 0) {
      notes.push(
        this.ignored.length === 1
          ? '1 option has no primary item, and is ignored'
          : `${this.ignored.length} options have no primary item, and are ignored`,
      );
    }
    return {
      matrix,
      names,
      colorNames,
      data,
      costs: this.hasCosts ? new Float64Array(this.costs) : undefined,
      notes,
      ignored: this.ignored,
    };
  }

  private numberOf(name: Name): number {
    const item = this.numbers.get(spell(name, 'an item'));
    if (item !== undefined) return item;
    const lowered = String(name).toLowerCase();
    const twin = [...this.numbers.keys()].find((other) => other.toLowerCase() === lowered);
    throw new InputError(
      `unknown item ${show(name)}${twin === undefined ? '' : `; did you mean ${show(twin)}?`}`,
    );
  }

  private addEntry(item: number, name: Name, start: number): void {
    if (this.latest[item] >= start)
      throw new InputError(`the item ${show(name)} is repeated within an option`);
    if (this.itemAt.length === MAX_ENTRIES)
      throw new InputError(
        `the options may name ${MAX_ENTRIES.toLocaleString('en-US')} items in all, at most`,
      );
    this.latest[item] = this.itemAt.push(item) - 1;
    this.colorAt.push(0);
  }

  /** A colored item may be among the option's `items` too. */
  private paint(colors: NonNullable<DetailedOption['colors']>, start: number): void {
    if (typeof colors !== 'object' || colors === null || Symbol.iterator in colors) {
      throw new InputError(`colors must be an object such as { x: 'red' }, not ${show(colors)}`);
    }
    for (const [name, color] of Object.entries(colors)) {
      if (color === undefined) continue;
      const item = this.numberOf(name);
      if (item < this.least.length)
        throw new InputError(`the item ${show(name)} is primary, and so cannot have a color`);
      if (this.latest[item] < start) this.addEntry(item, name, start);
      const key = `${item}:${spell(color, 'a color')}`;
      if (!this.colorNumbers.has(key)) this.colorNumbers.set(key, this.colorNames.push(String(color)) - 1);
      this.colorAt[this.latest[item]] = this.colorNumbers.get(key) as number;
    }
  }

  private noteShortages(matrix: Matrix, names: readonly string[]): string[] {
    const sizes = itemSizes(matrix);
    const short = [...this.least.keys()].filter((item) => sizes[item] < this.least[item]);
    const notes = short.slice(0, MOST_NAMED).map((item) => {
      const name = show(names[item]);
      const fault =
        sizes[item] === 0
          ? `no option covers the item ${name}`
          : `the item ${name} needs ${this.least[item]} options, but is in ${sizes[item]}`;
      return `${fault}, so there is no solution`;
    });
    return short.length > MOST_NAMED
      ? [...notes, `too few options cover ${short.length - MOST_NAMED} more of the items`]
      : notes;
  }
}

export function readCover({ primary, secondary = [], options }: CoverDefinition): Cover {
  const builder = new CoverBuilder();
  for (const item of requireList('primary', primary)) builder.addPrimary(item);
  for (const name of requireList('secondary', secondary)) builder.addItem(name);
  let index = 0;
  for (const option of requireList('options', options)) {
    try {
      builder.addOption(option);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`options[${index}]: ${error.message}`) : error;
    }
    index++;
  }
  return builder.build();
}
