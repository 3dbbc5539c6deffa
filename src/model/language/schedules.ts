// Tasks, as constraints of a draft. One that is absent counts as one of size 0.
import { InputError, requireFunction, requireKnownKeys, show } from '../../core/errors.js';
import type { Constraint } from '../../solver/program/program.js';
import { nearestName } from '../../support/nearest-name.js';
import type { Definedness } from './definedness.js';
import type { Draft, Rule } from './draft.js';
import { definednessOf, listOf } from './expression.js';
import { asCondition, asInt, Condition, type IntLike } from './numbers.js';
import { readSetups } from './setups.js';

/** A stretch of time, for `noOverlap`. */
export interface Interval {
  readonly start: IntLike;
  readonly duration: IntLike;
  /** It counts only while this holds. */
  readonly present?: Condition;
}

/** A stretch of time that needs some of a resource, for `cumulative`. */
export interface Task extends Interval {
  readonly demand: IntLike;
}

/** Options of a model's `noOverlap`. */
export interface NoOverlapOptions<Each> {
  /** The least time between the end of a task and the start of the next one. */
  readonly setup?: (earlier: Each, next: Each) => number;
}

type Optional = Pick<Interval, 'present'>;

export type Stated = Pick<Rule, 'constraints' | 'operands'>;

/** An item may have fields of the user's own. But one that was meant as `present` would leave it there for good. */
function refuseMisspeltPresent(noun: string, item: object): void {
  for (const [key, value] of Object.entries(item)) {
    const isTruth = value instanceof Condition || typeof value === 'boolean';
    if (isTruth && (/presen|^(is)?optional$/i.test(key) || nearestName(key, ['present']) === 0))
      throw new InputError(
        `${noun} has the field ${show(key)}: if it counts only while that holds, call it present, and otherwise rename it`,
      );
  }
}

export function readItems<Item extends Optional>(
  owner: string,
  noun: string,
  given: Iterable<Item>,
  fields: readonly (keyof Item & string)[],
): Item[] {
  const items = listOf(owner, given);
  for (const item of items) {
    if (fields.some((field) => item?.[field] === undefined)) {
      const parts = fields.map(
        (field) => `${field === 'x' ? 'an' : 'a'} ${['from', 'to'].includes(field) ? show(field) : field}`,
      );
      throw new InputError(
        `${noun} needs ${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}, and this is ${show(item)}`,
      );
    }
    if (item.present === undefined) refuseMisspeltPresent(noun, item);
  }
  return items;
}

/** The fields of an item need to be defined only while it is present. */
export function operandsOf<Item extends Optional>(
  draft: Draft,
  items: readonly Item[],
  names: readonly (keyof Item)[],
): Definedness {
  return draft.requirements.all(
    items.map((item) => {
      const fields = definednessOf(
        draft,
        names.map((name) => item[name]),
      );
      return fields && item.present
        ? draft.requirements.branches(item.present.flatten(), fields, undefined)
        : fields;
    }),
  );
}

/** The variable of a size, which is 0 if its owner is absent. */
export function sizeOf(draft: Draft, name: string, size: IntLike, present?: Condition): number {
  const variable = asInt(draft, size).variable();
  if (draft.mins[variable] < 0)
    throw new InputError(`a ${name} could be ${draft.mins[variable]}: give it a range from 0 up`);
  return present === undefined ? variable : asCondition(draft, present).times(size).variable();
}

export function noOverlap<Each extends Interval>(
  draft: Draft,
  given: Iterable<Each>,
  options: NoOverlapOptions<Each>,
): Stated {
  requireKnownKeys('noOverlap', options, ['setup']);
  const { setup } = options;
  requireFunction('setup', setup, true);
  const fields = ['start', 'duration'] as const;
  const intervals = readItems('noOverlap', 'an interval', given, fields);
  const variables = intervals.map(({ start }) => asInt(draft, start).variable());
  const durations = intervals.map(({ duration, present }) => sizeOf(draft, 'duration', duration, present));
  const { gaps, rules = [] } = setup ? readSetups(draft, intervals, setup) : {};
  return {
    constraints: [
      { kind: 'noOverlap', variables, durations, ...(gaps?.some((row) => row.some(Boolean)) && { gaps }) },
      ...rules,
    ],
    operands: operandsOf(draft, intervals, fields),
  };
}

export function cumulative(draft: Draft, given: Iterable<Task>, limit: IntLike): Stated {
  const fields = ['start', 'duration', 'demand'] as const;
  const tasks = readItems('cumulative', 'a task', given, fields);
  if (limit === undefined || (typeof limit === 'number' && limit < 0))
    throw new InputError(`cumulative needs a capacity of 0 or more, not ${show(limit)}`);
  const constraint: Constraint = {
    kind: 'cumulative',
    variables: tasks.map(({ start }) => asInt(draft, start).variable()),
    durations: tasks.map(({ duration }) => sizeOf(draft, 'duration', duration)),
    demands: tasks.map(({ demand, present }) => sizeOf(draft, 'demand', demand, present)),
    capacity: asInt(draft, limit).variable(),
  };
  const operands = draft.requirements.all([operandsOf(draft, tasks, fields), definednessOf(draft, [limit])]);
  return { constraints: [constraint], operands };
}
