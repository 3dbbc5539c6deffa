// Finds the tasks in a solution, for a Gantt chart.
import type { Statement } from '../../model/tree.js';
import { define } from '../../solver/program/evaluate.js';
import { definedBy, variablesIn, withoutConditions } from '../../solver/program/program.js';
import type { Bar, Gantt } from './answer.js';
import { partsOf } from './tables.js';

const MOST_BARS = 2000;
const MOST_GROUPS = 100;

/** Puts each bar in the first lane where it overlaps no other. */
function packed(name: string, bars: readonly Bar[]): Gantt['lanes'] {
  const lanes: Bar[][] = [];
  for (const bar of bars.toSorted((a, b) => a.start - b.start)) {
    const lane = lanes.find((own) => own[own.length - 1].end <= bar.start);
    if (lane) lane.push(bar);
    else lanes.push([bar]);
  }
  return lanes.map((own, place) => ({ name: place === 0 ? name : '', bars: own }));
}

function chartOf(lanes: Gantt['lanes']): Gantt[] {
  const bars = lanes.reduce((count, lane) => count + lane.bars.length, 0);
  return bars > 0 && bars <= MOST_BARS ? [{ kind: 'gantt', lanes }] : [];
}

const variablesOf = ({ readHint }: Statement<unknown>, part: unknown): Map<number, number> =>
  new Map(readHint?.(part, () => {}));

/** By variable, the value that a solution gives or implies, or NaN. */
export function valuesIn(statement: Statement<unknown>, solution: unknown): Float64Array {
  const { mins, maxs, definitions } = statement.program;
  const values = Float64Array.from(mins, (min, variable) => (min === maxs[variable] ? min : Number.NaN));
  for (const [variable, value] of variablesOf(statement, solution)) values[variable] = value;
  for (const definition of definitions) {
    const unknown = variablesIn(definition).filter((variable) => Number.isNaN(values[variable]));
    if (unknown.length === 1 && unknown[0] === definedBy(definition)) define(definition, values);
  }
  return values;
}

/** By variable, the entry of a list that holds it. In a list of jobs, that is a task's job. */
function groupsIn(statement: Statement<unknown>, solution: unknown): Map<number, number> {
  const entries = Array.isArray(solution) && solution.length <= MOST_GROUPS ? solution : [];
  const only = (group: number): unknown[] =>
    entries.map((entry, place) => (place === group ? entry : undefined));
  return new Map(
    entries.flatMap((_, group) =>
      Array.from(variablesOf(statement, only(group)).keys(), (variable) => [variable, group] as const),
    ),
  );
}

/** A lane for each machine and resource of a model. There is none unless the solution tells when every task runs. */
export function scheduleOfModel(
  statement: Statement<unknown>,
  solution: unknown,
  values: Float64Array,
): Gantt[] {
  const { program, decoder } = statement;
  const groups = groupsIn(statement, solution);
  const lanes: Gantt['lanes'][] = [];
  for (const [place, rule] of program.rules.entries()) {
    const tasks = withoutConditions(rule);
    if (tasks.kind !== 'noOverlap' && tasks.kind !== 'cumulative') continue;
    const bars = tasks.variables.flatMap((variable, task): Bar[] => {
      if (tasks.kind === 'cumulative' && values[tasks.demands[task]] === 0) return [];
      if (!groups.has(variable)) groups.set(variable, groups.size);
      const [start, duration] = [values[variable], values[tasks.durations[task]]];
      const bar = {
        name: decoder.name(variable),
        start,
        end: start + duration,
        group: groups.get(variable) as number,
      };
      return duration === 0 ? [] : [bar];
    });
    if (bars.some(({ end }) => Number.isNaN(end))) return [];
    const kind = tasks.kind === 'noOverlap' ? 'machine' : 'resource';
    lanes.push(packed(decoder.ruleName?.(place) ?? `${kind} ${lanes.length}`, bars));
  }
  return chartOf(lanes.flat());
}

/** For objects in any solution that have a `start`, and an `end` or a `duration`. Those with one `machine` share a lane. */
export function scheduleOfTasks(solution: unknown): Gantt[] {
  const byLane = new Map<string, Bar[]>();
  function visit(value: unknown, path: readonly string[], group: number): void {
    const { start, duration, end = start + duration, machine, name = path.join('.') } = Object(value);
    if (!Number.isFinite(start) || !Number.isFinite(end)) {
      for (const [place, [key, part]] of path.length < 4 ? partsOf(value).entries() : [])
        visit(part, [...path, key], path.length === 0 ? place : group);
      return;
    }
    const lane = machine === undefined ? '' : `machine ${machine}`;
    if (!byLane.has(lane)) byLane.set(lane, []);
    byLane.get(lane)?.push({ name: String(name), start, end, group });
  }
  visit(solution, [], 0);
  return chartOf([...byLane].flatMap(([lane, bars]) => packed(lane, bars)));
}
