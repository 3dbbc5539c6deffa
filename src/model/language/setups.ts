// Setup times between a task and the next one on its machine. Every pair of tasks gets the least gap that any sequence
// could leave between them. Where a detour through other tasks is quicker than the setup itself, the setup binds only if
// the two are neighbors in the order.
import { InputError, show } from '../../core/errors.js';
import type { Constraint } from '../../solver/program/program.js';
import { requireWhole } from './decimals.js';
import type { Draft } from './draft.js';
import { asCondition, asInt, type Condition, type Int, type IntLike, intOf, weightedSum } from './numbers.js';

/** Each pair gets a few variables. */
const MAX_TASKS = 500;

interface Stated {
  readonly start: IntLike;
  readonly duration: IntLike;
  readonly present?: Condition;
}

interface Slot {
  readonly start: Int;
  readonly end: Int;
  /** What must hold for it to take time on the machine, and the least time that it then takes. */
  readonly needs: readonly Condition[];
  readonly leastDuration: number;
}

/** The rule as a whole fails where an operand is undefined, so these stand for the bare variables. */
function slotOf(draft: Draft, task: Stated): Slot {
  const [start, duration] = [task.start, task.duration].map((field) =>
    typeof field === 'number' ? asInt(draft, field) : intOf(draft, asInt(draft, field).variable()),
  );
  const least = draft.mins[duration.variable()];
  const needs = [
    ...(task.present === undefined ? [] : [asCondition(draft, task.present)]),
    ...(least > 0 ? [] : [duration.ge(1)]),
  ];
  for (const need of needs) need.use();
  return { start, end: start.plus(duration), needs, leastDuration: Math.max(1, least) };
}

function timesOf<Each>(tasks: readonly Each[], setup: (earlier: Each, next: Each) => number): Float64Array[] {
  return tasks.map((earlier, first) =>
    Float64Array.from(tasks, (next, second) => {
      const time = first === second ? 0 : setup(earlier, next);
      const name = `the setup from task ${first} to task ${second}`;
      if (time < 0) throw new InputError(`${name} must be 0 or more, not ${show(time)}`);
      return requireWhole(name, time);
    }),
  );
}

/** By Floyd and Warshall's method. */
function leastGaps(setups: readonly Float64Array[], slots: readonly Slot[]): Float64Array[] {
  const gaps = setups.map((row) => row.slice());
  for (const [middle, onward] of gaps.entries()) {
    for (const row of gaps) {
      const through = row[middle] + slots[middle].leastDuration;
      for (let last = 0; last < row.length; last++) row[last] = Math.min(row[last], through + onward[last]);
    }
  }
  return gaps;
}

/** The gaps are for the machine's `noOverlap`. */
export function readSetups<Each extends Stated>(
  draft: Draft,
  tasks: readonly Each[],
  setup: (earlier: Each, next: Each) => number,
): { gaps: number[][]; rules: Constraint[] } {
  if (tasks.length > MAX_TASKS)
    throw new InputError(
      `setup times are for ${MAX_TASKS} tasks on a machine at most, and there are ${tasks.length}`,
    );
  const slots = tasks.map((task) => slotOf(draft, task));
  const setups = timesOf(tasks, setup);
  const gaps = leastGaps(setups, slots);
  const follows = (first: number, second: number, gap = gaps[first][second]): Condition =>
    slots[first].end.plus(gap).le(slots[second].start);
  /** One of the ways holds, or one of the two tasks takes no time. */
  const either = (first: number, second: number, ways: readonly Condition[]): Constraint => {
    const excuses = [...slots[first].needs, ...slots[second].needs].map((need) => need.not());
    return weightedSum(draft, [...ways, ...excuses])
      .ge(1)
      .useAsRule();
  };
  const ranks: Int[] = [];
  /** How many tasks come before this one. */
  const rankOf = (own: number): Int => {
    const earlier = (): Condition[] =>
      slots.flatMap(({ needs }, other) => {
        if (other === own) return [];
        return needs.length === 0 ? follows(other, own) : follows(other, own).and(...needs);
      });
    ranks[own] ??= intOf(draft, weightedSum(draft, earlier()).variable());
    return ranks[own];
  };

  const rules: Constraint[] = [];
  for (const first of slots.keys()) {
    for (const second of slots.keys()) {
      if (setups[first][second] === gaps[first][second]) continue;
      const isDetoured = rankOf(first).plus(2).le(rankOf(second));
      rules.push(
        either(first, second, [
          follows(second, first),
          isDetoured,
          follows(first, second, setups[first][second]),
        ]),
      );
    }
  }
  return { gaps: gaps.map((row) => [...row]), rules };
}
