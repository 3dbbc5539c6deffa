import { InputError } from '../../core/errors.js';
import type { Shard } from '../../core/position.js';
import type { BestResult, FindResult, Result } from '../../core/result.js';
import { parseStanding, readText, type Standing } from './checkpoint-file.js';
import { unpack } from './pack.js';

const MOST_NAMED = 20;

/** The result that the verb would have given in one run. For `list`, `value` is how many solutions the parts listed. */
export type Merged = (Result<bigint> | FindResult<unknown> | BestResult<unknown>) & {
  /** The solution as the command prints it, if the command found it. */
  readonly text?: string;
};

interface Part extends Standing {
  readonly file: string;
  readonly shard: Shard;
}

function readPart(file: string): Part {
  const text = readText(file);
  if (text === undefined) throw new InputError(`${file}: no such file`);
  const standing = parseStanding(file, text);
  return { ...standing, file, shard: standing.position.shard ?? { index: 1, count: 1 } };
}

function inBrief(names: readonly unknown[]): string {
  return (
    names.slice(0, MOST_NAMED).join(', ') +
    (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '')
  );
}

function requireWhole(parts: readonly Part[]): void {
  const [first] = parts;
  const searchOf = ({ position: { fingerprint, scheme, division }, shard }: Part): string =>
    String([fingerprint, scheme, division, shard.count]);
  const files = new Map<number, string>();
  for (const part of parts) {
    const { file, shard } = part;
    if (searchOf(part) !== searchOf(first)) {
      throw new InputError(
        `${file} does not match ${first.file}: its verb, problem, input, seed, version, use of the GPU or number of shards differs`,
      );
    }
    if (files.has(shard.index))
      throw new InputError(
        `shard ${shard.index}/${shard.count} is repeated: in ${files.get(shard.index)} and in ${file}`,
      );
    files.set(shard.index, file);
  }
  const { count } = first.shard;
  const missing = Array.from({ length: count }, (_, place) => place + 1).filter((index) => !files.has(index));
  if (missing.length > 0)
    throw new InputError(`missing shards: ${inBrief(missing.map((index) => `${index}/${count}`))}`);
  const unfinished = parts.flatMap(({ finished, file }) => (finished ? [] : [file]));
  if (unfinished.length > 0)
    throw new InputError(`unfinished: ${inBrief(unfinished)}; run the same command again to go on`);
}

export function mergeParts(files: readonly string[]): Merged {
  const startedAt = performance.now();
  if (!Array.isArray(files) || files.length === 0)
    throw new InputError('merge takes a list of checkpoint files');
  const parts = files.map(readPart);
  requireWhole(parts);
  const [{ verb, notes, unitsPerSolution }] = parts;
  const total = parts.reduce((sum, { count }) => sum + BigInt(count), 0n) / BigInt(unitsPerSolution);
  const stats = { nodes: 0, solutions: Number(total), elapsedMs: performance.now() - startedAt };
  const whole = { complete: true, stoppedBy: null, stats, notes, position: null };
  if (verb === 'count' || verb === 'list') return { value: total, ...whole };

  const score = ({ position }: Part): number => Number(position.best?.score ?? 0);
  const [winner] = parts
    .filter(({ solution }) => solution !== undefined)
    .sort((a, b) => score(a) - score(b) || a.shard.index - b.shard.index);
  if (!winner?.solution)
    return { value: undefined, ...whole, found: false, ...(verb === 'best' && { cost: undefined }) };
  const { serialized, text, cost } = winner.solution;
  const lossNotes = serialized
    ? []
    : [`the solution is not plain data, so it was not stored: resume ${winner.file} to get it`];
  return {
    value: serialized && unpack(serialized),
    ...whole,
    notes: [...notes, ...lossNotes],
    found: true,
    ...(cost !== undefined && { cost: Number(cost) }),
    ...(text !== undefined && { text }),
  };
}
