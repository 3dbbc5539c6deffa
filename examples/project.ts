// Renovates a flat as soon as possible. Each job waits for some others, and needs workers, of whom there are few.
//   tremaux best examples/project.ts
import { Model } from 'tremaux';

interface Job {
  days: number;
  after?: string[];
  needs: Record<string, number>;
}

const CREW: Record<string, number> = { builders: 3, fitters: 2 };
const JOBS: Record<string, Job> = {
  strip: { days: 2, needs: { builders: 3 } },
  walls: { days: 4, after: ['strip'], needs: { builders: 2 } },
  windows: { days: 3, after: ['strip'], needs: { builders: 2, fitters: 1 } },
  pipes: { days: 3, after: ['strip'], needs: { fitters: 2 } },
  wiring: { days: 2, after: ['walls'], needs: { fitters: 1 } },
  plaster: { days: 3, after: ['pipes', 'wiring'], needs: { builders: 2 } },
  floors: { days: 2, after: ['pipes'], needs: { builders: 1, fitters: 1 } },
  kitchen: { days: 3, after: ['plaster', 'floors'], needs: { fitters: 2 } },
  paint: { days: 2, after: ['plaster', 'windows'], needs: { builders: 3 } },
};

export default function project({ jobs = JOBS, crew = CREW }) {
  const names = Object.keys(jobs);
  const horizon = names.reduce((sum, name) => sum + jobs[name].days, 0);
  return new Model((m) => {
    const start = m.record(names, () => m.int(0, horizon));
    const end = (name: string) => start[name].plus(jobs[name].days);

    for (const name of names) m.require((jobs[name].after ?? []).map((other) => start[name].ge(end(other))));
    for (const [trade, workers] of Object.entries(crew)) {
      const tasks = names.map((name) => ({
        start: start[name],
        duration: jobs[name].days,
        demand: jobs[name].needs[trade] ?? 0,
      }));
      m.cumulative(tasks, workers).named(`there are ${workers} ${trade}`);
    }
    m.minimize(m.max(names.map(end)));
    return start;
  });
}
