// The paths of a neighbor function whose graph is large. It is discovered whole only for a verb that needs that.
import { type JobOffer, offer } from '../../core/job.js';
import { NO_SOLUTIONS, type Offers, openedBy, opening, type Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { DiscoveringSearch, type Exploration } from './discovering-search.js';

export interface Undiscovered {
  readonly whole: () => Tree<unknown[]>;
  /** For `find` and for `best`, unless some rule calls for the whole graph. */
  readonly explorations: Partial<Record<string, Exploration<unknown>>>;
  /** The part that has been discovered, as plain data. */
  readonly sample: unknown;
  readonly goal: Tree<unknown>['goal'];
  readonly identity: string | undefined;
}

export function undiscoveredTree({
  whole: discover,
  explorations,
  sample,
  goal,
  identity,
}: Undiscovered): Tree<unknown[]> {
  const notes: string[] = [];
  function whole(): Tree<unknown[]> {
    const tree = discover();
    if (notes.length === 0) notes.push(...(tree.notes ?? []));
    return tree;
  }
  const offers = (): Required<Offers<unknown[]>> => whole().offers as Required<Offers<unknown[]>>;
  const subject = {
    scheme: 'paths/1',
    open: () => NO_SOLUTIONS,
    holdsFunctions: false,
    data: () => ({ args: [sample] }),
  };
  // It is lazy, so that the graph is discovered only if the first offer is passed over.
  function* searches(question: Question): Generator<JobOffer<unknown[]>> {
    const exploration = explorations[question.verb];
    if (exploration) yield { ...offer(new DiscoveringSearch(exploration, subject, question)), isLocal: true };
    yield* offers()[question.verb as 'find' | 'best'](question);
  }
  return {
    scheme: 'paths/1',
    goal,
    notes,
    identity,
    ...openedBy(() => opening(whole())),
    scene: () => whole().scene?.(),
    recipe: () => (whole() as Required<Tree<unknown[]>>).recipe(),
    unweightedRecipe: () => (whole().unweightedRecipe ?? (whole() as Required<Tree<unknown[]>>).recipe)(),
    offers: {
      find: searches,
      best: searches,
      count: (question) => offers().count(question),
      sample: (drawing) => offers().sample(drawing),
      ranked: (effort) => offers().ranked(effort),
      marginals: (effort) => offers().marginals(effort),
      histogram: (effort) => offers().histogram(effort),
    },
  };
}
