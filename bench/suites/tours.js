import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, report, work } from '../harness.js';
import { prepare, solve } from '../workloads.js';

const SECONDS = 10;
const LIMIT = { timeout: 1000 * SECONDS };
/** `best` stops at its first plan when any cost will do. */
const FIRST_PLAN = { target: 1e15 };

// The best known costs, as the files' authors and their successors have published them.
const X = {
  'n101-k25': 27_591,
  'n200-k36': 58_578,
  'n331-k15': 31_102,
  'n502-k39': 69_226,
  'n1001-k43': 72_355,
};
const SOLOMON = { C101: 828.94, R101: 1642.88, R201: 1149.68, RC101: 1643.41, RC201: 1265.56 };
const LI_AND_LIM = { lc101: 828.94, lr101: 1650.8, lrc101: 1708.8 };
const SMALL_TSPLIB = {
  ulysses22: 7013,
  bays29: 2020,
  att48: 10_628,
  gr48: 5046,
  berlin52: 7542,
  kroA100: 21_282,
};
const LARGE_TSPLIB = { a280: 2579, pcb442: 50_778, pr1002: 259_045 };

const plan = (file, options = LIMIT) => work('tours', 'plan', undefined, file, JSON.stringify(options))();
const gapOf = (cost, known) => 100 * (cost / known - 1);
const shown = (gaps) => gaps.map((gap) => gap.toFixed(2)).join(', ');

function hgs(file, folder) {
  const solution = join(folder, 'hgs.sol');
  execFileSync(process.env.HGS, [file, solution, '-t', `${SECONDS}`, '-log', '0']);
  return Number(/Cost (\S+)/.exec(readFileSync(solution, 'utf8'))[1]);
}

function meanGap(title, costs, fileOf, atMost, peerName, peer) {
  const gaps = Object.entries(costs).map(([name, known]) =>
    [plan(fileOf(name)).cost, peer?.(fileOf(name))].map((cost) => gapOf(cost, known)),
  );
  const [ours, theirs] = [0, 1].map((side) => gaps.map((pair) => pair[side]));
  report(`${title}: the mean gap`, mean(ours), '%', { atMost }, shown(ours));
  if (peer)
    report(`the same by ${peerName}`, mean(theirs), '%', { atLeast: +mean(ours).toFixed(3) }, shown(theirs));
}

function circuitsByHand(fileOf) {
  // The costs are PyVRP's after 15 s.
  for (const [name, params, known] of [
    ...['element', 'total', 'arcs'].map((form) => ['cities.mjs', { form }, 10_952]),
    ['vans.mjs', {}, 1327],
  ]) {
    const [first, last] = [FIRST_PLAN, LIMIT].map((options) =>
      solve('best', fileOf(name), params, options)(),
    );
    const title = `${name} ${Object.values(params)}`;
    report(`${title}: the gap`, gapOf(last.cost, known), '%', { atMost: 2 }, `${last.cost}`);
    report(`${title}: a first plan`, first.ms, 'ms', { atMost: 2000 }, '');
  }
}

export default function (context) {
  const fileOf = prepare(context);
  if (!fileOf) return;
  const { corpus, folder } = context;
  const named =
    (ending, start = '') =>
    (name) =>
      join(corpus, 'tours', start + name + ending);
  meanGap(
    'five X instances',
    X,
    named('.vrp', 'X-'),
    0.6,
    'HGS',
    process.env.HGS && ((file) => hgs(file, folder)),
  );
  const first = plan(named('.vrp')('X-n1001-k43'), FIRST_PLAN);
  report('a first plan for 1,000 stops', first.ms, 'ms', { atMost: 1000 }, '');
  report('a first plan for 1,000 stops', first.megabytes, 'MB', { atMost: 300 }, '');
  meanGap("five of Solomon's", SOLOMON, named('.txt'), 1);
  meanGap("three of Li and Lim's", LI_AND_LIM, named('.txt'), 1);
  for (const [name, optimum] of Object.entries(SMALL_TSPLIB)) {
    const { ms, cost, complete } = plan(named('.tsp')(name));
    if (complete && cost !== optimum) throw new Error(`${name} proved ${cost}, not ${optimum}`);
    report(`${name}, proved`, complete ? ms : Infinity, 'ms', { atMost: LIMIT.timeout }, '');
  }
  for (const [name, optimum] of Object.entries(LARGE_TSPLIB)) {
    const { cost, bound } = plan(named('.tsp')(name));
    report(
      `${name}: the gap`,
      gapOf(cost, optimum),
      '%',
      { atMost: 1.5 },
      `${cost}, with a bound of ${bound}`,
    );
  }
  circuitsByHand(fileOf);
}
