// What every problem must do. A problem joins with one call:
//
//   conforms('name', arbitrary of { problem, expected })
//
// `expected` holds the solutions in order, from a naive solver that shares no code with the problem.
// A problem with a cost adds `costOf(solution)`.
// A sample may add `counters`: functions that make counting jobs which small inputs would not be given.

import fc from 'fast-check';
import { best, count, sample as draw, find, InputError, profile, ranked, solutions, trace } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../src/core/job.js';
import { seededRandom } from '../../src/core/random.js';
import { Walk } from '../../src/core/walk.js';
import { effort } from './effort.js';
import { jobOf, questionOf, sweepsOf, TotalingLedger } from './jobs.js';
import { expectUniform } from './uniform.js';

const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const sorted = (list) =>
  list.map((solution) => JSON.stringify(solution instanceof Map ? [...solution] : solution)).sort();
const seeds = fc.option(fc.nat(), { nil: undefined });
const NO_BUDGET = { ms: Infinity, nodes: Infinity, solutions: Infinity };

export async function collect(listing) {
  const found = [];
  for await (const solution of listing) found.push(solution);
  return found;
}

/** Finishes tasks in random order and slices, splitting them, changing hands and delivering twice. */
export function runChaotically(makeJob, random, tasks = [EVERYTHING]) {
  const ledger = new TotalingLedger(tasks, 0);
  const jobs = [makeJob(), makeJob()];
  const most = 2 ** (1 + random(7));
  const slice = (task) => {
    const worker = random(2);
    if (random(4) === 0) jobs[worker] = makeJob();
    const budget = {
      ms: random(8) ? Infinity : 0,
      nodes: 1 + random(most),
      solutions: random(2) ? Infinity : 1 + random(3),
    };
    // A worker may not have heard of the latest improvement.
    const { score: scoreToBeat, point: pointToBeat } = (random(4) && ledger.incumbent) || {};
    return jobs[worker].run(overTheWire(task), { ...budget, scoreToBeat, pointToBeat });
  };
  while (ledger.open.length > 0) {
    let entry = ledger.open[random(ledger.open.length)];
    if (random(3) === 0) entry = ledger.split(entry);
    if (random(6) === 0) slice(entry.task);
    const deliveries = random(5) ? [slice(entry.task)] : [slice(entry.task), slice(entry.task)];
    const accepted = deliveries.map((outcome) => ledger.retire(entry, outcome));
    if (!accepted[0] || accepted[1]) throw new Error('an entry must be retired exactly once');
    // A portfolio keeps its progress in the job, so one that changes hands this often must go on as a position would.
    const stopped = ledger.open.findIndex(({ resumeAt }) => resumeAt);
    if (stopped >= 0 && random(4) === 0) {
      const { task, resumeAt } = ledger.open[stopped];
      ledger.open[stopped] = { task: { ...task, from: resumeAt }, cut: null };
    }
  }
  return ledger;
}

/** Cuts a search into about `pieces` tasks, or all that it can be cut into. What that finds is in the ledger. */
function cutUp(job, pieces) {
  const ledger = new TotalingLedger([EVERYTHING], 0);
  for (let turn = 0; ledger.open.length > 0 && ledger.open.length < pieces && turn < 4 * pieces; turn++) {
    const entry = ledger.open[turn % ledger.open.length];
    if (entry.cut) ledger.split(entry);
    else ledger.retire(entry, job.run(entry.task, { ...NO_BUDGET, nodes: 1 }));
  }
  return ledger;
}

function countingJobs({ problem, counters = [] }, seed) {
  const question = questionOf('count', { seed });
  return [
    () => new Walk(problem, question),
    () => jobOf(problem, question),
    ...sweepsOf(problem),
    ...counters,
  ];
}

function optimumOf({ problem, expected, costOf }) {
  const costs = expected.map(costOf).sort((a, b) => a - b);
  return costs.at(problem.goal === 'maximize' ? -1 : 0);
}

function expectOptimal(sample, { value, cost, found, complete }) {
  expect({ cost, found, complete }).toEqual({
    cost: optimumOf(sample),
    found: sample.expected.length > 0,
    complete: true,
  });
  if (found) expect([sample.costOf(value), sample.expected]).toEqual([cost, expect.arrayContaining([value])]);
}

export function conforms(name, samples, { runs = 100, threadedRuns = 4 } = {}) {
  const holds = (title, arbitraries, check, numRuns = runs) =>
    test(title, () =>
      fc.assert(
        fc.asyncProperty(
          samples,
          ...arbitraries,
          async (sample, ...values) => void (await check(await sample, ...values)),
        ),
        { numRuns: effort(numRuns) },
      ),
    );

  describe(`${name} conforms`, () => {
    holds('lists, counts and finds what the naive solver does', [], ({ problem, expected }) => {
      const listing = solutions(problem);
      expect([...listing]).toEqual(expected);
      const whole = { value: BigInt(expected.length), complete: true, stoppedBy: null, position: null };
      expect(listing).toMatchObject(whole);
      expect(count(problem)).toMatchObject(whole);
      const found = find(problem);
      expect(found).toMatchObject({ found: expected.length > 0, complete: true });
      if (found.found) expect(expected).toContainEqual(found.value);
      expect(find(problem).value).toEqual(found.value);
    });

    holds('can be searched twice at once, and gives solutions away', [], ({ problem, expected }) => {
      const [first, second] = [solutions(problem), solutions(problem)];
      for (const solution of expected.slice(0, 20)) {
        const taken = first.next().value;
        if (Array.isArray(taken)) taken.fill(null);
        expect(second.next().value).toEqual(solution);
      }
    });

    holds('a seed changes the order only, and repeatably', [fc.nat()], ({ problem, expected }, seed) => {
      const shuffled = [...solutions(problem, { seed })];
      expect(sorted(shuffled)).toEqual(sorted(expected));
      expect([...solutions(problem, { seed })]).toEqual(shuffled);
      const found = find(problem, { seed });
      expect(found.found).toBe(expected.length > 0);
      if (found.found) expect(expected).toContainEqual(found.value);
    });

    holds(
      'honors limits',
      [fc.nat(12), fc.nat(60), seeds],
      ({ problem, expected }, limit, maxNodes, seed) => {
        const isReached = expected.length >= limit;
        const limited = {
          value: BigInt(Math.min(limit, expected.length)),
          complete: !isReached,
          stoppedBy: isReached ? 'limit' : null,
        };
        expect(count(problem, { limit, seed })).toMatchObject(limited);
        const listing = solutions(problem, { limit });
        expect([...listing]).toEqual(expected.slice(0, limit));
        expect(listing).toMatchObject(limited);

        const { value, complete, stoppedBy, stats } = count(problem, { maxNodes, seed });
        expect(stats.nodes).toBeLessThanOrEqual(maxNodes);
        expect(stoppedBy).toBe(complete ? null : 'maxNodes');
        expect(value).toBeLessThanOrEqual(expected.length);
        if (complete) expect(value).toBe(BigInt(expected.length));
      },
    );

    holds('survives pausing, splitting and double delivery', [fc.nat(), seeds], (sample, chance, seed) => {
      const { problem, expected } = sample;
      const random = seededRandom(chance);
      const listed = runChaotically(() => new Walk(problem, questionOf('list', { seed })), random);
      const inOrder = seed === undefined ? expected : [...solutions(problem, { seed })];
      expect(listed.batches.flatMap((batch) => batch.solutions)).toEqual(inOrder);
      for (const makeJob of countingJobs(sample, seed)) {
        expect(runChaotically(makeJob, random).count).toBe(
          BigInt(expected.length) * (makeJob().unitsPerSolution ?? 1n),
        );
      }
      const finds = runChaotically(() => jobOf(problem, questionOf('find', { seed })), random);
      expect(finds.batches.length > 0).toBe(expected.length > 0);
    });

    holds('pieces add up, however many', [fc.constantFrom(2, 3, 7, 200), seeds], (sample, shards, seed) => {
      for (const makeJob of countingJobs(sample, seed)) {
        const ledger = cutUp(makeJob(), shards);
        const parts = ledger.open.map(({ task }) => makeJob().run(overTheWire(task), NO_BUDGET));
        const total = parts.reduce((sum, part, index) => {
          const rest = part.reached ? [{ from: part.reached, to: ledger.open[index].task.to }] : [];
          return sum + part.count + runChaotically(makeJob, seededRandom(0), rest).count;
        }, ledger.count);
        expect(total).toBe(BigInt(sample.expected.length) * (makeJob().unitsPerSolution ?? 1n));
      }
    });

    holds(
      'answers in shards',
      [fc.constantFrom(1, 2, 3, 9), seeds],
      async (sample, shards, seed) => {
        const { problem, expected, costOf } = sample;
        const inShards = (verb) =>
          Promise.all(
            Array.from({ length: shards }, (_, place) =>
              verb(problem, { seed, shard: `${place + 1}/${shards}` }),
            ),
          );
        const listed = await inShards((...args) => collect(asyncVerbs.solutions(...args)));
        expect(sorted(listed.flat())).toEqual(sorted(expected));
        const counts = await inShards(asyncVerbs.count);
        const units = counts.reduce((sum, part) => sum + BigInt(part.position?.count ?? part.value), 0n);
        const { unitsPerSolution = 1n } = shards > 1 ? jobOf(problem, questionOf('count', { seed })) : {};
        expect(units).toBe(BigInt(expected.length) * unitsPerSolution);
        const finds = (await inShards(asyncVerbs.find)).filter(({ found }) => found);
        expect(finds.length > 0).toBe(expected.length > 0);
        for (const { value } of finds) expect(expected).toContainEqual(value);
        if (!costOf) return;
        const costs = (await inShards(asyncVerbs.best))
          .flatMap(({ cost }) => cost ?? [])
          .sort((a, b) => a - b);
        expect(costs.at(problem.goal === 'maximize' ? -1 : 0)).toBe(optimumOf(sample));
      },
      Math.min(runs, 20),
    );

    holds('takes a forged position without a crash', [fc.nat()], ({ problem }, chance) => {
      const random = seededRandom(chance);
      const point = () => Array.from({ length: random(5) }, () => (random(8) ? random(3) : random(2 ** 30)));
      for (const verb of problem.goal ? [count, find, best] : [count, find]) {
        const { position } = verb(problem, { timeout: 0 });
        if (!position) continue;
        const forged = {
          ...position,
          tasks: [{ from: point(), to: random(2) ? point() : null }],
          ...(random(4) === 0 && { best: { point: point(), score: String(random(5)) } }),
        };
        try {
          expect(verb(problem, { resume: forged }).complete).toBe(true);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
    });

    holds('resumes from positions', [fc.nat(), seeds], ({ problem, expected }, chance, seed) => {
      const random = seededRandom(chance);
      const pages = [];
      let listing;
      for (let page = 1; !listing?.complete; page++) {
        const stop = random(2) ? { limit: 1 + random(page) } : { maxNodes: 1 + random(4 * page) };
        listing = solutions(problem, { ...stop, seed, resume: listing && overTheWire(listing.position) });
        pages.push(...listing);
      }
      expect(pages).toEqual(seed === undefined ? expected : [...solutions(problem, { seed })]);

      for (const verb of [count, find]) {
        let result;
        for (let page = 1; !result?.complete; page++) {
          result = verb(problem, {
            maxNodes: 1 + random(4 * page),
            seed,
            resume: result && overTheWire(result.position),
          });
        }
        if (verb === count) expect(result.value).toBe(BigInt(expected.length));
        else expect(result.found).toBe(expected.length > 0);
      }
    });

    holds('optimizes, however it is cut up', [fc.nat(), seeds], (sample, chance, seed) => {
      const { problem, expected, costOf } = sample;
      if (!costOf) return expect(() => best(problem)).toThrow(/no cost/);
      const random = seededRandom(chance);
      expectOptimal(sample, best(problem, { seed }));
      const { incumbent } = runChaotically(() => jobOf(problem, questionOf('best', { seed })), random);
      expect(incumbent && costOf(incumbent.solution)).toBe(optimumOf(sample));
      let result;
      for (let page = 1; !result?.complete; page++) {
        const stop = random(2) ? { limit: 1 } : { maxNodes: 1 + random(4 * page) };
        result = best(problem, { ...stop, seed, resume: result && overTheWire(result.position) });
        if (result.found) expect(expected).toContainEqual(result.value);
      }
      expectOptimal(sample, result);
    });

    holds(
      'draws each solution equally often, and repeatably',
      [fc.nat()],
      ({ problem, expected }, seed) => {
        const draws = Math.max(50, Math.min(8 * expected.length, 2000));
        const result = draw(problem, { draws, seed });
        expect(result).toMatchObject({
          complete: true,
          stoppedBy: null,
          seed,
          value: { length: expected.length && draws },
        });
        expectUniform(result.value, expected);
        expect(draw(problem, { draws: 3, seed }).value).toEqual(draw(problem, { draws: 3, seed }).value);
        const stopped = draw(problem, { draws: 3, seed, maxNodes: seed % 30 });
        expect(stopped.stats.nodes).toBeLessThanOrEqual(seed % 30);
        if (!stopped.complete) expect(stopped).toMatchObject({ value: [], stoppedBy: 'maxNodes' });
      },
      Math.min(runs, 50),
    );

    holds('ranks by cost', [fc.nat(40), seeds], ({ problem, expected, costOf }, limit, seed) => {
      if (!costOf) return expect(() => ranked(problem)).toThrow(/no cost/);
      const costs = expected.map(costOf).sort((a, b) => (problem.goal === 'maximize' ? b - a : a - b));
      const ranking = ranked(problem, { seed });
      const all = [...ranking];
      expect(all.map(({ cost }) => cost)).toEqual(costs);
      expect(all.map(({ solution }) => costOf(solution))).toEqual(costs);
      expect(sorted(all.map(({ solution }) => solution))).toEqual(sorted(expected));
      expect(ranking).toMatchObject({ complete: true, value: BigInt(expected.length) });
      expect([...ranked(problem, { limit })].map(({ cost }) => cost)).toEqual(costs.slice(0, limit));
      const stopped = ranked(problem, { maxNodes: limit });
      const given = [...stopped].map(({ cost }) => cost);
      expect(given).toEqual(stopped.complete ? costs : costs.slice(0, given.length));
      expect(stopped.stats.nodes).toBeLessThanOrEqual(limit);
    });

    holds(
      'traces and profiles the same search that it lists',
      [seeds],
      ({ problem }, seed) => {
        const events = Object.fromEntries(['enter', 'prune', 'leave', 'solution'].map((type) => [type, []]));
        for (const event of trace(problem, { seed })) events[event.type].push(event);
        const listing = solutions(problem, { seed });
        expect(events.solution.map((event) => event.solution)).toEqual([...listing]);
        expect([events.enter.length, events.leave.length]).toEqual([
          listing.stats.nodes,
          listing.stats.nodes,
        ]);
        expect(profile(problem, { seed }).value).toMatchObject({
          entered: events.enter.length,
          pruned: events.prune.length,
          solved: events.solution.length,
        });
      },
      Math.min(runs, 25),
    );

    const matchesWhenAsync = async (sample, threads) => {
      const { problem, expected, costOf } = sample;
      if (costOf) expectOptimal(sample, await asyncVerbs.best(problem, { threads }));
      if (costOf)
        expect(await collect(asyncVerbs.ranked(problem, { threads, limit: 5 }))).toEqual([
          ...ranked(problem, { limit: 5 }),
        ]);
      expect((await asyncVerbs.sample(problem, { threads, seed: 1 })).value).toEqual(
        draw(problem, { seed: 1 }).value,
      );
      expect(await collect(asyncVerbs.solutions(problem, { threads }))).toEqual(expected);
      expect(await asyncVerbs.count(problem, { threads })).toMatchObject({
        value: BigInt(expected.length),
        complete: true,
      });
      const found = await asyncVerbs.find(problem, { threads });
      expect(found.found).toBe(expected.length > 0);
      if (found.found) expect(expected).toContainEqual(found.value);
    };
    holds(
      'gives the same answers in tremaux/async',
      [],
      (sample) => matchesWhenAsync(sample, 1),
      Math.min(runs, 25),
    );
    if (threadedRuns > 0)
      holds('gives the same answers on threads', [], (sample) => matchesWhenAsync(sample, 2), threadedRuns);
  });
}
