import type { Command } from 'commander';
import { costLines } from './costs.js';
import { Status, tell, toJson, writeOut } from './output.js';
import { printable } from './printable.js';

async function printMerged(files: string[], { json }: { json?: boolean }): Promise<void> {
  const { merge } = await import('../async/verbs.js');
  const { text, ...result } = await merge(files);
  const { value } = result;
  const isNone = 'found' in result && !result.found;
  const cost = 'cost' in result ? { cost: result.cost ?? null } : undefined;
  if (json) writeOut(printable(`${toJson({ ...result, value: value ?? null, ...cost })}\n`));
  else if (!isNone) {
    writeOut(printable(text ?? `${typeof value === 'object' ? toJson(value) : value}\n`));
    if ('costs' in result && result.costs) writeOut(printable(costLines(result)));
  }
  for (const note of result.notes) tell(note);
  if (isNone && result.complete) tell('there is no solution');
  process.exitCode = !result.complete ? Status.partial : isNone ? Status.none : Status.answered;
}

export function declareMerge(program: Command): void {
  program
    .command('merge')
    .description("print the answer from the checkpoints of all a search's shards")
    .argument('<checkpoints...>')
    .option('--json', 'print one result object')
    .action(printMerged);
}
