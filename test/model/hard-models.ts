// Small models that take real search, each with a planted or enumerable optimum. The random ones seldom conflict twice.
import { Model } from 'tremaux';

const range = (length) => [...Array(length).keys()];

export const HARD_MODELS = {
  jobShop: (random) => (m) => {
    const jobs = range(3).map(() => range(2).map(() => ({ start: m.int(0, 8), duration: 1 + random(3) })));
    const ends = jobs.map((job) => job.map(({ start, duration }) => start.plus(duration)));
    m.require(jobs.map((job, place) => job[1].start.ge(ends[place][0])));
    const turns = jobs.map(() => random(2));
    for (const machine of [0, 1]) m.noOverlap(jobs.map((job, place) => job[machine ^ turns[place]]));
    return [
      jobs.flat().map(({ start }) => start),
      m.sum(
        ends.map(([, end]) => end),
        range(3).map(() => 1 + random(4)),
      ),
    ];
  },
  queens: (random) => (m) => {
    const columns = m.array(7, () => m.int(0, 6));
    for (const slope of [0, 1, -1])
      m.allDifferent(
        columns.map((column, row) => column.plus(slope * row)),
        { bounds: random(2) === 0 },
      );
    return [
      columns,
      m.sum(
        columns.map((column) =>
          m.element(
            range(7).map(() => random(9)),
            column,
          ),
        ),
      ),
    ];
  },
  knapsack: (random) => (m) => {
    const taken = m.array(11, () => m.bool());
    for (const _ of range(3))
      m.require(
        m
          .sum(
            taken,
            range(11).map(() => random(20)),
          )
          .between(35, 55),
      );
    return [
      taken,
      m.sum(
        taken,
        range(11).map(() => -random(20)),
      ),
    ];
  },
  rota: (random) => (m) => {
    const rota = m.grid(3, 4, () => m.choice(['off', 'early', 'late']));
    for (const day of range(4))
      m.cardinalities(
        rota.map((own) => own[day]),
        [
          ['early', 1],
          ['late', 1],
        ],
      );
    for (const own of rota) {
      m.require(own.slice(1).map((shift, day) => own[day].eq('late').implies(shift.ne('early'))));
      m.require(m.count(own, 'off').ge(1));
    }
    const wishes = range(9).map(() => rota[random(3)][random(4)].ne(['off', 'early', 'late'][random(3)]));
    return [
      rota.flat(),
      m.sum(
        wishes,
        wishes.map(() => 1 + random(5)),
      ),
    ];
  },
  project: (random) => (m) => {
    const tasks = range(5).map((task) => ({
      start: m.int(0, 4),
      duration: task === 0 ? m.int(1, 3) : 1 + random(3),
      demand: task === 1 ? m.int(1, 2) : 1 + random(3),
      present: task > 2 ? m.bool() : undefined,
    }));
    const capacity = m.int(3, 4);
    m.cumulative(tasks, capacity);
    const gains = [tasks[0].duration, tasks[1].demand, tasks[3].present, tasks[4].present];
    const costs = [
      ...tasks.map(({ start }) => start),
      capacity.times(3),
      ...gains.map((gain) => gain.times(-2 - random(4))),
    ];
    return [tasks, m.sum(costs)];
  },
  tour: (random) => (m) => {
    const next = m.array(8, () => m.int(0, 7));
    const optional = random(2) === 0;
    m.circuit(next, { optional });
    m.require(next.map((own) => own.in(range(8).filter(() => random(5) > 0))));
    return [
      next,
      m.sum(
        next.map((own) =>
          m.element(
            range(8).map(() => random(20)),
            own,
          ),
        ),
      ),
    ];
  },
  delivery: (random) => (m) => {
    const next = m.array(7, () => m.int(0, 6));
    const opens = range(7).map((stop) => (stop === 0 ? 0 : 1 + random(4)));
    const arrival = opens.map((open, stop) => m.int(open, stop === 0 ? 0 : open + 3));
    m.circuit(next);
    for (const [from, own] of next.entries())
      for (const to of range(7).filter((other) => other !== 0 && other !== from))
        m.require(arrival[to].ge(arrival[from].plus(1 + Number(random(4) === 0)))).onlyIf(own.eq(to));
    const legs = next.map((own) =>
      m.element(
        range(7).map(() => random(20)),
        own,
      ),
    );
    return [[...next, ...arrival], m.sum([...legs, arrival[1]], [1, 1, 2, 1, -1, 1, 1, random(5) - 2])];
  },
  ruler: (random) => (m) => {
    const marks = m.array(5, () => m.int(0, 13));
    m.require(marks.slice(1).map((mark, place) => mark.gt(marks[place])));
    m.allDifferent(
      marks.flatMap((mark, place) => marks.slice(0, place).map((earlier) => mark.minus(earlier))),
      { bounds: true },
    );
    return [marks, marks[4].times(marks[random(3)].plus(1)).minus(marks[3].minus(7).abs())];
  },
};

/** Each solution is its variables and its cost, and enumeration gives them all. */
export function hardModel(name, random) {
  const problem = new Model((m) => {
    const [variables, cost] = HARD_MODELS[name](random)(m);
    m.minimize(cost);
    return { variables, cost };
  });
  return { problem, optimum: Math.min(...[...problem].map(({ cost }) => cost)) };
}
