import { geometricMean, pathTo, report, time } from '../harness.js';
import { load } from '../work/learning.js';
import { cpSat, prepare, prove, schedulesIn } from '../workloads.js';

const SECONDS = 60;
const LIMIT = { timeout: 1000 * SECONDS };

/** The lines of numbers in a PSPLIB file are a summary, each job's successors, each job's needs, and the capacities. */
function projectOf(rows) {
  const size = rows[0][1] + 2;
  const [links, needs] = [rows.slice(1, size + 1), rows.slice(size + 1, -1)];
  const jobs = needs.map(([job, , days, ...amounts]) => {
    const after = links.filter((link) => link.slice(3).includes(job)).map(([other]) => String(other));
    return [job, { days, after, needs: { ...amounts } }];
  });
  return { jobs: Object.fromEntries(jobs), crew: { ...rows.at(-1) } };
}

export default async function (context) {
  const fileOf = prepare(context);
  if (!fileOf) return;
  const runs = schedulesIn(context.corpus, '.sm').map(({ name, optimum, rows }) => ({
    name,
    ours: prove(optimum, pathTo('../examples/project.ts'), projectOf(rows), LIMIT)(),
    theirs: cpSat('project', projectOf(rows), context.folder, SECONDS),
  }));
  report(
    'eight PSPLIB projects, proved',
    geometricMean(runs.map(({ ours, theirs }) => ours.ms / theirs.ms)),
    "times CP-SAT's time",
    { atMost: 2 },
    runs.map(({ name, ours, theirs }) => `${name} ${time(ours)} to ${time(theirs)}`).join('; '),
  );
  const { data, optimum } = await load(fileOf('tour.ts'));
  const rounds = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((seed) => {
    const { D: minutes, win } = data(seed);
    const params = { minutes, windows: [[0, 0], ...win.slice(1)] };
    return prove(optimum(seed), pathTo('../examples/delivery.ts'), params, LIMIT)().ms;
  });
  const title = 'ten delivery rounds of 15 stops, proved';
  report(`${title}: their geometric mean`, geometricMean(rounds), 'ms', { atMost: 5000 }, '');
  report(`${title}: the slowest`, Math.max(...rounds), 'ms', { atMost: 5000 }, '');
}
