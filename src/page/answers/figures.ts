import type { Tree } from '../../core/protocol.js';
import type { ProgramProblem } from '../../model/tree.js';
import type { ToursProblem } from '../../problems/tours/index.js';
import type { Figure } from './answer.js';
import { mapOf } from './routes.js';
import { scheduleOfModel, scheduleOfTasks, valuesIn } from './schedules.js';
import { tablesOf } from './tables.js';

/** The map or the chart of a solution, if it has one, and then all its values. */
export function figuresOf(problem: Tree<unknown>, solution: unknown): Figure[] {
  const { statement, read } = problem as Partial<ProgramProblem<unknown> & ToursProblem>;
  if (read) return [mapOf(read.fleet, solution as number[][], read.names)];
  const values = statement && valuesIn(statement, solution);
  const maps = (statement?.fleets ?? []).flatMap(({ fleet, names, next, planFrom }) => {
    const successors = next.map((variable) => values?.[variable] as number);
    return successors.some(Number.isNaN) ? [] : [mapOf(fleet, planFrom(successors), names)];
  });
  const charts = values ? scheduleOfModel(statement, solution, values) : [];
  return [...maps, ...(charts.length > 0 ? charts : scheduleOfTasks(solution)), ...tablesOf(solution)];
}
