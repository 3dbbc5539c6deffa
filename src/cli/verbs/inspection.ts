import { checkProblem, estimate, explain, profile, trace } from '../../async/inspect.js';
import { formatAmount, formatDuration } from '../../core/words.js';
import type { Approximation } from '../../inspect/average.js';
import type { Estimate } from '../../inspect/estimate.js';
import type { Effort, Profile } from '../../inspect/profile.js';
import type { TraceEvent } from '../../inspect/trace.js';
import { Status, tell, toJson } from '../output.js';
import { oneLine } from '../printable.js';
import type { Run } from '../run.js';

const BAR_WIDTH = 30;
const MOST_INDENT = 40;

const digits = (amount: number): string => amount.toLocaleString('en-US');

function describeEstimate({ nodes, solutions, timeMs, probes, exact }: Estimate): string {
  const show = ({ mean, standardError }: Approximation, format: (amount: number) => string): string => {
    if (!Number.isFinite(mean)) return Number.isNaN(mean) ? 'unknown' : 'past measuring';
    if (exact) return format === formatAmount && mean < 2 ** 53 ? digits(mean) : format(mean);
    return `${format(mean)} ± ${format(standardError)}`;
  };
  return [
    `nodes      ${show(nodes, formatAmount)}`,
    `solutions  ${show(solutions, formatAmount)}`,
    `time       ${show(timeMs, formatDuration)}`,
    exact
      ? 'The count was quick enough to run, so these are measured.'
      : `From ${digits(probes)} probes; ± is one standard error.`,
  ].join('\n');
}

export async function runEstimate(run: Run): Promise<void> {
  const result = await estimate(run.subject.problem, { ...run.quietOptions, probes: run.flags.probes });
  run.print(`${run.flags.json ? toJson(result) : describeEstimate(result.value)}\n`);
  run.conclude(result, `it rests on ${result.value.probes} probes`);
}

function describeProfile(totals: Profile): string {
  const depths = totals.depths.filter(({ tried, solved }) => tried + solved > 0);
  const most = depths.reduce((largest, { tried }) => Math.max(largest, tried), 1);
  const bar = (effort: Effort): string => {
    const entered = Math.ceil((BAR_WIDTH * effort.entered) / most);
    return '█'.repeat(entered).padEnd(Math.ceil((BAR_WIDTH * effort.tried) / most), '░');
  };
  const width = Math.max('entered'.length, digits(totals.tried).length) + 2;
  const line = (name: string, cells: string[], tail: string): string =>
    `${name.padStart(5)}${cells.map((cell) => cell.padStart(width)).join('')}  ${tail}`.trimEnd();
  const figures = ({ tried, pruned, entered, solved }: Effort): string[] =>
    [tried, pruned, entered, solved].map(digits);
  return [
    line('depth', ['tried', 'pruned', 'entered', 'solved'], '█ entered ░ pruned'),
    ...depths.map((effort) => line(String(effort.depth), figures(effort), bar(effort))),
    line('total', figures(totals), ''),
  ].join('\n');
}

export async function runProfile(run: Run): Promise<void> {
  const result = await profile(run.subject.problem, { ...run.options, optimize: run.flags.optimize });
  run.print(`${run.flags.json ? toJson(result) : describeProfile(result.value)}\n`);
  run.conclude(result, 'it covers only the start of the search');
  if (result.stoppedBy === 'limit') tell('reached --limit, so the profile is partial');
}

function describeEvent(event: TraceEvent<unknown>, showsCosts: boolean): string {
  const indent = '  '.repeat(Math.min(Math.max(0, event.depth - 1), MOST_INDENT));
  return event.type === 'solution'
    ? `${indent}  solution ${toJson(event.solution)}${event.cost === undefined || !showsCosts ? '' : `, cost ${event.cost}`}`
    : `${indent}${event.type} ${oneLine(event.label)}${event.reason ? `: ${oneLine(event.reason)}` : ''}`;
}

export async function runTrace(run: Run): Promise<void> {
  const events = trace(run.subject.problem, { ...run.quietOptions, optimize: run.flags.optimize });
  for await (const event of events)
    await run.print(
      `${run.flags.json ? toJson(event) : describeEvent(event, Boolean(run.flags.optimize))}\n`,
    );
  run.conclude(events, 'the search goes on past these steps');
}

export async function runExplain(run: Run): Promise<void> {
  const result = await explain(run.subject.problem, run.quietOptions);
  const { value, found, complete } = result;
  if (run.flags.json) run.print(`${toJson({ ...result, value: value ?? null })}\n`);
  else for (const name of value ?? []) run.print(`${oneLine(name)}\n`);
  const partial = found ? 'these conflict, but some of them may play no part' : 'no conflict was found yet';
  run.conclude(result, partial, found ? Status.answered : Status.none);
  if (complete && !found) tell('there is no conflict: the model has a solution');
}

export async function runCheck(run: Run): Promise<void> {
  const { flags } = run;
  const result = await checkProblem(run.subject.problem, run.quietOptions);
  const extent = result.complete ? 'the whole tree' : 'only part of the tree';
  const lines = result.ok
    ? [`No mistakes found in ${digits(result.stats.nodes)} nodes, ${extent}.`]
    : result.value.map(({ message }) => message);
  run.print(`${flags.json ? toJson(result) : lines.join('\n')}\n`);
  // Using up the default allowance is the normal end of a check, and a mistake found is a whole answer.
  const wasCutShort = result.ok && (flags.timeout !== undefined || flags.maxNodes !== undefined);
  const stoppedBy = wasCutShort || result.stoppedBy === 'signal' ? result.stoppedBy : null;
  run.conclude(
    { ...result, stoppedBy },
    'the rest was not checked',
    result.ok ? Status.answered : Status.none,
  );
}
