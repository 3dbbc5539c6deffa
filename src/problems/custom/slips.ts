// The two commonest mistakes in a `problem()`. Only its first few calls are watched, and a mistake is a note and never an error.

const NEW_STATE =
  'apply returned a new state, which is ignored: change the state that it is given, or use tree() for states that never change';
const LIVE_STATE =
  'solution hands out the live state, which changes as the search goes on: return a copy, such as [...state.path] or structuredClone(state.board)';

const MOST_LEVELS = 4;
const MOST_PARTS = 100_000;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** A value and what it holds, a few levels down. Getters and private fields are not seen. */
function partsOf(value: unknown, parts: unknown[] = [], levels = MOST_LEVELS): unknown[] {
  parts.push(value);
  if (!isObject(value) || levels === 0) return parts;
  const isCollection =
    Array.isArray(value) || value instanceof Set || value instanceof Map || ArrayBuffer.isView(value);
  const members = isCollection ? ((value as Set<unknown>).values?.() ?? []) : dataOf(value);
  for (const member of members) {
    if (parts.length >= MOST_PARTS) break;
    partsOf(member, parts, levels - 1);
  }
  return parts;
}

const dataOf = (object: object): unknown[] =>
  Object.keys(object).map((key) => Object.getOwnPropertyDescriptor(object, key)?.value);

const areSame = (first: readonly unknown[], second: readonly unknown[]): boolean =>
  first.length === second.length && first.every((part, index) => Object.is(part, second[index]));

/** Whether a value could take the state's place, and is no part of it. */
function isAnotherState(state: unknown, value: unknown): boolean {
  if (typeof value !== typeof state || value === state) return false;
  if (!isObject(state) || !isObject(value)) return state !== null && value !== null;
  return Object.getPrototypeOf(value) === Object.getPrototypeOf(state) && !partsOf(state).includes(value);
}

export class SlipWatch {
  readonly notes: string[] = [];
  watchesApply: boolean;
  watchesSolutions: boolean;
  watchesUndo = false;
  /** The parts of the first solution, as it was handed out. The first part is the solution itself. */
  private first: unknown[] | undefined = undefined;
  /** The parts of the state after the first `apply`, if that returned what could be a state. */
  private afterFirstApply: unknown[] | undefined = undefined;

  constructor(isOn: boolean) {
    this.watchesApply = this.watchesSolutions = isOn;
  }

  /**
   * An arrow function returns what its last call does, as `splice` does an array, so a value alone is no mistake. It must
   * have the state's own fields, or else the state must stay the same from one call to the next.
   */
  applied(state: unknown, returned: unknown): void {
    const earlier = this.afterFirstApply;
    this.watchesApply = false;
    this.afterFirstApply = undefined;
    if (!isAnotherState(state, returned)) return;
    const hasSameFields =
      isObject(state) &&
      !Array.isArray(state) &&
      Object.keys(state).length > 0 &&
      !ArrayBuffer.isView(state) &&
      String(Object.keys(state).sort()) === String(Object.keys(returned as object).sort());
    if (hasSameFields || (earlier && areSame(earlier, partsOf(state)))) this.notes.push(NEW_STATE);
    else if (!earlier) [this.afterFirstApply, this.watchesApply] = [partsOf(state), true];
  }

  /** Its owner may change a solution too, so a change counts only if the next solution shares the part that changed. */
  handedOut(solution: unknown): void {
    const { first } = this;
    if (!first && isObject(solution)) {
      this.first = partsOf(solution);
      this.watchesUndo = true;
      return;
    }
    this.watchesSolutions = this.watchesUndo = false;
    this.first = undefined;
    if (!first) return;
    const now = partsOf(first[0]);
    const changed = first.findIndex((part, index) => !Object.is(part, now[index]));
    const holder = first.findLast((part, index) => isObject(part) && (changed < 0 || index < changed));
    if (!areSame(first, now) && partsOf(solution).includes(holder)) this.notes.push(LIVE_STATE);
  }

  beforeUndo(): unknown[] {
    this.watchesUndo = false;
    return partsOf(this.first?.[0]);
  }

  afterUndo(before: readonly unknown[]): void {
    if (areSame(before, partsOf(before[0]))) return;
    this.watchesSolutions = false;
    this.first = undefined;
    this.notes.push(LIVE_STATE);
  }
}
