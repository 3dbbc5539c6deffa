import { byId, setText } from '../dom.js';
import type { Moment } from '../timeline.js';
import { Editor } from './editor.js';
import { fieldNamed } from './form.js';
import type { Fault } from './worker.js';

/** The build puts in the files of examples/ to start from, by their titles. */
declare const EXAMPLES: Readonly<Record<string, string>>;

/** The editor and its controls. Code runs only if it is an example, or the visitor has pressed Run on that very text. */
export class OwnCode {
  private readonly field = fieldNamed('code') as HTMLTextAreaElement;
  private readonly allowed = new Set(Object.values(EXAMPLES));
  private readonly editor: Editor;
  /** The text that the lines of the recording on show belong to. */
  private recorded: string | undefined;
  private faultyLine: number | undefined;

  constructor(onChange: (isTyped: boolean) => void, onStop: () => void) {
    const examples = byId<HTMLSelectElement>('example');
    const run = (): void => {
      this.allowed.add(this.field.value);
      onChange(false);
    };
    const edit = (text: string): void => {
      this.field.value = text;
      // Not within the editor's own update.
      queueMicrotask(() => onChange(true));
    };
    [this.field.defaultValue] = Object.values(EXAMPLES);
    this.editor = new Editor(byId('editor'), edit, run);
    examples.append(...Object.keys(EXAMPLES).map((title) => new Option(title)));
    examples.onchange = () => {
      this.field.value = EXAMPLES[examples.value];
      examples.selectedIndex = 0;
      onChange(false);
    };
    byId('run').onclick = run;
    byId('stop').onclick = () => {
      onStop();
      this.show('Stopped.');
    };
  }

  get mayRun(): boolean {
    return this.allowed.has(this.field.value);
  }

  /** Shows what the form holds, which is about to run if it may. */
  open(isTyped: boolean): void {
    const waiting = isTyped
      ? 'Press Run, or Ctrl+Enter.'
      : 'This code has not run. Read it, and press Run if you trust it.';
    this.editor.fill(this.field.value);
    this.show(this.mayRun ? 'Running…' : waiting, this.mayRun);
  }

  finish(fault: Fault | undefined): void {
    this.show(fault ? `${fault.line ? `Line ${fault.line}: ` : ''}${fault.message}` : '');
    byId('status').className = fault ? 'fault' : '';
    this.recorded = this.field.value;
    this.faultyLine = fault?.line;
    this.editor.markLine(fault?.line, 'failed');
  }

  /** The line of an error stays marked at the start. */
  follow({ type, node }: Moment): void {
    if (this.recorded !== this.field.value) return;
    if (type === 'start') this.editor.markLine(this.faultyLine, 'failed');
    else
      this.editor.markLine(
        type === 'solution' ? undefined : node.detail.line,
        type === 'prune' ? 'failed' : 'chosen',
      );
  }

  private show(status: string, isRunning = false): void {
    this.recorded = undefined;
    this.editor.markLine(undefined);
    byId<HTMLButtonElement>('stop').disabled = !isRunning;
    byId('status').className = '';
    setText(byId('status'), status);
  }
}
