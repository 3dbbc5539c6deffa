import { InputError } from '../../core/errors.js';
import type { Shard } from '../../core/position.js';
import type { BestResult, FindResult, Result } from '../../core/result.js';
import { agree } from '../../verbs/fingerprint.js';
import { verbNamed } from '../../verbs/registry.js';
import type { FinishedPart } from '../../verbs/search-verb.js';
import { type CheckpointState, parseState, readText, storedSolution } from './checkpoint-file.js';

const MOST_NAMED = 20;

/** The result that the verb would have given in one run. For `list`, `value` is how many solutions the parts listed. */
export type Merged = (Result<bigint> | FindResult<unknown> | BestResult<unknown>) & {
  /** The solution as the command prints it, if the command found it. */
  readonly text?: string;
};

interface Part extends CheckpointState, FinishedPart {
  readonly file: string;
  readonly shard: Shard;
}

function readPart(file: string): Part {
  const text = readText(file);
  if (text === undefined) throw new InputError(`${file}: no such file`);
  const state = parseState(file, text);
  return {
    ...state,
    file,
    hasSolution: state.solution !== undefined,
    shard: state.position.shard ?? { index: 1, count: 1 },
  };
}

function inBrief(names: readonly unknown[]): string {
  return (
    names.slice(0, MOST_NAMED).join(', ') +
    (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '')
  );
}

function requireWhole(parts: readonly Part[]): void {
  const unfinished = parts.filter(({ finished }) => !finished);
  // A shard that stopped before it was cut cannot be compared yet.
  if (unfinished.every(({ position }) => position.division !== '')) requireOneOfEach(parts);
  if (unfinished.length > 0)
    throw new InputError(
      `unfinished: ${inBrief(unfinished.map(({ file }) => file))}; run the same command again to go on`,
    );
}

function requireOneOfEach(parts: readonly Part[]): void {
  const searchOf = ({ position: { scheme, division }, shard }: Part): string =>
    String([scheme, division, shard.count]);
  // Releases differ in which parts of a fingerprint they wrote, so all are compared with one that has the most.
  const fullest = parts.reduce((a, b) =>
    b.position.fingerprint.length > a.position.fingerprint.length ? b : a,
  );
  const files = new Map<number, string>();
  for (const part of parts) {
    const { file, shard } = part;
    if (
      searchOf(part) !== searchOf(fullest) ||
      !agree(part.position.fingerprint, fullest.position.fingerprint)
    ) {
      throw new InputError(
        `${file} does not match ${fullest.file}: its verb, problem, input, identity, seed, version, use of the GPU or number of shards differs`,
      );
    }
    if (files.has(shard.index))
      throw new InputError(
        `shard ${shard.index}/${shard.count} is repeated: in ${files.get(shard.index)} and in ${file}`,
      );
    files.set(shard.index, file);
  }
  const { count } = fullest.shard;
  const missing = Array.from({ length: count }, (_, place) => place + 1).filter((index) => !files.has(index));
  if (missing.length > 0)
    throw new InputError(`missing shards: ${inBrief(missing.map((index) => `${index}/${count}`))}`);
}

export function mergeParts(files: readonly string[]): Merged {
  const startedAt = performance.now();
  if (!Array.isArray(files) || files.length === 0)
    throw new InputError('merge takes a list of checkpoint files');
  const parts = files.map(readPart);
  requireWhole(parts);
  const [{ verb, unitsPerSolution }] = parts;
  const total = parts.reduce((sum, { count }) => sum + BigInt(count), 0n) / BigInt(unitsPerSolution);
  const stats = { nodes: 0, solutions: Number(total), elapsedMs: performance.now() - startedAt };
  const { pickPart, hasCost } = verbNamed(verb);

  const winner = pickPart?.(parts.sort((a, b) => a.shard.index - b.shard.index));
  const { doubt } = winner ?? parts[0];
  const notes = doubt ? [...parts[0].notes, doubt] : parts[0].notes;
  const whole = {
    complete: !doubt,
    stoppedBy: doubt ? ('range' as const) : null,
    stats,
    notes,
    position: null,
  };
  if (!pickPart) return { value: total, ...whole };
  if (!winner?.solution)
    return {
      value: undefined,
      ...whole,
      found: false,
      ...(hasCost && { cost: undefined, bound: null, provedRanks: 0 }),
    };
  const { serialized, text, cost, laterCosts = [], broken = [] } = winner.solution;
  const stored = storedSolution(winner);
  const loss = serialized ? 'was stored by another runtime' : 'is not plain data, so it was not stored';
  const lossNotes = stored ? [] : [`the solution ${loss}: resume ${winner.file} to get it`];
  return {
    value: stored?.solution,
    ...whole,
    notes: [...notes, ...lossNotes],
    found: true,
    ...(cost !== undefined && {
      cost: Number(cost),
      bound: doubt ? null : Number(cost),
      costs: [Number(cost), ...laterCosts],
      broken,
      provedRanks: doubt ? 0 : 1 + laterCosts.length,
    }),
    ...(text !== undefined && { text }),
  };
}
