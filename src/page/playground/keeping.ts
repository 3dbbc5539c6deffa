// Where a set-up is kept, always whole: in an entry of the history, in its address, and in the browser's storage.
//
// Storage holds the visitor's own work. A set-up from a link or an example is only borrowed, and is not stored until its text is edited.
import { byId } from '../dom.js';
import { recall, remember } from '../storage.js';
import { type Field, fieldNamed, fieldsFor, fillForm, kinOf, readForm } from './form.js';
import type { Fault, Setup } from './subject.js';

/** Browsers refuse a much longer address. */
const MOST_ADDRESS_LENGTH = 100_000;
const MOST_EARLIER_CODES = 10;

interface Entry {
  /** With the fields of the problem's kin too. */
  readonly setup: Setup;
  readonly isBorrowed: boolean;
}

/** The first problem of each kin whose set-up is borrowed. */
const borrowed = new Set<string>();
/** The field that was typed in last. A run of small changes to one field makes one entry. */
let typedIn: string | undefined;

const chosenKin = (): readonly string[] => kinOf(fieldNamed('problem').value);
const fieldsOfKin = (kin: readonly string[]): Field[] => [...new Set(kin.flatMap(fieldsFor))];
const valuesOf = (kin: readonly string[]): Setup =>
  Object.fromEntries(fieldsOfKin(kin).map(({ name, value }) => [name, value]));

function storedFor(kin: readonly string[]): Setup {
  const stored = recall(`set-up ${kin[0]}`);
  if (stored) return JSON.parse(stored);
  // Release 0.2 stored each field by itself.
  return Object.fromEntries(fieldsOfKin(kin).map(({ name }) => [name, recall(`field ${name}`) as string]));
}

/** The visitor's own code, the latest first. */
export function savedCodes(): string[] {
  const earlier: string[] = JSON.parse(recall('earlier codes') ?? '[]');
  return [...new Set([storedFor(['code']).code, ...earlier])].filter(Boolean);
}

export function borrow(): void {
  borrowed.add(chosenKin()[0]);
}

/** Makes the set-up the visitor's own. Code that this replaces stays on offer. */
export function adopt(): void {
  const [kin] = chosenKin();
  if (borrowed.delete(kin) && kin === 'code')
    remember('earlier codes', JSON.stringify(savedCodes().slice(0, MOST_EARLIER_CODES)));
}

/** Fills the form from the current entry of the history, or else from the address. Returns a fault if it cannot. */
export function openEntry(): Fault | undefined {
  const { omitted, ...given } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const entry: Entry | undefined = history.state?.setup && history.state;
  const isShared = Object.keys(given).some((name) => name !== 'problem');
  const problem =
    entry?.setup.problem ?? given.problem ?? (isShared ? undefined : recall('problem')) ?? 'queens';
  const kin = kinOf(problem);
  const stored = storedFor(kin);
  const own = entry?.setup ?? (isShared || omitted ? given : stored);
  const isOthers =
    Boolean(omitted) || Object.keys(given).some((name) => name !== 'problem' && given[name] !== stored[name]);
  borrowed.clear();
  if (entry?.isBorrowed ?? isOthers) borrowed.add(kin[0]);
  typedIn = undefined;
  const ownFields = fieldsOfKin(kin);
  const others = Array.from((fieldNamed('problem') as HTMLSelectElement).options, ({ value }) =>
    storedFor(kinOf(value)),
  );
  const saved: Setup = Object.assign({}, ...others);
  const isMissing = ({ name }: Field): boolean => !entry && name === omitted;
  const fault = fillForm((field) =>
    field.name === 'problem'
      ? problem
      : isMissing(field)
        ? ''
        : (ownFields.includes(field) ? own : saved)[field.name],
  );
  const message =
    'this was too long for the address that you followed: ask its sender for the file, and open that';
  return ownFields.some(isMissing) ? { field: omitted, message } : fault;
}

function write(method: 'pushState' | 'replaceState'): void {
  const kin = chosenKin();
  const entry: Entry = { setup: valuesOf(kin), isBorrowed: borrowed.has(kin[0]) };
  const shared = new URLSearchParams(readForm());
  const fits = String(shared).length <= MOST_ADDRESS_LENGTH;
  if (!fits) {
    const [[longest]] = [...shared].sort(([, a], [, b]) => b.length - a.length);
    shared.delete(longest);
    shared.set('omitted', longest);
  }
  byId('too-long').hidden = fits;
  if (JSON.stringify(entry) === JSON.stringify(history.state)) return;
  try {
    history[method](entry, '', `#${shared}`);
  } catch {
    // Some browsers refuse changes that come too quickly. The entry is written again when typing pauses.
  }
}

/** Brings the current entry up to date. */
export function replaceEntry(): void {
  write('replaceState');
}

/** Saves the set-up, unless it is borrowed. */
export function store(): void {
  const kin = chosenKin();
  if (borrowed.has(kin[0])) return;
  remember('problem', fieldNamed('problem').value);
  remember(`set-up ${kin[0]}`, JSON.stringify(valuesOf(kin)));
}

/** Keeps a change. `field` is given if it was a small one that was typed there. */
export function keep(field?: string): void {
  write(field !== undefined && field === typedIn ? 'replaceState' : 'pushState');
  typedIn = field;
  store();
}

/** The next change gets an entry of its own, so that Back returns to what stands now. */
export function closeEntry(): void {
  typedIn = undefined;
}
