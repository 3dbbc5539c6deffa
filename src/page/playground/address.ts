// Where the set-up is kept. Each entry of the history holds one problem's, and its address does too, so that it can be
// shared. The browser's storage holds what the visitor last put into each field of every problem.
import { recall, remember } from '../storage.js';
import { fieldNamed, fieldsFor, fillForm } from './form.js';
import type { Setup } from './subject.js';

/** Browsers refuse a much longer address. */
const MOST_ADDRESS_LENGTH = 100_000;

/** The field that was typed in last. A run of changes to one field makes one entry. */
let typedIn: string | undefined;

export function keepFields(names: readonly string[]): void {
  for (const name of names) remember(`field ${name}`, fieldNamed(name).value);
}

/** Fills the form from the current entry of the history. Returns a fault if the address names a choice that there is not. */
export function openEntry(): string | undefined {
  const given: Setup = history.state ?? Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isBare = Object.keys(given).length === 0;
  const own = isBare ? [] : fieldsFor(given.problem ?? 'queens');
  typedIn = undefined;
  return fillForm((field) => (own.includes(field) ? given[field.name] : recall(`field ${field.name}`)));
}

function addressOf(setup: Setup): string {
  const address = `#${new URLSearchParams(setup)}`;
  return address.length <= MOST_ADDRESS_LENGTH ? address : `#problem=${setup.problem}`;
}

export function replaceEntry(setup: Setup): void {
  history.replaceState(setup, '', addressOf(setup));
}

/** `field` is given if the change was typed. */
export function addEntry(setup: Setup, field: string | undefined): void {
  if (field !== undefined && field === typedIn) replaceEntry(setup);
  else if (JSON.stringify(setup) !== JSON.stringify(history.state))
    history.pushState(setup, '', addressOf(setup));
  typedIn = field;
}
