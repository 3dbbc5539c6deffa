import { histogram, marginals, possible } from '../../async/whole-answers.js';
import type { Result } from '../../core/result.js';
import { entriesOf, pathTo } from '../../model/language/shape.js';
import { Status, toJson } from '../output.js';
import { oneLine } from '../printable.js';
import type { Run } from '../run.js';

const textOf = (value: unknown): string =>
  oneLine(typeof value === 'string' || typeof value === 'bigint' ? String(value) : toJson(value));
const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** A line for each place that `describe` has words for. */
function linesOf(part: unknown, describe: (part: unknown) => string | undefined, path = ''): string[] {
  const text = describe(part);
  if (text !== undefined) return [path ? `${oneLine(path)}: ${text}` : text];
  return isObject(part)
    ? entriesOf(part).flatMap(([key, item]) => linesOf(item, describe, pathTo(path, key)))
    : [];
}

function describeCounts(part: unknown): string | undefined {
  if (typeof part === 'bigint') return String(part);
  if (!(part instanceof Map) || [...part.values()].some((count) => typeof count !== 'bigint'))
    return undefined;
  return Array.from(part, ([value, count]) => `${textOf(value)} in ${count}`).join(', ');
}

async function report(
  run: Run,
  result: Result<unknown>,
  lines: () => string[],
  hasSolution = true,
): Promise<void> {
  if (run.flags.json) await run.print(`${toJson({ ...result, value: result.value ?? null })}\n`);
  else for (const line of result.complete ? lines() : []) await run.print(`${line}\n`);
  run.conclude(result, 'there is none', hasSolution ? Status.answered : Status.none);
}

export async function runPossible(run: Run): Promise<void> {
  const result = await possible(run.subject.problem, run.quietOptions);
  const describe = (part: unknown): string | undefined =>
    Array.isArray(part) && !part.some(isObject) ? part.map(textOf).join(', ') : undefined;
  await report(run, result, () => (result.found ? linesOf(result.value, describe) : []), result.found);
}

export async function runMarginals(run: Run): Promise<void> {
  const result = await marginals(run.subject.problem, {
    ...run.quietOptions,
    memoMegabytes: run.flags.memoMegabytes,
  });
  const { value, total } = result;
  const areEdges = Array.isArray(value) && typeof value[0]?.count === 'bigint';
  await report(run, result, () => [
    ...(areEdges
      ? value.map(({ from, to, count }) => `${textOf(from)} -> ${textOf(to)}: ${count}`)
      : linesOf(value, describeCounts)),
    `total: ${total}`,
  ]);
}

export async function runHistogram(run: Run): Promise<void> {
  const result = await histogram(run.subject.problem, {
    ...run.quietOptions,
    memoMegabytes: run.flags.memoMegabytes,
  });
  await report(run, result, () => Array.from(result.value ?? [], ([cost, count]) => `${cost}: ${count}`));
}
