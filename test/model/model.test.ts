import { readFileSync } from 'node:fs';
import {
  best,
  count,
  explain,
  find,
  fromModule,
  InputError,
  Model,
  permutations,
  queens,
  SearchError,
  trace,
} from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { expectRefusal, ROOT, tremaux } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { effort } from '../support/effort.js';

const range = (length) => [...Array(length).keys()];

const pigeons = (birds, holes) =>
  new Model((m) => {
    const nests = m.array(birds, () => m.int(1, holes));
    for (const [i, nest] of nests.entries())
      for (const other of nests.slice(0, i)) m.require(nest.ne(other)).named(`bird ${i}`);
    return nests;
  });

test("solutions come back in the user's shape and values, from threads too", async () => {
  const [east, west] = [{ size: 2 }, { size: 5 }];
  const model = new Model((m) => {
    const [room, other] = [m.choice([east, west]), m.choice([west, 'hall'])];
    const isLate = m.bool();
    const size = room.map((each) => each.size);
    m.require([room.ne(other), isLate.eq(size.gt(3)), other.in([west, 'hall'])]);
    const picked = m.element([room, other], isLate);
    return { room, more: [isLate, new Map([['size', size]])], picked, host: east };
  });
  const expected = [
    { room: east, more: [false, new Map([['size', 2]])], picked: east, host: east },
    { room: east, more: [false, new Map([['size', 2]])], picked: east, host: east },
    { room: west, more: [true, new Map([['size', 5]])], picked: 'hall', host: east },
  ];
  for (const listed of [[...model], await collect(asyncVerbs.solutions(model, { threads: 2 }))]) {
    expect(listed).toEqual(expected);
    expect([listed[0].room === east, listed[0].host === east]).toEqual([true, true]);
  }
  expect(count(model).notes).toEqual([]);
});

test('what is shared in the shape is made once, and keeps its class', () => {
  class Task {
    constructor(start, after) {
      Object.assign(this, { start, after });
    }
  }
  const model = new Model((m) => {
    const tasks = [];
    for (let i = 0; i < 60; i++) tasks.push(new Task(m.int(i, i), new Set(tasks.slice(-2))));
    return tasks;
  });
  const tasks = find(model).value;
  expect([tasks[59].start, tasks[59].after.has(tasks[57]), tasks[59] instanceof Task]).toEqual([
    59,
    true,
    true,
  ]);
});

test('best resumes again and again while its restarts run', () => {
  const model = new Model((m) => {
    const xs = m.array(7, () => m.int(0, 7));
    m.allDifferent(xs);
    m.minimize(m.sum(xs));
    return xs;
  });
  let result;
  for (let page = 1; !result?.complete; page++)
    result = best(model, { maxNodes: page % 2 ? 30 : 600, resume: result?.position });
  expect(result.cost).toBe(21);
});

test('conditions join by the handful, and a value may be mentioned before it is listed', () => {
  const model = new Model((m) => {
    const [a, b, c] = m.array(3, () => m.bool());
    m.require([a.or(b, c), a.and(b, c).eq(false), m.choice(['early']).ne('late')]);
    return [a, b, c, m.choice(['late'])];
  });
  expect(count(model).value).toBe(6n);
});

test('two bounds on one long sum meet', () => {
  const model = new Model((m) => {
    const flags = m.array(60, () => m.bool());
    m.require([m.sum(flags).le(29), m.sum(flags).ge(30)]);
    return flags;
  });
  expect(count(model, { maxNodes: 1 })).toMatchObject({ value: 0n, complete: true });
});

test('a trace names the variables', () => {
  const model = new Model((m) => ({ team: [m.choice(['red', 'blue'])] }));
  expect([...trace(model)][0]).toMatchObject({ label: 'team[0] = "red"' });
});

test('a condition that was never required gets a note', () => {
  const model = new Model((m) => {
    const x = m.int(1, 3);
    x.gt(1);
    return x;
  });
  expect(count(model)).toMatchObject({
    value: 3n,
    notes: [expect.stringMatching(/^1 of the conditions had no effect/)],
  });
});

test('notes name the condition that was not used, and the divisor that could be 0', () => {
  const { notes, value } = count(
    new Model((m) => {
      const [width, height] = [m.int(0, 3), m.int(0, 2)];
      width.plus(1).lt(height);
      m.require(width.div(height).eq(1));
      return { width, height };
    }),
  );
  expect(value).toBe(3n);
  expect(notes).toEqual([
    expect.stringMatching(/Unused: width \+ 2 <= height$/),
    expect.stringMatching(/divisor could be 0.*: height$/),
  ]);
});

test('a model with no variables has one solution', () => {
  expect([[...new Model(() => ({}))], find(new Model(() => [])).value]).toEqual([[{}], []]);
});

describe('wide ranges', () => {
  const wide = (constrain) =>
    new Model((m) => {
      const xs = m.array(3, () => m.int(0, 1e9));
      constrain(m, ...xs);
      return xs;
    });
  const FEW = { maxNodes: 50_000 };

  test('are solved by their bounds', () => {
    const model = wide((m, x, y, z) => m.require([x.plus(y).eq(1e9), x.minus(y).eq(246_913_578), z.eq(7)]));
    expect([...model]).toEqual([[623_456_789, 376_543_211, 7]]);
  });

  test('are optimized in leaps', () => {
    const model = wide((m, x, y, z) => {
      m.require([x.plus(y).le(1e9), z.eq(0)]);
      m.maximize(m.min([x, y]));
    });
    expect(best(model, FEW)).toMatchObject({ cost: 5e8, complete: true });
  });

  test.each([
    (m, x, y, z) => m.require([x.lt(y), y.lt(z), z.le(x)]),
    (m, x, y) => m.require(x.times(2).eq(y.times(2).plus(1))),
    (m, x, y, z) => m.require([x.eq(y.plus(1)), y.ge(m.max([x, z]))]),
  ])('show a contradiction at once: %s', (constrain) => {
    expect(count(wide(constrain), FEW)).toMatchObject({ value: 0n, complete: true });
  });

  test('may be timestamps', () => {
    const [origin, hour] = [1.8e12, 3.6e6];
    const model = new Model((m) => {
      const starts = m.array(2, () => m.int(origin, origin + 24 * hour));
      m.noOverlap(starts.map((start) => ({ start, duration: hour })));
      m.minimize(m.max(starts).minus(m.min(starts)));
      return starts[0].minus(origin).times(1000);
    });
    expect(best(model, FEW)).toMatchObject({ cost: hour, complete: true });
  });

  test('leave a slow contradiction to the search, which can be stopped', () => {
    const model = wide((m, x, y) => m.require([x.times(2).lt(y.times(3)), y.times(3).lt(x.times(2))]));
    expect(count(model, { maxNodes: 20 })).toMatchObject({ value: 0n, stoppedBy: 'maxNodes' });
  });
});

test('all-different sees too many pigeons without searching', () => {
  const model = new Model((m) => {
    const nests = m.array(31, () => m.int(1, 30));
    m.allDifferent(nests);
    return nests;
  });
  expect(count(model, { maxNodes: 1 })).toMatchObject({ value: 0n, complete: true });
});

test('thousands of variables in a chain, and in one sum', () => {
  const model = new Model((m) => {
    const xs = m.array(effort(20_000), () => m.int(0, 9));
    for (let i = 1; i < xs.length; i++) m.require(xs[i].ne(xs[i - 1]));
    return xs.reduce((sum, x) => sum.plus(x));
  });
  expect(find(model).value).toBe(effort(10_000));
});

test('a model that holds a function refuses threads, and reports what it throws', async () => {
  const model = new Model((m) => {
    const x = m.int(1, 3);
    m.predicate([x], () => undefined);
    return x;
  });
  await expect(asyncVerbs.count(model, { threads: 2 })).rejects.toThrow(/holds functions/);
  expect(() => count(model)).toThrow(SearchError);
  expect(() => count(model)).toThrow(/a predicate failed at \[1\]: it returned undefined/);
});

let foreign;
new Model((m) => (foreign = m.int(0, 1)));

test.each([
  [(m) => m.int(3, 2), /range from 3 to 2 is empty/],
  [(m) => m.choice([]), /at least one value/],
  [(m) => m.int(0, 1).eq(foreign), /belongs to another model/],
  [() => foreign, /belongs to another model/],
  [() => foreign.plus(1), /finished/],
  [(m) => m.int(0, 1.5), /whole number, not 1.5/],
  [(m) => m.int(0, 0.5), /whole number, not 0.5/],
  [(m) => m.int(0, 1e9).times(1e9), /overflow/],
  [(m) => m.int(0, 1e9).times(m.int(0, 1e9)), /overflow/],
  [(m) => m.sum(m.array(3, () => m.int(0, 4e14))), /overflow/],
  [(m) => m.int(0, 1) < 1, /x.lt\(y\)/],
  [(m) => m.require(m.int(0, 1) === 1), /expected a condition/],
  [(m) => m.noOverlap([{ start: 0, duration: 1, optional: m.bool() }]), /the field "optional"/],
  [
    (m) => {
      const parent = { x: m.bool() };
      parent.kid = { parent };
      return parent;
    },
    /refers back to itself/,
  ],
  [(m) => m.choice(['night']).eq('nite'), /"nite" is not among the values/],
  [(m) => m.sum([m.choice([1, 2])]), /turn it into one with map/],
  [(m) => m.allDifferent([m.choice([1]), m.int(0, 1)]), /not with numbers/],
  [(m) => m.allowed([m.bool()], [[0, 1]]), /list of 1 values/],
  [(m) => m.branch([], { pick: 'first' }), /pick must be one of/],
  [() => {}, /must return its variables/],
  [(m) => m.bool().implies(m.allDifferent([m.int(0, 1)])), /onlyIf/],
  [(m) => m.require(m.allDifferent([m.int(0, 1)])), /onlyIf/],
  [(m) => m.allDifferent([m.int(0, 1)]).onlyIf(m.int(0, 5)), /expected a condition/],
  [(m) => m.cumulative([{ start: 0, duration: 1 }], 1), /needs a start, a duration and a demand/],
  [(m) => m.cumulative([{ start: 0, duration: 1, demand: m.int(-1, 1) }], 1), /a demand could be -1/],
  [(m) => m.cumulative([]), /needs a capacity/],
  [(m) => m.noOverlap2d([{ x: 0, y: 0, width: 1 }]), /needs an x, a y, a width and a height/],
  [(m) => m.circuit([m.int(0, 1)], { optinal: true }), /no option "optinal"/],
  [(m) => m.automaton([m.bool()], { accepting: [], transitions: [] }), /needs a start state/],
  [(m) => m.automaton([m.bool()], { start: 0, accepting: [], transitions: [[0, 1]] }), /must be \[state/],
  [
    (m) => m.automaton([m.bool()], { start: 'a', accepting: [], transitions: [['A', true, 'A']] }),
    /leaves the start/,
  ],
  [(m) => m.runs([m.choice(['on'])], 'of', { max: 1 }), /"of" is not among the values/],
  [(m) => m.runs([m.bool()], true, { min: 3, max: 2 }), /max must be/],
  [(m) => m.inverse([m.int(0, 1)], []), /lists of 1 and 0 items/],
  [(m) => m.int(0, 1).div(0), /divisor cannot be 0/],
  [(m) => m.element([1, 2], m.int(0, 1), m.int(0, 1)), /list/],
  [(m) => m.ifElse(m.int(0, 5), 1, 2), /expected a condition/],
])('refuses where it is written: %s', (describeIt, message) => {
  expect(() => new Model(describeIt)).toThrow(message);
  expect(() => new Model(describeIt)).toThrow(InputError);
});

describe('explain', () => {
  test('says when its budget ran out', async () => {
    expect(explain(pigeons(12, 11), { maxNodes: 100 })).toMatchObject({
      found: false,
      complete: false,
      stoppedBy: 'maxNodes',
    });
    const signal = AbortSignal.abort();
    expect(await asyncVerbs.explain(pigeons(12, 11), { signal })).toMatchObject({
      complete: false,
      stoppedBy: 'signal',
    });
  });

  test('is for models', () => {
    expect(() => explain(queens(3))).toThrow(/for a Model/);
    expectRefusal('explain queens 3', /for a Model/);
  });

  test('in the command', () => {
    const args = (seats) => ['explain', 'examples/wedding.ts', '--params', `{"seats": ${seats}}`];
    expect(tremaux(args(3))).toEqual({ status: 0, stdout: 'a table seats 3\n', stderr: '' });
    expect(tremaux(args(4))).toMatchObject({ status: 1, stdout: '' });
  });
});

describe('examples', () => {
  const example = (name, params?) => fromModule(`${ROOT}/examples/${name}.ts`, params);

  test('the project waits for its crew', async () => {
    const jobs = Object.fromEntries(
      range(6).map((job) => [
        job,
        { days: 1 + ((job * 5) % 4), after: job > 3 ? [job - 4] : [], needs: { all: 1 + (job % 3) } },
      ]),
    );
    // Some order of the jobs, each started as early as it fits, is optimal (Kolisch, 1996).
    const spans = [...permutations(range(6))].map((order) => {
      const [busy, ends] = [range(30).fill(0), []];
      for (const job of order) {
        const { days, after, needs } = jobs[job];
        let start = Math.max(0, ...after.map((other) => ends[other] ?? 20));
        while (busy.slice(start, start + days).some((workers) => workers + needs.all > 4)) start++;
        for (const day of range(days)) busy[start + day] += needs.all;
        ends[job] = start + days;
      }
      return Math.max(...ends);
    });
    expect(best(await example('project', { jobs, crew: { all: 4 } })).cost).toBe(Math.min(...spans));
  });

  test('the delivery round is the shortest of all orders that keep the windows', async () => {
    const minutes = range(7).map((from) =>
      range(7).map((to) => (from === to ? 0 : 5 + ((from * 7 + to * to * 3) % 23))),
    );
    const windows = range(7).map((stop) =>
      stop === 0 ? [0, 0] : [(stop * 37) % 60, 70 + ((stop * 37) % 60)],
    );
    const lengths = [...permutations([1, 2, 3, 4, 5, 6])].flatMap((order) => {
      let [place, clock, length] = [0, 0, 0];
      for (const stop of order) {
        clock = Math.max(windows[stop][0], clock + 5 + minutes[place][stop]);
        if (clock > windows[stop][1]) return [];
        [place, length] = [stop, length + minutes[place][stop]];
      }
      return length + minutes[place][0];
    });
    const round = await example('delivery', { minutes, windows });
    expect(best(round).cost).toBe(Math.min(...lengths));
    expect(count(round).value).toBe(BigInt(lengths.length));
  });

  test('the nonogram has one picture', () => {
    const heart = ['.##.##.', '#######', '#######', '.#####.', '..###..', '...#...'];
    expect(tremaux('list examples/nonogram.ts').stdout.replaceAll(' ', '').trim()).toBe(heart.join('\n'));
  });

  test('the factory keeps its cleaning times, and pays for just the orders that are late', async () => {
    const { value, costs, broken, complete } = best(await example('factory'));
    const [due, colors] = [
      { doors: 90, frames: 75, shelves: 85, stools: 100, signs: 80 },
      { doors: 'white', frames: 'black', shelves: 'white', stools: 'red', signs: 'red' },
    ];
    const late = new Set(
      value.filter(({ name, end }) => end > due[name]).map(({ name }) => `the ${name} are on time`),
    );
    expect([complete, broken.map(({ name }) => name), late.size > 0]).toEqual([true, [...late], true]);
    expect(costs[0]).toBeCloseTo(broken.reduce((sum, { price }) => sum + price, 0));
    for (const booth of ['booth1', 'booth2']) {
      const coats = value.filter(({ machine }) => machine === booth).sort((a, b) => a.start - b.start);
      for (const [place, { name, start }] of coats.slice(1).entries()) {
        const [from, to] = [colors[coats[place].name], colors[name]];
        expect(start - coats[place].end).toBeGreaterThanOrEqual(from === to ? 0 : to === 'white' ? 30 : 10);
      }
    }
  });

  test('the re-plan ranks changes before the people troubled', async () => {
    const published = JSON.parse(readFileSync(`${ROOT}/examples/published-rota.json`, 'utf8'));
    const { value, complete } = best(await example('replan'), { hint: published });
    const changes = Object.keys(published).map(
      (person) => value[person].filter((shift, day) => shift !== published[person][day]).length,
    );
    // Bob gives up two shifts, and someone must take each.
    expect(changes.reduce((sum, each) => sum + each)).toBe(4);
    expect({ complete, troubled: changes.filter(Boolean).length, bob: value.Bob.slice(0, 2) }).toEqual({
      complete: true,
      troubled: 3,
      bob: ['off', 'off'],
    });
  });

  test('SEND + MORE = MONEY', async () => {
    expect([...(await example('send-more-money'))]).toEqual([{ send: 9567, more: 1085, money: 10652 }]);
  });

  test('the zebra puzzle', async () => {
    expect([...(await example('zebra'))]).toMatchObject([{ Japanese: 5, zebra: 5, Norwegian: 1, water: 1 }]);
  });

  test('the job shop has its published makespan', async () => {
    expect(await asyncVerbs.best(example('job-shop'), { threads: 2 })).toMatchObject({
      cost: 55,
      complete: true,
    });
  });

  test('at the wedding, one wish must go', async () => {
    expect(best(await example('wedding'))).toMatchObject({ cost: 1, complete: true });
  });

  test('the rota keeps its rules, and has no penalty', async () => {
    const { value, cost } = best(await example('rota'));
    const lines = value.map((own) => own.map((shift) => shift[0]).join(''));
    const times = (text, letter) => text.split(letter).length - 1;
    for (const [person, line] of lines.entries()) {
      expect(line).not.toMatch(/le|ne|nl|[^o]{6}/);
      expect([9, 10]).toContain(times(line, 'o'));
      expect([3, 4, 5]).toContain(times(line, 'n'));
      expect([...line].filter((_, day) => (day + 3 * person) % 14 === 0)).toEqual(['o', 'o']);
    }
    for (let day = 0; day < 28; day++) {
      expect([...'eln'].map((letter) => times(lines.map((line) => line[day]).join(''), letter))).toEqual([
        5, 5, 3,
      ]);
    }
    expect(cost).toBe(0);
  });
});
