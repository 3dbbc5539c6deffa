import { InputError } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Options } from './options.js';

/** A solution of which any part may be missing. */
export type Partly<Solution> =
  | undefined
  | null
  | (Solution extends ReadonlyMap<infer Key, infer Item>
      ? ReadonlyMap<Key, Partly<Item>>
      : Solution extends readonly unknown[]
        ? readonly Partly<Solution[number]>[]
        : Solution extends ReadonlySet<unknown> | Date
          ? Solution
          : Solution extends object
            ? { readonly [Key in keyof Solution]?: Partly<Solution[Key]> }
            : Solution);

/** Options of `find`, which `best` takes too. */
export interface FindOptions<Solution> extends Options {
  /** For a `Model`: an earlier solution to start from. Parts may be missing, or break the rules. */
  readonly hint?: Partly<NoInfer<Solution>>;
}

export function withHint(
  tree: Tree<unknown>,
  question: Question,
  { hint }: { readonly hint?: unknown },
): Question {
  if (hint === undefined || hint === null) return question;
  if (!tree.readHint) throw new InputError('hint is for a Model, and this problem is not one');
  return { ...question, hint: tree.readHint(hint) };
}
