// The stored format, which docs/long-searches.md describes. Every later release must read what this one writes.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Broken } from '../../core/costs.js';
import { InputError } from '../../core/errors.js';
import type { Position } from '../../core/position.js';
import { readPosition } from '../../core/read-position.js';
import { unpack } from './pack.js';
import { replaceFile } from './replace-file.js';

const FORMAT = 1;

/** What a search has come to so far. */
export interface CheckpointState {
  readonly verb: string;
  /** Whether nothing is left to do, in this shard if it is one. */
  readonly finished: boolean;
  readonly position: Position;
  /** In decimal digits: what `count` has counted, in units, or the solutions that the other verbs have given. */
  readonly count: string;
  readonly unitsPerSolution: string;
  /** Of `find` and `best`. */
  readonly solution?: {
    /** As V8 serializes it, in base 64. Absent if that would not bring it back whole. */
    readonly serialized?: string;
    /** As the command prints it. */
    readonly text?: string;
    readonly cost?: string;
    /** Each is absent if it would be empty. */
    readonly laterCosts?: readonly number[];
    readonly broken?: readonly Broken[];
  };
  readonly notes: readonly string[];
  /** Why the answer is not proved, though the search is finished. */
  readonly doubt?: string;
}

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex');

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(Reflect.get(value, key))]));
}

/** The keys are sorted so that the checksum survives tools and databases that reorder them. */
const checksumOf = (state: object): string => digestOf(JSON.stringify(withSortedKeys(state)));

/** Undefined if there is no such file. */
export function readText(file: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new InputError(`${file}: ${(error as Error).message}`);
  }
}

export function parseState(file: string, text: string): CheckpointState {
  try {
    const { tremaux, format, checksum, ...state } = Object(JSON.parse(text));
    if (tremaux !== 'checkpoint') throw new InputError('this is not a checkpoint');
    if (format > FORMAT) throw new InputError('this checkpoint comes from a newer version of Tremaux');
    if (format !== FORMAT || checksum !== checksumOf(state))
      throw new InputError('this checkpoint is damaged: its checksum does not match');
    readPosition(state.position);
    return state;
  } catch (error) {
    const fault =
      text === ''
        ? 'this file is empty: delete it to start afresh'
        : 'this checkpoint is damaged, or is none: it is not whole JSON';
    throw new InputError(`${file}: ${error instanceof InputError ? error.message : fault}`);
  }
}

/** Undefined if it was not stored, or another runtime or a later V8 stored it. A search then finds it again from its position. */
export function storedSolution({ solution }: CheckpointState): { solution: unknown } | undefined {
  try {
    return solution?.serialized ? { solution: unpack(solution.serialized) } : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the text that it wrote. */
export function writeState(file: string, state: CheckpointState): string {
  const checksum = checksumOf(state);
  const text = `${JSON.stringify({ tremaux: 'checkpoint', format: FORMAT, ...state, checksum })}\n`;
  replaceFile(file, text);
  return text;
}
