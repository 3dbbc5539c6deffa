import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.js';
import type { Search } from '../../verbs/search.js';
import {
  type CheckpointState,
  digestOf,
  parseState,
  readText,
  storedSolution,
  writeState,
} from './checkpoint-file.js';
import { claim } from './claim.js';
import { pack, unpack } from './pack.js';

function serializedWhole(solution: unknown): string | undefined {
  try {
    const packed = pack(solution);
    return isDeepStrictEqual(unpack(packed), solution) ? packed : undefined;
  } catch {
    return undefined;
  }
}

/** Through links, so that each file has one name, and a save replaces the file and not the link. */
function realPath(file: string): string {
  if (existsSync(file)) return realpathSync(file);
  if (!existsSync(dirname(file))) throw new InputError(`${file}: no such folder`);
  return join(realpathSync(dirname(file)), basename(file));
}

/** A checkpoint file, held by this run. */
export class Checkpoint {
  readonly file: string;
  /** What the file held at the start. */
  readonly earlier: CheckpointState | undefined;
  readonly close: () => void;
  private readonly path: string;
  private text: string | undefined;

  static async open(file: string): Promise<Checkpoint> {
    const path = realPath(file);
    const release = await claim(`tremaux-${digestOf(path).slice(0, 24)}`);
    if (!release) throw new InputError(`${file}: this checkpoint is in use by a live run`);
    try {
      return new Checkpoint(file, path, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  private constructor(file: string, path: string, release: () => void) {
    this.file = file;
    this.path = path;
    this.close = release;
    this.text = readText(file);
    this.earlier = this.text === undefined ? undefined : parseState(file, this.text);
  }

  /** Gives the search what the file holds beyond its position. */
  restore(search: Search<unknown>): void {
    if (!this.earlier) return;
    search.restore({ count: this.earlier.count, held: storedSolution(this.earlier) }, this.file);
  }

  stateOf(search: Search<unknown>, render?: (solution: unknown) => string): CheckpointState {
    const position = search.position();
    const { count, held } = search.findings(position);
    const finished = search.isFinishedAt(position);
    return {
      verb: search.question.verb,
      finished,
      position,
      count,
      unitsPerSolution: String(search.job.unitsPerSolution ?? 1n),
      solution: held && {
        serialized: serializedWhole(held.solution),
        text: render?.(held.solution),
        cost: held.costs?.[0].toString(),
        laterCosts: held.costs?.[1] === undefined ? undefined : held.costs.slice(1),
        broken: held.broken?.length ? held.broken : undefined,
      },
      notes: search.tree.notes ?? [],
      doubt: finished ? search.doubt() : undefined,
    };
  }

  /** The lock does not reach other machines, so a file that has changed since the last save is left to whoever changed it. */
  write(state: CheckpointState): void {
    const found = readText(this.path);
    if (found !== undefined && found !== this.text)
      throw new InputError(`${this.file}: this checkpoint is in use by a live run elsewhere`);
    this.text = writeState(this.path, state);
  }
}
