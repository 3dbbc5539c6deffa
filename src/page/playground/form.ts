import { GRAPH_FORMATS } from '../../formats/graphs/data.js';
import { byId, html } from '../dom.js';
import type { Setup } from './subject.js';

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const form: HTMLFormElement = byId('setup');

export const fields = (): Field[] => [...form.querySelectorAll<Field>('[name]')];
export const fieldNamed = (name: string): Field => fields().find((field) => field.name === name) as Field;

fieldNamed('format').append(...GRAPH_FORMATS.map((format) => new Option(format)));

const isFor = (element: Element, problem: string): boolean =>
  element.closest<HTMLElement>('[data-for]')?.dataset.for?.split(' ').includes(problem) ?? true;

export const fieldsFor = (problem: string): Field[] => fields().filter((field) => isFor(field, problem));

/** Shows the chosen problem's fields, and returns what they hold. The others keep what was typed. */
export function readForm(): Setup {
  const problem = fieldNamed('problem').value;
  for (const part of form.querySelectorAll<HTMLElement>('[data-for]')) part.hidden = !isFor(part, problem);
  return Object.fromEntries(fieldsFor(problem).map(({ name, value }) => [name, value]));
}

/** Gives each field its value, or its default. Returns a fault if a list has no such choice. */
export function fillForm(valueFor: (field: Field) => string | undefined): string | undefined {
  let fault: string | undefined;
  form.reset();
  for (const field of fields()) {
    const value = valueFor(field) ?? field.value;
    field.value = value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0)
      fault ??= `${field.name}: “${value}” is not among the choices here, so choose one from the list`;
  }
  return fault;
}

/** A message that starts with a field's name goes beside that field. */
export function showFault(message: string | undefined): void {
  document.getElementById('fault')?.remove();
  for (const field of fields()) field.ariaInvalid = null;
  if (message === undefined) return;
  // Advice names a control in quotation marks, and that control may be folded away.
  if (message.includes('“')) byId<HTMLDetailsElement>('reading').open = true;
  const [prefix = '', name = ''] = /^(\w+): /.exec(message) ?? [];
  const field = fieldNamed(name) ?? fieldNamed('problem');
  field.ariaInvalid = 'true';
  field.after(
    html(
      'span',
      { id: 'fault', role: 'alert' },
      field.name === name ? message.slice(prefix.length) : message,
    ),
  );
}
