// Linear models as plain rows, so that Tremaux and HiGHS get the very same ones.
import { Model } from 'tremaux';
import { range, rng, total } from './random.js';

/** A row is `[terms, least, most]`, and a term is `[column, coefficient]`. The cost is minimized. */
export class Mip {
  columns = [];
  rows = [];

  column(max, cost) {
    return this.columns.push({ max, cost }) - 1;
  }

  row(terms, least, most) {
    this.rows.push([terms, least, most]);
  }

  toModel() {
    return new Model((m) => {
      const xs = this.columns.map(({ max }) => (max === 1 ? m.bool() : m.int(0, max)));
      const sumOf = (terms) =>
        m.sum(
          terms.map(([column]) => xs[column]),
          terms.map(([, coefficient]) => coefficient),
        );
      for (const [terms, least, most] of this.rows) {
        if (least === most) m.require(sumOf(terms).eq(most));
        else
          m.require(
            [
              least > -Infinity ? [sumOf(terms).ge(least)] : [],
              most < Infinity ? [sumOf(terms).le(most)] : [],
            ].flat(),
          );
      }
      m.minimize(sumOf(this.columns.map(({ cost }, column) => [column, cost])));
      return xs;
    });
  }

  toText() {
    const sumOf = (terms) =>
      terms.map(([column, factor]) => `${factor < 0 ? '' : '+'}${factor} x${column}`).join(' ');
    const sides = ([terms, least, most]) =>
      least === most
        ? [`${sumOf(terms)} = ${most}`]
        : [
            least > -Infinity && `${sumOf(terms)} >= ${least}`,
            most < Infinity && `${sumOf(terms)} <= ${most}`,
          ].filter(Boolean);
    return [
      'Minimize',
      sumOf(this.columns.map(({ cost }, column) => [column, cost])),
      'Subject To',
      ...this.rows.flatMap(sides),
      'Bounds',
      ...this.columns.map(({ max }, column) => `0 <= x${column} <= ${max}`),
      'General',
      ...this.columns.map((_, column) => `x${column}`),
      'End',
    ].join('\n');
  }
}

const ones = (columns, factor = 1) => columns.map((column) => [column, factor]);

export const FAMILIES = {
  transportation(mip, r) {
    const demands = range(40).map(() => r(100, 5000));
    const sent = range(15).map(() => demands.map((demand) => mip.column(demand, r(5, 400))));
    for (const own of sent) mip.row(ones(own), -Infinity, Math.ceil((total(demands) * r(105, 140)) / 1500));
    for (const [shop, demand] of demands.entries())
      mip.row(ones(sent.map((own) => own[shop])), demand, demand);
  },
  flow(mip, r) {
    const nodes = range(150).map(() => []);
    const link = (from, to, capacity, cost) => {
      const arc = mip.column(capacity, cost);
      nodes[from].push([arc, 1]);
      nodes[to].push([arc, -1]);
    };
    for (const from of nodes.keys()) {
      link(from, (from + 1) % 150, 1e6, 900);
      for (const _ of range(5)) link(from, (from + r(2, 148)) % 150, r(500, 20_000), r(10, 500));
    }
    const supplies = range(75).map(() => r(0, 30_000));
    for (const [node, terms] of nodes.entries())
      mip.row(terms, ...[0, 1].map(() => (node < 75 ? supplies[node] : -supplies[node - 75])));
  },
  blending(mip, r) {
    const stocks = range(14).map(() => ({
      cost: r(30, 200),
      most: r(3000, 20_000),
      grades: range(4).map(() => r(0, 100)),
    }));
    const used = range(4).map(() => stocks.map(({ most, cost }) => mip.column(most, cost)));
    for (const own of used) {
      const amount = r(5000, 15_000);
      mip.row(ones(own), amount, amount);
      for (const grade of range(4))
        mip.row(
          own.map((column, stock) => [column, stocks[stock].grades[grade]]),
          amount * r(38, 48),
          amount * r(55, 70),
        );
    }
    for (const [stock, { most }] of stocks.entries())
      mip.row(ones(used.map((own) => own[stock])), -Infinity, most);
  },
  staffing(mip, r) {
    const hours = range(168).map(() => []);
    for (const start of hours.keys()) {
      for (const length of [4, 6, 9]) {
        const shift = mip.column(500, length * (start % 24 < 6 ? 31 : 22) + r(10, 25));
        for (const hour of range(length))
          if (length < 9 || hour !== 4) hours[(start + hour) % 168].push([shift, 1]);
      }
    }
    for (const [hour, terms] of hours.entries())
      mip.row(terms, Math.round(110 + 80 * Math.sin((hour * Math.PI) / 12)) + r(0, 30), Infinity);
  },
  production(mip, r) {
    const periods = range(12).map(() => []);
    for (const _ of range(4)) {
      const demands = periods.map(() => r(0, 900));
      const [setUp, holding, hours] = [r(1000, 5000), r(1, 4), r(1, 3)];
      let stock = [];
      for (const [period, demand] of demands.entries()) {
        const left = total(demands.slice(period));
        const [made, isOn, kept] = [
          mip.column(left, r(8, 11)),
          mip.column(1, setUp),
          mip.column(left, holding),
        ];
        mip.row([...stock, [made, 1], [kept, -1]], demand, demand);
        mip.row(
          [
            [made, 1],
            [isOn, -left],
          ],
          -Infinity,
          0,
        );
        periods[period].push([made, hours]);
        stock = [[kept, 1]];
      }
    }
    for (const terms of periods) mip.row(terms, -Infinity, 9000);
  },
  warehouses(mip, r) {
    const demands = range(30).map(() => r(200, 3000));
    const sent = range(10).map(() => demands.map((demand) => mip.column(demand, r(2, 30))));
    for (const own of sent)
      mip.row([...ones(own), [mip.column(1, r(20_000, 60_000)), -r(8000, 20_000)]], -Infinity, 0);
    for (const [shop, demand] of demands.entries())
      mip.row(ones(sent.map((own) => own[shop])), demand, Infinity);
  },
  cutting(mip, r) {
    const widths = range(20).map(() => r(90, 480));
    const made = widths.map(() => []);
    for (const pattern of range(300)) {
      const counts = widths.map(() => 0);
      for (let [left, piece] = [1000, pattern % 20]; widths[piece] <= left; piece = r(0, 19)) {
        counts[piece]++;
        left -= widths[piece];
      }
      const rolls = mip.column(3000, 1);
      for (const [piece, times] of counts.entries()) if (times > 0) made[piece].push([rolls, times]);
    }
    for (const terms of made) mip.row(terms, r(100, 2000), Infinity);
  },
};

export function mipOf({ name, seed = 1 }) {
  const mip = new Mip();
  FAMILIES[name](mip, rng(seed));
  return mip;
}

export default (params) => mipOf(params).toModel();

/** HiGHS on one thread, with no gap allowed. Its log has the bound, which its result lacks. */
export async function byHighs(mip, seconds) {
  const log = [];
  const highs = await (await import('highs')).default({ print: (line) => log.push(line) });
  const text = mip.toText();
  const start = performance.now();
  const { Status, ObjectiveValue } = highs.solve(text, {
    time_limit: seconds,
    mip_rel_gap: 0,
    output_flag: true,
  });
  const bound = Number(/Dual bound\s+(\S+)/.exec(log.join('\n'))?.[1]);
  return {
    ms: performance.now() - start,
    complete: Status === 'Optimal',
    cost: Math.round(ObjectiveValue),
    bound,
  };
}

export const ofWorkload = {
  'jobs-to-people.mjs'({ hours, cents, capacity }) {
    const mip = new Mip();
    const given = cents.map((own) => own.map((cost) => mip.column(1, cost)));
    for (const own of given) mip.row(ones(own), 1, 1);
    for (const [person, most] of capacity.entries())
      mip.row(
        given.map((own, job) => [own[person], hours[job][person]]),
        -Infinity,
        most,
      );
    return mip;
  },
  'knapsack.mjs'({ weight, value, capacity }) {
    const mip = new Mip();
    for (const worth of value) mip.column(1, -worth);
    for (const [resource, own] of weight.entries())
      mip.row([...own.entries()], -Infinity, capacity[resource]);
    return mip;
  },
};
