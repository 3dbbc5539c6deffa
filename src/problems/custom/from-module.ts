import { requireArity } from '../../core/arguments.js';
import { callbackError, InputError, show } from '../../core/errors.js';
import type { ProblemData, Tree } from '../../core/protocol.js';
import type { Restriction } from '../../core/question.js';
import type { Steps } from '../../core/steps.js';
import { dataOf, holdsFunctions, sampledData } from '../../verbs/fingerprint.js';
import { readIdentity } from '../../verbs/identity.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { PendingModule } from './pending-module.js';

function asJson(params: unknown): string | undefined {
  const plainOnly = function (this: Record<string, unknown>, name: string, value: unknown): unknown {
    const given = this[name];
    const isPlain =
      typeof given === 'object' && given !== null
        ? Array.isArray(given) || Object.prototype.toString.call(given) === '[object Object]'
        : given === null ||
          given === undefined ||
          ['string', 'boolean'].includes(typeof given) ||
          Number.isFinite(given);
    if (!isPlain) throw new InputError(`params must be plain JSON, and ${name ? show(name) : 'this'} is not`);
    return value;
  };
  return JSON.stringify(params, plainOnly);
}

export async function locateModule(url: string | URL): Promise<string> {
  const location = (await import('#import')).locate(url);
  if (location === undefined) throw new InputError(`${url}: no such file`);
  return location;
}

export async function moduleAt(url: string | URL): ReturnType<typeof import('#import').importModule> {
  const { importModule } = await import('#import');
  const location = await locateModule(url);
  try {
    return await importModule(location);
  } catch (cause) {
    throw new InputError(
      `${url} could not be loaded: ${cause instanceof Error ? cause.message : show(cause)}`,
      { cause },
    );
  }
}

/**
 * Loads the default export of a JavaScript or TypeScript file: a problem, or a function of `params`
 * that returns one. Every thread can load it the same way, so the problem can run on threads.
 * A relative path starts from the working folder.
 *
 * @example
 * const sums = await fromModule('examples/combination-sum.ts', { numbers: [2, 3], total: 6 });
 * [...sums]; // [[2, 2, 2], [3, 3]]
 */
export function fromModule<Solution = unknown>(
  url: string | URL,
  params?: unknown,
): Promise<Problem<Solution>> {
  try {
    requireArity('fromModule', 2, arguments);
    const json = asJson(params);
    const recipe = { factory: 'fromModule', args: [String(url), copyOfParams(json)] };
    return new PendingModule(recipe, () => loadProblem<Solution>(url, json));
  } catch (error) {
    return Promise.reject(error);
  }
}

const copyOfParams = (json: string | undefined): unknown =>
  json === undefined ? undefined : JSON.parse(json);

/** The problem that a module's default export stands for. */
export async function problemOf<Solution>(
  exported: unknown,
  name: string,
  json?: string,
): Promise<Problem<Solution>> {
  if (typeof exported !== 'function' && json !== undefined) {
    throw new InputError(`${name} takes no params: its default export is not a function`);
  }
  // A function that expects an argument gets an empty object, so that its fields' defaults apply.
  const argument = (make: { length: number }): unknown =>
    json === undefined && make.length > 0 ? {} : copyOfParams(json);
  let loaded: Problem<Solution>;
  try {
    loaded =
      typeof exported === 'function' ? await exported(argument(exported)) : (exported as Problem<Solution>);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw callbackError(`the default export of ${name}`, [], cause);
  }
  if (typeof loaded?.open !== 'function') {
    throw new InputError(
      `${name} must export as its default a problem, such as problem({ ... }), or a function that returns one`,
    );
  }
  return loaded;
}

async function loadProblem<Solution>(
  url: string | URL,
  json: string | undefined,
): Promise<Problem<Solution>> {
  const module = await moduleAt(url);
  const location = await locateModule(url);
  const { built, sources, unseenReads } = await module.build(json, () =>
    problemOf<Solution>(module.exports.default, String(url), json),
  );
  // The file may move between a position and its resumption, so where it lies is no part of its identity.
  const text = (await import('#import')).textOf(location);
  const inModule = (tree: Tree<Solution>, ...restrictions: Restriction[]): Tree<Solution> => ({
    ...tree,
    holdsFunctions: holdsFunctions(tree),
    recipe: () => ({
      factory: 'fromModule',
      args: [location, copyOfParams(json), ...restrictions],
      *sampledArgs(): Steps<unknown> {
        return [text, json, ...(yield* sampledData(tree.recipe?.()))];
      },
    }),
    data(): ProblemData {
      const { args, names } = dataOf(tree);
      return { args: [text, json, args], names };
    },
  });
  const { identity, former, narrow } = built;
  const isKnown = identity !== undefined || (sources !== undefined && unseenReads === undefined);
  const known = {
    identity: isKnown ? readIdentity([identity, sources]) : undefined,
    sources: { files: [...(sources ?? []), `identity ${identity}`], unseenReads },
  };
  return problemFrom({
    ...inModule(built),
    ...known,
    former: former && (() => inModule(former())),
    narrow: narrow && ((restriction) => ({ ...inModule(narrow(restriction), restriction), ...known })),
  });
}
