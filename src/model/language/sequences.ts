// Tours, words and runs, as constraints of a draft.
import { InputError, requireInteger, requireKnownKeys, show } from '../../core/errors.js';
import type { Constraint } from '../../solver/program/program.js';
import type { Draft } from './draft.js';
import { type Expression, listOf } from './expression.js';
import { asInt, type Condition, type IntLike, membership, weightedSum } from './numbers.js';

/** The words that a machine accepts, for `automaton`. States may be any values, and are compared as a Map's keys are. */
export interface Machine<State, Value> {
  readonly start: State;
  readonly accepting: Iterable<State>;
  /** A value with no transition is ruled out in that state. One with several may take any of them. */
  readonly transitions: Iterable<readonly [state: State, value: Value, nextState: State]>;
}

/** How long each run may be, for `runs`. */
export interface RunLengths {
  /** The default is 1. */
  readonly min?: number;
  /** By default there is no limit. */
  readonly max?: number;
}

/** Limits on runs up to this long are written as windows, which prune more. Longer ones keep a count, which takes less room. */
const MOST_WINDOW = 32;

export function circuit(next: readonly number[], isOptional: boolean): Constraint[] {
  const needed = isOptional || next.length === 1 ? [] : next;
  return [
    ...needed.map((variable, node): Constraint => ({ kind: 'notIn', variable, values: [node] })),
    { kind: 'circuit', variables: next },
  ];
}

export function automaton(items: readonly Expression[], machine: Machine<unknown, unknown>): Constraint {
  requireKnownKeys('automaton', machine, ['start', 'accepting', 'transitions']);
  if (machine.start === undefined) throw new InputError('automaton needs a start state');
  const numbers = new Map<unknown, number>([[machine.start, 0]]);
  const numberOf = (state: unknown): number =>
    numbers.get(state) ?? numbers.set(state, numbers.size).size - 1;
  const transitions = listOf("an automaton's transitions", machine.transitions).map((step) => {
    if (!Array.isArray(step) || step.length !== 3)
      throw new InputError(`a transition must be [state, value, nextState], not ${show(step)}`);
    return [numberOf(step[0]), items[0]?.encode(step[1]) ?? 0, numberOf(step[2])];
  });
  if (transitions.length > 0 && !transitions.some(([from]) => from === 0))
    throw new InputError(`no transition leaves the start state, ${show(machine.start)}`);
  const accepting = listOf("an automaton's accepting", machine.accepting).flatMap(
    (state) => numbers.get(state) ?? [],
  );
  return {
    kind: 'automaton',
    variables: items.map((item) => item.variable()),
    states: numbers.size,
    accepting,
    transitions: transitions.sort((a, b) => a[1] - b[1]),
  };
}

export function runs(
  draft: Draft,
  items: readonly Expression[],
  value: unknown,
  lengths: RunLengths,
): Condition[] {
  requireKnownKeys('runs', lengths, ['min', 'max']);
  const min = requireInteger('min', lengths.min ?? 1, 0);
  const max =
    (lengths.max ?? Infinity) === Infinity ? Infinity : requireInteger('max', lengths.max, lengths.min ?? 0);
  const matches = items.map((item) => membership(item, [value]));
  for (const match of matches) match.use();
  const flags = matches.map((match) => match.asPartial());
  const at = (place: number): IntLike => flags[place] ?? 0;
  if (min > MOST_WINDOW || (max > MOST_WINDOW && max < items.length)) {
    let length = asInt(draft, 0);
    return flags.flatMap((flag, place) => {
      length = length.plus(1).times(flag);
      return [
        length.le(Math.min(max, items.length)),
        flag
          .minus(at(place + 1))
          .times(Math.min(min, items.length + 1))
          .le(length),
      ];
    });
  }
  return flags.flatMap((flag, place) => [
    // A run that starts here goes on.
    ...Array.from({ length: Math.max(0, min - 1) }, (_, step) =>
      flag.minus(at(place - 1)).le(at(place + 1 + step)),
    ),
    ...(place >= max ? [weightedSum(draft, flags.slice(place - max, place + 1)).le(max)] : []),
  ]);
}
