import type { Goal } from '../../core/protocol.js';

/** An item's name, or a color. They are compared as text, so 7 and '7' are the same. */
export type Name = string | number;

/** A primary item that is to be covered some number of times other than once. */
export interface MultipleItem {
  readonly name: Name;
  /** A number, or the least and the most. The most may be `Infinity`. */
  readonly times: number | readonly [least: number, most: number];
}

/** An option with more to it than its items. */
export interface DetailedOption {
  readonly items: readonly Name[];
  /** Secondary items that the option shares with any others that give them the same color. */
  readonly colors?: Readonly<Record<Name, Name | undefined>>;
  /** For `best`. The default is 0. */
  readonly cost?: number;
  /** What stands for the option in a solution. The default is the option itself. */
  readonly data?: unknown;
}

/** A list of items, or an object that adds colors, a cost or your own data. */
export type CoverOption = readonly Name[] | DetailedOption;

/** What stands for an option in a solution. */
export type Chosen<Option> = Option extends { readonly data: infer Data }
  ? Data
  : Option extends { readonly data?: infer Data }
    ? 'data' extends keyof Option
      ? Exclude<Data, undefined> | Option
      : Option
    : Option;

/** What `exactCover` takes: the items, and the options that cover them. */
export interface CoverDefinition<Option extends CoverOption = CoverOption> {
  /** The items to cover: each exactly once, unless it says otherwise. */
  readonly primary: Iterable<Name | MultipleItem>;
  /** The items to cover at most once, or any number of times in one color. */
  readonly secondary?: Iterable<Name>;
  readonly options: Iterable<Option>;
  /** What `best` does with the total cost. The default is `'minimize'`. */
  readonly goal?: Goal;
}
