import { InputError, show } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Options } from './options.js';

const MOST_NAMED = 5;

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
  /** For a `Model` or `tours`: an earlier solution to start from. Parts may be missing, or break the rules. */
  readonly hint?: Partly<NoInfer<Solution>>;
  /** The most memory, on each thread, for remembering keys, or the vertices of a neighbor function. The default is 512. */
  readonly memoMegabytes?: number;
}

export function withHint(
  tree: Tree<unknown>,
  question: Question,
  { hint }: { readonly hint?: unknown },
): Question {
  if (hint === undefined || hint === null) return question;
  if (!tree.readHint) throw new InputError('hint is for a Model or for tours, and this problem is neither');
  const misfits: string[] = [];
  const values = tree.readHint(hint, (place, given, wanted) =>
    misfits.push(`${place || 'the whole'} is ${show(given)}, not ${wanted}`),
  );
  const more = misfits.length > MOST_NAMED ? `; and ${misfits.length - MOST_NAMED} more` : '';
  const notes =
    misfits.length > 0
      ? [`parts of the hint are left out: ${misfits.slice(0, MOST_NAMED).join('; ')}${more}`]
      : [];
  if (values.length === 0) notes.push('the hint has no effect: no part of it is a part of a solution');
  return { ...question, hint: values, notes };
}
