// One verb on the model that a module makes. Making the model is timed, and loading the module is not.
import { createJiti } from 'jiti';
import { best, count, explain, find } from 'tremaux';
import { best as bestOnThreads } from 'tremaux/async';

export const load = (file) => createJiti(import.meta.url, { interopDefault: false }).import(file);

export async function solve(verb, file, params, given) {
  const [{ default: make }, options] = [await load(file), JSON.parse(given)];
  return async () => {
    const model = make(JSON.parse(params));
    const run = options.threads ? bestOnThreads : { best, count, explain, find }[verb];
    const { complete, found, cost, costs, bound, value } = await run(model, options);
    return { figures: { complete, found, cost, costs, bound, names: value?.length } };
  };
}

/** How soon `explain` has some conflict, before it has shrunk it: the time of the first doubling of nodes that gives one. */
export async function refute(file, params) {
  const { default: make } = await load(file);
  for (let maxNodes = 250; ; maxNodes *= 2) {
    const start = performance.now();
    if (explain(make(JSON.parse(params)), { maxNodes }).found) return { ms: performance.now() - start };
  }
}
