// The one registration: checkpoints, threads and workers find a verb here by its name.
import { InputError, show } from '../core/errors.js';
import { BEST } from './best.js';
import { COUNT } from './count.js';
import { FIND } from './find.js';
import { LIST } from './list.js';
import type { SearchVerb } from './search-verb.js';

const SEARCH_VERBS: readonly SearchVerb[] = [COUNT, LIST, FIND, BEST];

export function verbNamed(name: unknown): SearchVerb {
  const verb = SEARCH_VERBS.find((each) => each.name === name);
  if (!verb) throw new InputError(`there is no verb ${show(name)}`);
  return verb;
}
