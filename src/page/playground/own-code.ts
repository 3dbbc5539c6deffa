import { byId, html, setText } from '../dom.js';
import { shorten } from '../text.js';
import type { Moment } from '../timeline.js';
import { Editor } from './editor.js';
import { fieldNamed } from './form.js';
import { borrow, savedCodes } from './keeping.js';
import type { Edit, Fault } from './subject.js';

/** The build puts in the files of examples/ to start from, by their titles. */
declare const EXAMPLES: Readonly<Record<string, string>>;

/** The editor and its controls. Code runs only if it is an example, or the visitor has pressed Run on that very text. */
export class OwnCode {
  private readonly field = fieldNamed('code') as HTMLTextAreaElement;
  private readonly allowed = new Set(Object.values(EXAMPLES));
  private readonly editor: Editor;
  private readonly saved = html('optgroup', { label: 'Your own code, the latest first' });
  /** The text that the lines of the recording on show belong to. */
  private recorded: string | undefined;
  private faultyLine: number | undefined;

  constructor(onChange: (edit: Edit) => void, onStop: () => void) {
    const examples = byId<HTMLSelectElement>('example');
    const run = (): void => {
      this.allowed.add(this.field.value);
      onChange('chosen');
    };
    const edit = (text: string, isLarge: boolean): void => {
      this.field.value = text;
      // Not within the editor's own update.
      queueMicrotask(() => onChange(isLarge ? 'pasted' : 'typed'));
    };
    [this.field.defaultValue] = Object.values(EXAMPLES);
    this.editor = new Editor(byId('editor'), edit, run);
    examples.append(...Object.keys(EXAMPLES).map((title) => new Option(title)), this.saved);
    examples.onchange = () => {
      this.field.value = EXAMPLES[examples.value] ?? savedCodes()[Number(examples.value)];
      examples.selectedIndex = 0;
      borrow();
      onChange('chosen');
    };
    byId('run').onclick = run;
    byId('stop').onclick = () => {
      onStop();
      if (this.recorded === undefined) this.show('Stopped.');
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
    const titleOf = (code: string): string => shorten(/^(?!import).*\S.*/m.exec(code)?.[0] ?? code, 50);
    this.saved.replaceChildren(
      ...savedCodes().map((code, place) => new Option(titleOf(code), String(place))),
    );
    this.saved.hidden = this.saved.childElementCount === 0;
    this.editor.fill(this.field.value);
    this.show(this.mayRun ? 'Running…' : waiting);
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

  private show(status: string): void {
    this.recorded = undefined;
    this.editor.markLine(undefined);
    byId('status').className = '';
    setText(byId('status'), status);
  }
}
