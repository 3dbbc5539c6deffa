import { constants } from 'node:os';
import type { Command } from 'commander';
import { tell } from './output.js';
import { queueUrl } from './queue-url.js';
import { onSignal } from './signals.js';
import { parseWhole } from './units.js';

interface Flags {
  queue?: string | true;
  threads?: number;
  gpu?: boolean;
}

async function work(modules: string[], { queue, threads, gpu }: Flags): Promise<void> {
  const { serve } = await import('../async/verbs.js');
  const stopping = new AbortController();
  onSignal((signal) => {
    process.exitCode = 128 + constants.signals[signal];
    stopping.abort();
  }, false);
  await serve({ queue: queueUrl(queue), threads, gpu, modules, signal: stopping.signal, onNote: tell });
}

export function declareWorker(program: Command): void {
  program
    .command('worker')
    .description('do the tasks of any search on a queue, until stopped')
    .argument('[modules...]', 'files whose problems to serve, besides the built-in ones')
    .option('--queue [url]', 'the Redis server (default: $TREMAUX_QUEUE)')
    .option('--threads <n>', 'how many threads (default: every core, or none with --gpu)', parseWhole)
    .option('--gpu', 'count queens on the GPU')
    .action(work);
}
