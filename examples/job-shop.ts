// Finishes all jobs as early as possible. Each visits the machines in its own order, and a machine does one task at a time.
//   tremaux best examples/job-shop.ts
import { Model } from 'tremaux';

/** Each task is [machine, duration]. This is the 6 by 6 instance of Fisher and Thompson (1963). */
// biome-ignore format: a job a line
const JOBS = [
  [[2, 1], [0, 3], [1, 6], [3, 7], [5, 3], [4, 6]],
  [[1, 8], [2, 5], [4, 10], [5, 10], [0, 10], [3, 4]],
  [[2, 5], [3, 4], [5, 8], [0, 9], [1, 1], [4, 7]],
  [[1, 5], [0, 5], [2, 5], [3, 3], [4, 8], [5, 9]],
  [[2, 9], [1, 3], [4, 5], [5, 4], [0, 3], [3, 1]],
  [[1, 3], [3, 3], [5, 9], [0, 10], [4, 4], [2, 1]],
];

export default function jobShop({ jobs = JOBS }) {
  const horizon = jobs.flat().reduce((sum, [, duration]) => sum + duration, 0);
  return new Model((m) => {
    const plan = jobs.map((job) =>
      job.map(([machine, duration]) => ({ machine, duration, start: m.int(0, horizon) })),
    );
    const ends = plan.map((job) => job.map(({ start, duration }) => start.plus(duration)));

    for (const [job, tasks] of plan.entries())
      m.require(tasks.slice(1).map(({ start }, previous) => start.ge(ends[job][previous]))).named(
        `the order of job ${job}`,
      );
    for (const machine of new Set(plan.flat().map((task) => task.machine))) {
      const own = plan.flat().filter((task) => task.machine === machine);
      m.noOverlap(own).named(`one task at a time on machine ${machine}`);
    }
    m.minimize(m.max(ends.flat()));
    return plan.map((job) => job.map(({ start }) => start));
  });
}
