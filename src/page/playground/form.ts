import { GRAPH_FORMATS } from '../../formats/graphs/data.js';
import { byId, html } from '../dom.js';
import type { Setup } from './setup.js';

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const form: HTMLFormElement = byId('setup');

const fields = (): Field[] => [...form.querySelectorAll<Field>('[name]')];
const fieldNamed = (name: string): Field | undefined => fields().find((field) => field.name === name);

fieldNamed('format')?.append(...GRAPH_FORMATS.map((format) => new Option(format)));

/** Shows the chosen problem's fields, and returns what they hold. The others keep what was typed. */
export function readForm(): Setup {
  const problem = fieldNamed('problem')?.value as string;
  for (const label of form.querySelectorAll<HTMLElement>('[data-for]'))
    label.hidden = !label.dataset.for?.split(' ').includes(problem);
  const shown = fields().filter((field) => !field.closest('[hidden]'));
  return Object.fromEntries(shown.map(({ name, value }) => [name, value]));
}

export function fillForm(values: URLSearchParams): void {
  form.reset();
  for (const field of fields()) field.value = values.get(field.name) ?? field.value;
}

/** A message that starts with a field's name goes beside that field. */
export function showFault(message: string | undefined): void {
  document.getElementById('fault')?.remove();
  for (const field of fields()) field.ariaInvalid = null;
  if (message === undefined) return;
  // Advice names a control in quotation marks, and that control may be folded away.
  if (message.includes('“')) byId<HTMLDetailsElement>('reading').open = true;
  const [prefix = '', name = ''] = /^(\w+): /.exec(message) ?? [];
  const field = fieldNamed(name) ?? (fieldNamed('problem') as Field);
  field.ariaInvalid = 'true';
  field.after(
    html(
      'span',
      { id: 'fault', role: 'alert' },
      field.name === name ? message.slice(prefix.length) : message,
    ),
  );
}

/** Adds a square to one list, or takes it off. It leaves the other list. */
export function toggleSquare(list: string, row: number, column: number): void {
  const square = `${row},${column}`;
  for (const name of ['placed', 'blocked']) {
    const field = fieldNamed(name) as Field;
    const squares: string[] = field.value.replace(/\s*,\s*/g, ',').match(/\d+,\d+/g) ?? [];
    const others = squares.filter((other) => other !== square);
    if (name === list && others.length === squares.length) others.push(square);
    field.value = others.join(' ');
  }
}
