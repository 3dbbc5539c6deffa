import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.js';
import type { Position } from '../../core/position.js';
import type { Search } from '../../verbs/search.js';
import { digestOf, parseStanding, readText, type Standing, writeStanding } from './checkpoint-file.js';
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
  readonly earlier: Standing | undefined;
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
    this.earlier = this.text === undefined ? undefined : parseStanding(file, this.text);
  }

  /** Gives a finished `find` its solution back. */
  restore(search: Search<unknown>): void {
    const serialized = this.earlier?.solution?.serialized;
    if (serialized && search.question.verb === 'find') search.adopt(unpack(serialized));
  }

  /** `listed` is for a listing, and counts what this run has handed out. */
  standingOf(
    search: Search<unknown>,
    position: Position,
    listed: bigint,
    render?: (solution: unknown) => string,
  ): Standing {
    const {
      question: { verb },
      ledger: { batches, incumbent, count },
      job,
      tree,
    } = search;
    const [found] = verb === 'find' ? batches : [];
    const solution = found ? found.solutions[0] : incumbent?.solution;
    const counts: Partial<Record<string, bigint>> = {
      count,
      list: BigInt(this.earlier?.count ?? 0) + listed,
    };
    return {
      verb,
      finished: found !== undefined || position.tasks.length === 0,
      position,
      count: String(counts[verb] ?? Number(Boolean(found || incumbent))),
      unitsPerSolution: String(job.unitsPerSolution ?? 1n),
      solution: (found || incumbent) && {
        serialized: serializedWhole(solution),
        text: render?.(solution),
        cost: incumbent && String(search.costOf(incumbent.score)),
      },
      notes: tree.notes ?? [],
    };
  }

  /** The lock does not reach other machines, so a file that has changed since the last save is left to whoever changed it. */
  write(standing: Standing): void {
    const found = readText(this.path);
    if (found !== undefined && found !== this.text)
      throw new InputError(`${this.file}: this checkpoint is in use by a live run elsewhere`);
    this.text = writeStanding(this.path, standing);
  }
}
