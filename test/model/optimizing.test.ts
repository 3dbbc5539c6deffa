import fc from 'fast-check';
import { best, count, explain, find, Model, problem } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import jobShop from '../../examples/job-shop.js';
import { seededRandom } from '../../src/core/random.js';
import { expectRefusal, scratchFile, tremaux } from '../support/command.js';
import { thoroughTest } from '../support/some-tests.js';
import { HARD_MODELS, hardModel } from './hard-models.js';

const range = (length) => [...Array(length).keys()];

/** A job shop of 8 by 8, which takes some thousands of conflicts. */
function shop(seed = 1) {
  const random = seededRandom(seed);
  const jobs = range(8).map(() =>
    range(8)
      .map((machine) => [machine, 1 + random(99), random(1000)])
      .sort((a, b) => a[2] - b[2]),
  );
  return jobShop({ jobs });
}

/** Each of 6 people works 4 or 5 days of 7, and 4 work each day. */
const week = (more = () => {}) =>
  new Model((m) => {
    const rota = new Map(range(6).map((person) => [`p${person}`, m.array(7, () => m.choice(['off', 'on']))]));
    const rows = [...rota.values()];
    for (const own of rows) m.require(m.count(own, 'on').between(4, 5));
    for (const day of range(7))
      m.require(
        m
          .count(
            rows.map((own) => own[day]),
            'on',
          )
          .eq(4),
      );
    more(m, rows);
    return { rota };
  });
const cellsOf = ({ rota }) => [...rota.values()].flat();

describe('bound', () => {
  test.each(Object.keys(HARD_MODELS))(
    'never loosens or passes the optimum of %s, however often it is resumed',
    (name) => {
      for (let seed = 0; seed < 3; seed++) {
        const { problem: model, optimum } = hardModel(name, seededRandom(seed));
        let result = best(model, { maxNodes: 3 });
        for (
          let last = -Infinity;
          !result.complete;
          result = best(model, { maxNodes: 7, resume: JSON.parse(JSON.stringify(result.position)) })
        ) {
          expect(result.bound ?? -Infinity).toBeGreaterThanOrEqual(last);
          last = result.bound ?? -Infinity;
          expect(last).toBeLessThanOrEqual(optimum);
        }
        expect([result.cost ?? Infinity, result.bound ?? Infinity]).toEqual([optimum, optimum]);
      }
    },
  );

  test("comes from a problem's own bounds, in the direction of its goal", () => {
    const digits = problem({
      start: () => [],
      choices: (chosen) => (chosen.length < 6 ? [1, 2, 3] : []),
      apply: (chosen, digit) => void chosen.push(digit),
      undo: (chosen) => void chosen.pop(),
      isSolution: (chosen) => chosen.length === 6,
      solution: (chosen) => [...chosen],
      goal: 'maximize',
      cost: (chosen) => chosen.reduce((sum, digit) => sum + digit, 0),
      bound: (chosen) => chosen.reduce((sum, digit) => sum + digit - 3, 18),
    });
    expect(best(digits, { limit: 1 })).toMatchObject({ cost: 6, bound: 18, complete: false });
    expect(best(digits)).toMatchObject({ cost: 18, bound: 18, complete: true });
  });

  test('is in the progress, and threads prove the same optimum', async () => {
    const { cost } = best(shop());
    const reports = [];
    const result = await asyncVerbs.best(shop(), {
      threads: 2,
      onProgress: (report) => reports.push(report),
    });
    expect(result).toMatchObject({ cost, bound: cost, complete: true });
    expect(reports.at(-1)).toMatchObject({ cost, bound: cost });
  });
});

test('target stops at a cost that is good enough', () => {
  const target = best(shop()).cost + 100;
  const result = best(shop(), { target });
  expect(result).toMatchObject({ stoppedBy: 'target', complete: false });
  expect(result.cost).toBeLessThanOrEqual(target);
  const { status, stdout } = tremaux('best examples/job-shop.ts --target 70 --json');
  expect([status, JSON.parse(stdout).stoppedBy]).toEqual([0, 'target']);
});

describe('hint', () => {
  test('a solution is found as it is, even after JSON', () => {
    const { value } = find(week(), { seed: 5 });
    expect(find(week()).value).not.toEqual(value);
    expect(find(week(), { hint: value }).value).toEqual(value);
    expect(find(week(), { hint: JSON.parse(JSON.stringify({ rota: [...value.rota] })) }).value).toEqual(
      value,
    );
  });

  test('one that breaks the rules is changed as little as it can be', () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const old = find(week(), { seed }).value;
        const day = old.rota.get('p0').indexOf('on');
        const ill = (m, rows) => m.require(rows[0][day].eq('off'));
        const fewest = best(
          week((m, rows) => {
            ill(m, rows);
            m.minimize(m.sum(rows.flat().map((cell, place) => cell.ne(cellsOf(old)[place]))));
          }),
        ).cost;
        const mended = cellsOf(find(week(ill), { hint: old }).value);
        expect(mended.filter((cell, place) => cell !== cellsOf(old)[place])).toHaveLength(fewest);
      }),
      { numRuns: 10 },
    );
  });

  test('parts may be missing, and it never changes the optimum', () => {
    const own = ['off', 'off', 'off', 'on', 'on', 'on', 'on'];
    expect(find(week(), { hint: { rota: new Map([['p3', own]]) } }).value.rota.get('p3')).toEqual(own);
    expect(best(shop(), { hint: [[0, 0, 99_999]] }).cost).toBe(best(shop()).cost);
  });

  test('the command reads what --json printed', () => {
    const { stdout } = tremaux('find examples/job-shop.ts --seed 3 --json');
    const again = tremaux(`find examples/job-shop.ts --json --hint ${scratchFile('old.json', stdout)}`);
    expect(JSON.parse(again.stdout).value).toEqual(JSON.parse(stdout).value);
    expectRefusal(
      `find examples/job-shop.ts --hint ${scratchFile('old.txt', '{\n"a": 1,\n"b" 2}')}`,
      /old.txt:3: this is not valid JSON: colon expected at column 5/,
    );
  });
});

describe('explain', () => {
  test('counts: 5 people with 4 shifts each cannot fill 21', () => {
    const short = new Model((m) => {
      const shifts = m.grid(7, 3, () => m.int(1, 5));
      for (const day of shifts) m.allDifferent(day).named('one shift a day');
      for (const person of [1, 2, 3, 4, 5])
        m.require(m.count(shifts.flat(), person).le(4)).named(`hours ${person}`);
      return shifts;
    });
    expect(explain(short, { maxNodes: 50_000 })).toMatchObject({
      complete: true,
      value: [1, 2, 3, 4, 5].map((person) => `hours ${person}`),
    });
  });

  test("blames the constraint that uses an element, for the element's index", () => {
    const model = new Model((m) => {
      const index = m.int(0, 9);
      m.require(index.ge(5)).named('late');
      m.require(m.element([1, 2, 3], index).ge(0)).named('listed');
      return index;
    });
    expect(explain(model)).toMatchObject({ value: ['late', 'listed'], notes: [] });
  });
});

describe('branch', () => {
  const pigeons = (branch) =>
    new Model((m) => {
      const idle = m.array(40, () => m.bool());
      const cost = m.int(0, 9);
      const [x, y] = m.array(2, () => m.int(0, 9));
      m.require([x.times(y).eq(21), cost.ge(x)]);
      m.minimize(cost);
      branch(m, [...idle, x, y]);
      return [x, y];
    });

  test('best is not held to a poor order, while find follows it', () => {
    const model = pigeons((m, all) => m.branch(all, { pick: 'input-order', values: 'descending' }));
    expect(best(model, { maxNodes: 100_000 })).toMatchObject({ cost: 3, complete: true });
    expect(find(model).value).toEqual([7, 3]);
  });

  test('an empty list changes nothing', () => {
    const [plain, empty] = [pigeons(() => {}), pigeons((m) => m.branch([]))].map((model) => best(model));
    expect([empty.value, empty.stats.nodes]).toEqual([plain.value, plain.stats.nodes]);
  });
});

thoroughTest('a long running total, whose sums are shared, means what it would written out', () => {
  const balance = (days) =>
    new Model((m) => {
      const steps = m.array(days, (day) =>
        day < days - 3 ? m.int(1 - 2 * (day % 2), 1 - 2 * (day % 2)) : m.int(-2, 2),
      );
      const last = steps.reduce((total, step) => {
        const next = total.plus(step);
        m.require([next.ge(0), next.le(2)]);
        return next;
      });
      m.maximize(last.plus(steps.at(-2)));
      return steps.slice(-3);
    });
  const [short, long] = [5, 1001].map(balance);
  expect([count(long).value, best(long).cost, [...long]]).toEqual([
    count(short).value,
    best(short).cost,
    [...short],
  ]);
});
