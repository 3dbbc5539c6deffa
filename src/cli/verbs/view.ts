import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { trace } from '../../async/inspect.js';
import { InputError, SearchError } from '../../core/errors.js';
import { OBSERVER } from '../../inspect/trace.js';
import type { Answer, Figure } from '../../page/answers/answer.js';
import { askBest } from '../../page/answers/ask.js';
import { figuresOf } from '../../page/answers/figures.js';
import { asPlainText } from '../../page/answers/tables.js';
import { Recorder } from '../../page/recorder.js';
import type { Recording } from '../../page/recording.js';
import { tell } from '../output.js';
import type { Run } from '../run.js';

/** How long `best` itself may search, unless --timeout says. */
const BEST_MS = 10_000;

const CUTS = {
  limit: 'it was stopped by --limit',
  timeout: 'it was stopped by --timeout',
  maxNodes: 'it was stopped by --max-nodes',
  signal: 'it was interrupted',
};

function pageOf(recording: Recording): string {
  // With no "<" in it, nothing in the data can end its element.
  const data = JSON.stringify(recording).replaceAll('<', '\\u003c');
  const template = readFileSync(new URL(import.meta.resolve('#viewer')), 'utf8');
  return template.replace(
    '<!-- data -->',
    () => `<script id="recording" type="application/json">${data}</script>`,
  );
}

function requireOutput(file: string | undefined): void {
  if (file === undefined && process.stdout.isTTY)
    throw new InputError('view writes a page: name its file, as in -o search.html');
  if (file !== undefined && !/\.html?$/i.test(file) && statSync(file, { throwIfNoEntry: false })?.size)
    throw new InputError(`${file} exists and is no .html file, so it is not replaced`);
}

function save(file: string, page: string): void {
  try {
    writeFileSync(file, page);
  } catch (error) {
    throw new InputError(`${file}: cannot write it: ${(error as Error).message}`);
  }
}

/** The trace of a branch and bound is far slower than `best`, and may be cut long before it comes to the best solution. */
function realBest(run: Run): Promise<Answer> {
  const { problem, isPlainData } = run.subject;
  const { timeout = BEST_MS, seed, given, without, signal } = run.quietOptions;
  function draw(solution: unknown): Figure[] {
    const figures = figuresOf(problem, solution);
    const charts = figures.filter(({ kind }) => kind === 'gantt' || kind === 'map');
    return isPlainData ? figures : [...charts, { kind: 'text', text: run.textOf(solution) }];
  }
  return askBest({
    problem,
    draw,
    options: { timeout, seed, given, without, signal: signal as AbortSignal },
  });
}

export async function runView(run: Run): Promise<void> {
  const { problem, picture, isPlainData } = run.subject;
  const { output, optimize = false } = run.flags;
  requireOutput(output);
  const recorder = new Recorder({
    problem,
    picture,
    render: isPlainData ? asPlainText : (solution) => run.textOf(solution),
  });
  const events = trace(problem, { ...run.quietOptions, optimize, [OBSERVER]: recorder });
  // The steps up to a callback's failure are just what its author needs to see.
  let failure: SearchError | undefined;
  try {
    for await (const event of events) if (!recorder.add(event)) break;
  } catch (error) {
    if (!(error instanceof SearchError)) throw error;
    failure = error;
  }
  const cut = failure
    ? `it failed, as ${failure.message}`
    : events.stoppedBy
      ? CUTS[events.stoppedBy as keyof typeof CUTS]
      : undefined;
  const best = optimize && !failure && (cut ?? recorder.cut) ? await realBest(run) : undefined;
  const page = pageOf(recorder.finish({ title: run.title(), notes: events.notes, optimize, cut, best }));
  if (output === undefined) await run.print(page);
  else save(output, page);
  if (failure) throw failure;
  run.conclude(events, 'the page shows only the start of the search');
  if (recorder.cut) tell(`the page shows only the start of the search: ${recorder.cut}`);
}
