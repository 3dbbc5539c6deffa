import type { MessagePort } from 'node:worker_threads';
import { HELPER_ROLES } from '../../problems/helper-roles.js';
import type { HelperSpec } from './helpers.js';

/** Takes part in each piece of work that it is sent, until it is sent null. */
export function help(port: MessagePort, { role, plan, dismissal }: HelperSpec): void {
  const takePart = HELPER_ROLES[role](plan as never);
  port.on('message', (work) => {
    if (work) takePart(work as never, () => Atomics.load(dismissal, 0) !== 0);
    else port.close();
  });
}
