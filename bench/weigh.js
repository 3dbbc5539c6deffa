// Preloaded into a command, to report its peak memory on descriptor 3.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('exit', () =>
    writeSync(3, JSON.stringify({ megabytes: process.resourceUsage().maxRSS / 1024 })),
  );
}
