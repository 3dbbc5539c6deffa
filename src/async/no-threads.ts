// Stands in for threads.ts outside Node.
import { InputError } from '../core/errors.js';

export function coreCount(): never {
  throw new InputError('the threads option needs Node.js');
}

export const startThreads: () => never = coreCount;
