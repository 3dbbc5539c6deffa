import { GRAPH_FORMATS } from '../../formats/graphs/data.js';
import { byId, html } from '../dom.js';
import type { Fault, Setup } from './subject.js';

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const form: HTMLFormElement = byId('setup');

export const fields = (): Field[] => [...form.querySelectorAll<Field>('[name]')];
export const fieldNamed = (name: string): Field => fields().find((field) => field.name === name) as Field;

fieldNamed('format').append(...GRAPH_FORMATS.map((format) => new Option(format)));

const isFor = (element: Element, problem: string): boolean =>
  element.closest<HTMLElement>('[data-for]')?.dataset.for?.split(' ').includes(problem) ?? true;

export const fieldsFor = (problem: string): Field[] => fields().filter((field) => isFor(field, problem));

const ON_GRAPHS = ['paths', 'cycles', 'colorings'];

/** The problems that share this one's text. */
export const kinOf = (problem: string): readonly string[] =>
  ON_GRAPHS.includes(problem) ? ON_GRAPHS : [problem];

/** The box of text that the chosen problem is read from, if it has one. */
export const textField = (): Field | undefined =>
  fieldsFor(fieldNamed('problem').value).find((each) => each instanceof HTMLTextAreaElement);

/** A setting for how to read a text belongs to that text, and goes with it. */
export function forgetReading(): void {
  for (const field of fieldsFor(fieldNamed('problem').value))
    if ('reading' in field.dataset) field.value = '';
}

/** Shows the chosen problem's fields, and returns what they hold. The others keep what was typed. */
export function readForm(): Setup {
  const problem = fieldNamed('problem').value;
  for (const part of form.querySelectorAll<HTMLElement>('[data-for]')) part.hidden = !isFor(part, problem);
  return Object.fromEntries(fieldsFor(problem).map(({ name, value }) => [name, value]));
}

/** Gives each field its value, or its default. Returns a fault if a list has no such choice. */
export function fillForm(valueFor: (field: Field) => string | undefined): Fault | undefined {
  let fault: Fault | undefined;
  form.reset();
  for (const field of fields()) {
    const value = valueFor(field) ?? field.value;
    field.value = value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0)
      fault ??= {
        field: field.name,
        message: `“${value}” is not among the choices here, so choose one from the list`,
      };
  }
  const reading = byId<HTMLDetailsElement>('reading');
  reading.open = fields().some((field) => reading.contains(field) && field.value !== '');
  return fault;
}

/** Shows a fault beside its field. */
export function showFault(fault: Fault | undefined): void {
  document.getElementById('fault')?.remove();
  for (const field of fields()) field.ariaInvalid = null;
  if (!fault) return;
  // The control that settles a doubt may be folded away.
  if (fault.isDoubt) byId<HTMLDetailsElement>('reading').open = true;
  const field = fieldNamed(fault.field === undefined || fault.field === 'code' ? 'problem' : fault.field);
  field.ariaInvalid = 'true';
  field.after(html('span', { id: 'fault', role: 'alert' }, fault.message));
}
