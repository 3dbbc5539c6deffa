import { InputError } from '../core/errors.js';

/** The environment keeps a password out of the list of processes. */
export function queueUrl(flag: string | true | undefined): string {
  const url = typeof flag === 'string' ? flag : process.env.TREMAUX_QUEUE;
  if (!url) throw new InputError('give the URL of Redis, with --queue redis://host or in TREMAUX_QUEUE');
  return url;
}
