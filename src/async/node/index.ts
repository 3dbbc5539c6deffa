// All that needs Node. What few runs use is loaded only when they do.
import type { Checkpoint } from './checkpoint.js';
import type { Merged } from './merge.js';
import type { Cluster } from './queue/cluster.js';
import type { ServeOptions } from './queue/serve.js';
import type { RemoteVerb } from './remote-verb.js';

export { lendHelpers } from './helpers.js';
export { coreCount, startThreads } from './threads.js';

export async function openCheckpoint(...args: Parameters<typeof Checkpoint.open>): Promise<Checkpoint> {
  return (await import('./checkpoint.js')).Checkpoint.open(...args);
}

export async function openCluster(...args: Parameters<typeof Cluster.open>): Promise<Cluster> {
  return (await import('./queue/cluster.js')).Cluster.open(...args);
}

export async function mergeParts(files: readonly string[]): Promise<Merged> {
  return (await import('./merge.js')).mergeParts(files);
}

export async function serveQueue(options: ServeOptions): Promise<void> {
  return (await import('./queue/serve.js')).serveQueue(options);
}

export async function openRemoteVerb(...args: ConstructorParameters<typeof RemoteVerb>): Promise<RemoteVerb> {
  return new (await import('./remote-verb.js')).RemoteVerb(...args);
}
