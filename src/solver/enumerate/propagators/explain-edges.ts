// The reasons for what edge finding concludes. They are found again from the bounds of the time.
import type { Reason } from './propagator.js';

/** A task that surely takes time. Where time is mirrored, `view` is its start, negated. */
interface Window {
  readonly view: number;
  readonly duration: number;
  readonly length: number;
  /** What to add to the view to get the start. */
  readonly shift: number;
  readonly earliest: number;
  readonly deadline: number;
}

function addWindow(
  reason: Reason,
  { view, duration, length, shift }: Window,
  earliest: number,
  deadline: number,
): void {
  reason.add(view, earliest - shift);
  if (deadline < Infinity) reason.add(view ^ 1, shift + length - deadline);
  reason.add(2 * duration, length);
}

/** Explains an overload, or that the task in `reason.detail` must follow some others. Mirrored times count tasks at their least lengths. */
export function explainEdges(
  starts: readonly number[],
  durations: readonly number[],
  reason: Reason,
): boolean {
  const side = reason.isFailure ? 0 : reason.view & 1;
  const all = starts.map((start, task): Window => {
    const view = 2 * start + side;
    const length = reason.low(2 * durations[task]);
    const shift = side === 0 ? 0 : -length;
    return {
      view,
      duration: durations[task],
      length,
      shift,
      earliest: reason.low(view) + shift,
      deadline: shift + length - reason.low(view ^ 1),
    };
  });
  const own = reason.isFailure ? undefined : all[reason.detail];
  const others = all
    .filter((task) => task !== own && task.length > 0)
    .sort((a, b) => b.earliest - a.earliest);

  for (const deadline of Float64Array.from(others, (task) => task.deadline).sort()) {
    const due = others.filter((task) => task.deadline <= deadline);
    // The first tasks of `due` that end late enough, and those among which the own task does not fit.
    let [ending, crowded, work] = [own ? -1 : 0, -1, 0];
    for (const [place, { earliest, length }] of due.entries()) {
      work += length;
      if (own && ending < 0 && earliest + work >= reason.needed + own.shift) ending = place;
      if (
        ending >= 0 &&
        Math.min(earliest, own?.earliest ?? Infinity) + work + (own?.length ?? 0) > deadline
      ) {
        crowded = place;
        break;
      }
    }
    if (crowded < 0) continue;
    const start = Math.min(due[crowded].earliest, own?.earliest ?? Infinity);
    // The window is widened by all the work that does not fit in it but one unit.
    const end = start + work + (own?.length ?? 0) - 1;
    const endingWork = due.slice(0, ending + 1).reduce((sum, { length }) => sum + length, 0);
    for (const [place, task] of due.slice(0, crowded + 1).entries())
      addWindow(
        reason,
        task,
        own && place <= ending ? Math.max(start, reason.needed + own.shift - endingWork) : start,
        end,
      );
    if (own) addWindow(reason, own, start, Infinity);
    return true;
  }
  return false;
}
