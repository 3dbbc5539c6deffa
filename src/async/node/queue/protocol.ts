// What both ends of the queue must agree on: the names of keys, and the messages.
import { textOf } from '#import';
import type { Outcome } from '../../../core/job.js';
import { digestOf } from '../checkpoint-file.js';
import type { SentError } from '../messages.js';

/** Every key starts with this. Stored positions and users' access rules depend on it. */
export const PREFIX = 'tremaux-1';
/** It changes whenever the messages do, so that a worker never sees one that it cannot read. */
const VERSION = 2;
export const BUILT_IN_QUEUE: string = `built-in-${VERSION}`;

/** A module is known by its text, so that no path or code crosses the queue. */
export const queueOfModule = (url: string): string =>
  `module-${VERSION}-${digestOf(textOf(url)).slice(0, 24)}`;

export const jobSpecKey = (search: string): string => `${PREFIX}:search:${search}:problem-${VERSION}`;
export const positionKey = (search: string): string => `${PREFIX}:search:${search}:position`;
export const workersKey = (queue: string): string => `${PREFIX}:workers:${queue}`;

export interface SliceData {
  readonly search: string;
  /** An encoded SliceRequest. */
  readonly request: string;
}

/** A failure is the search's own. A refusal is one worker's, and another may do better. */
export type SliceReply =
  | { readonly kind: 'outcome'; readonly outcome: Outcome<unknown> }
  | { readonly kind: 'failure'; readonly error: SentError }
  | { readonly kind: 'refusal'; readonly reason: string };
