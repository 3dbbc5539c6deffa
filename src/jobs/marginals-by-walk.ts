import type { Effort, Marginals } from '../core/effort.js';
import { InputError, show } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';
import { MOST_VALUES } from './distributions.js';
import { visitSolutions } from './visit.js';

const MAX_DEPTH = 1000;

/** One place in the solutions. It has either values, or parts. */
interface Place {
  readonly counts: Map<unknown, number>;
  readonly parts: Map<unknown, Place> | undefined;
  readonly kind: 'list' | 'map' | 'object' | 'value';
}

class Places {
  values = 0;
  private readonly items: ReadonlySet<unknown>;

  constructor(items: ReadonlySet<unknown>) {
    this.items = items;
  }

  placeFor(given: unknown, depth = 0): Place {
    const kind = this.kindOf(given);
    if (depth > MAX_DEPTH)
      throw new InputError('marginals needs solutions that are nested 1,000 deep at most');
    const entries = kind === 'value' ? undefined : entriesOf(given as object);
    return {
      kind,
      counts: new Map(),
      parts: entries && new Map(entries.map(([key, part]) => [key, this.placeFor(part, depth + 1)])),
    };
  }

  /** False if it has another shape. */
  add({ kind, counts, parts }: Place, given: unknown): boolean {
    if (this.kindOf(given) !== kind) return false;
    if (parts) {
      const entries = entriesOf(given as object);
      return (
        entries.length === parts.size &&
        entries.every(([key, part]) => parts.has(key) && this.add(parts.get(key) as Place, part))
      );
    }
    const count = counts.get(given) ?? 0;
    counts.set(given, count + 1);
    this.values += Number(count === 0);
    return true;
  }

  private kindOf(given: unknown): Place['kind'] {
    if (typeof given !== 'object' || given === null || this.items.has(given)) return 'value';
    return given instanceof Map ? 'map' : Symbol.iterator in given ? 'list' : 'object';
  }
}

const entriesOf = (given: object): [unknown, unknown][] =>
  given instanceof Map
    ? [...given]
    : Symbol.iterator in given
      ? [...Array.from(given as Iterable<unknown>).entries()]
      : Object.entries(given);

function countsAt({ kind, counts, parts }: Place): unknown {
  if (!parts) {
    const entries = Array.from(counts, ([value, count]) => [value, BigInt(count)] as const);
    const areOrdered = entries.every(([value]) => typeof value === 'number' || typeof value === 'boolean');
    return new Map(areOrdered ? entries.sort(([a], [b]) => Number(a) - Number(b)) : entries);
  }
  const entries = Array.from(parts, ([key, part]) => [key, countsAt(part)] as const);
  return kind === 'map'
    ? new Map(entries)
    : kind === 'list'
      ? entries.map(([, part]) => part)
      : Object.fromEntries(entries);
}

/** `items` are the user's own objects, which count as values. With no solution there is no shape, and so no value. */
export function* marginalsByWalk(
  tree: Tree<unknown>,
  items: ReadonlySet<unknown>,
  effort: Effort,
): Steps<Marginals | 'memory'> {
  const places = new Places(items);
  let first: { solution: unknown; place: Place } | undefined;
  let total = 0;
  yield* visitSolutions(new Walk(tree, effort.question), effort, (space) => {
    const solution = space.solution();
    first ??= { solution, place: places.placeFor(solution) };
    if (!places.add(first.place, solution))
      throw new InputError(
        `marginals needs solutions of one shape, and these two differ: ${show(first.solution)} and ${show(solution)}`,
      );
    total++;
    return places.values <= MOST_VALUES;
  });
  return places.values <= MOST_VALUES
    ? { total: BigInt(total), value: first && countsAt(first.place) }
    : 'memory';
}
