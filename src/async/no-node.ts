// Stands in for node/index.ts outside Node.
import { InputError } from '../core/errors.js';

const needsNode = (what: string) => (): never => {
  throw new InputError(`${what} needs Node.js`);
};

export const coreCount = (): number => 1;
export const startThreads: () => never = needsNode('the threads option');
export const lendHelpers: () => never = startThreads;
export const openCheckpoint: () => never = needsNode('the checkpoint option');
export const openCluster: () => never = needsNode('the queue option');
export const mergeParts: () => never = needsNode('merge');
export const serveQueue: () => never = needsNode('serve');
export const openRemoteVerb: () => never = needsNode('the background option');
