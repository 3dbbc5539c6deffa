import type { createLogUpdate } from 'log-update';
import type { Progress } from '../async/index.js';
import { formatDuration } from '../core/words.js';

const QUIET_MS = 1000;

function describe({
  share,
  nodes,
  solutions,
  elapsedMs,
  remainingMs,
  workers,
  cost,
  bound,
}: Progress): string {
  const rate = ((1000 * nodes) / elapsedMs).toLocaleString('en-US', { notation: 'compact' });
  const left = remainingMs === null ? 'time left unknown' : `about ${formatDuration(remainingMs)} left`;
  const costs = Object.entries({ 'best cost': cost, bound }).map(([name, value]) =>
    typeof value === 'number' ? `${name} ${value}, ` : '',
  );
  return `${costs.join('')}${(100 * share).toFixed(1)}% done, ${solutions.toLocaleString('en-US')} found, ${rate} nodes/s, ${left}${workers === undefined ? '' : `, workers: ${workers}`}`;
}

/** A line on standard error that rewrites itself. It shows only on a terminal, and only in a long run. */
export class ProgressLine {
  private log: ReturnType<typeof createLogUpdate> | undefined;
  private loading: Promise<void> | undefined;

  show(progress: Progress): void {
    if (!process.stderr.isTTY || progress.elapsedMs < QUIET_MS) return;
    this.loading ??= import('log-update').then((library) => {
      this.log = library.createLogUpdate(process.stderr, { showCursor: true });
    });
    this.log?.(describe(progress));
  }

  clear(): void {
    this.log?.clear();
  }
}
