// Counting by state, fair draws and rankings, as whole commands on one thread.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  command,
  fed,
  interleave,
  PYTHON,
  pathTo,
  report,
  time,
  timed,
  weighedCommand,
  work,
} from '../harness.js';
import { dominoes, toDlx } from '../work/cover.js';

/** OEIS A007764, by the vertices on a side. */
const GRID_PATHS = {
  13: '64528039343270018963357185158482118',
  14: '69450664761521361664274701548907358996488',
};

const NETWORKS = [
  ['contiguous-usa.txt --undirected', '--from CA --to ME', 587_218_421_488, 41_877_193_972],
  ['Cogentco.graphml', '--from 180 --to 182', 888_398_856, 148_028_528],
  ['UsCarrier.graphml', '--from 147 --to 40', 1_026_156, 118_391],
  ['Colt.gml', '--from 95 --to 59', 30_600, 2440],
];

const range = (n) => [...Array(n).keys()];
const neighborsAfter = (v, n) => [...(v % n < n - 1 ? [v + 1] : []), ...(v < n * n - n ? [v + n] : [])];

function saved(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** The arguments for the paths between opposite corners. Multiplying modulo a prime shuffles names and edges. */
function gridArguments(folder, n, isShuffled = false) {
  const name = (v) => (isShuffled ? ((v + 1) * 7919) % 10_007 : v);
  const edges = range(n * n).flatMap((v) => neighborsAfter(v, n).map((w) => `${name(v)} ${name(w)}\n`));
  const file = saved(folder, `grid-${n}-${isShuffled}.txt`, (isShuffled ? edges.sort() : edges).join(''));
  return `paths ${file} --undirected --from ${name(0)} --to ${name(n * n - 1)}`;
}

/** GNU time gives a native program's peak memory. TdZdd gets the rows in order, which is best for it. */
function ddpaths(program, folder, n) {
  const lists = range(n * n).map(
    (v) =>
      `${neighborsAfter(v, n)
        .map((w) => w + 1)
        .join(' ')}\n`,
  );
  const file = saved(folder, `grid-${n}.dat`, lists.join(''));
  return () => {
    const start = performance.now();
    const { stderr } = spawnSync('time', ['-f', '%M', program, '-count', file], { encoding: 'utf8' });
    const ms = performance.now() - start;
    if (!stderr.includes(GRID_PATHS[n])) throw new Error(`ddpaths printed ${stderr}`);
    return { ms, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
  };
}

function grids(folder) {
  const { DDPATHS } = process.env;
  if (!DDPATHS) console.log('| TdZdd | skipped: set DDPATHS to its program `ddpaths` | | |');
  for (const n of [13, 14]) {
    const counting = (isShuffled, threads) =>
      weighedCommand(`count ${gridArguments(folder, n, isShuffled)} --threads ${threads}`, GRID_PATHS[n]);
    const rivals = [counting(false, 1), counting(true, 1), counting(false, 2)];
    const [tidy, shuffled, two, peer] = interleave(
      3,
      ...rivals,
      ...(DDPATHS ? [ddpaths(DDPATHS, folder, n)] : []),
    );
    const name = `paths of a ${n}×${n} grid`;
    if (peer) {
      report(
        name,
        peer.ms / tidy.ms,
        "times TdZdd's speed",
        { atLeast: 1.5 },
        `${time(tidy)}; ${time(peer)}`,
      );
      const sizes = [tidy, peer].map(({ megabytes }) => `${megabytes.toFixed(0)} MB`).join('; ');
      report(name, tidy.megabytes / peer.megabytes, "times TdZdd's memory", { atMost: 0.5 }, sizes);
    }
    const times = (first) => `${time(first)}; ${time(tidy)}`;
    report(
      `${name}, shuffled`,
      shuffled.ms / tidy.ms,
      'times the time in order',
      { atMost: 2 },
      times(shuffled),
    );
    report(
      `${name}, two threads`,
      tidy.ms / two.ms,
      'times one thread',
      n === 14 ? { atLeast: 1.5 } : {},
      times(two),
    );
  }
  const [drawn] = interleave(3, command(`sample ${gridArguments(folder, 10)} --draws 10000 --seed 1`));
  report('10,000 uniform paths across a 10×10 grid', drawn.ms, 'ms', { atMost: 3000 }, '');
}

function networks(corpus) {
  const usa = `${join(corpus, 'networks/contiguous-usa.txt')}`;
  const counts = [
    ...NETWORKS.flatMap(([file, ends, paths, cycles]) => [
      [`paths ${join(corpus, 'networks', file)} ${ends}`, paths],
      [`cycles ${join(corpus, 'networks', file)}`, cycles],
    ]),
    [`paths ${usa} --undirected --from CA --to ME --max-length 17`, 1_369_534],
    [`paths ${usa} --undirected --from CA --to ME --hamiltonian`, 924_876],
    [`paths ${join(corpus, 'networks/Cogentco.graphml')} --from 180 --to 182 --max-length 42`, 110_200],
    [`colorings ${usa} --colors 4`, 25_623_183_458_304],
  ];
  const runs = interleave(
    3,
    ...counts.map(([args, expected]) => command(`count ${args} --threads 1`, expected)),
  );
  const slowest = Math.max(...runs.map(({ ms }) => ms));
  report(`the slowest of ${counts.length} counts on real networks`, slowest, 'ms', { atMost: 1000 }, '');
}

function tilings(folder) {
  const [small, large] = [12, 16].map((n) => saved(folder, `dominoes-${n}.dlx`, toDlx(dominoes(n))));
  const { DLX6 } = process.env;
  const peer = fed(DLX6, [], small, '53060477521960000');
  const ours = command(`count cover ${small} --threads 1`, '53060477521960000');
  const [twelve, theirs] = interleave(5, ours, ...(DLX6 ? [peer] : []));
  report(
    'domino tilings of 12×12',
    twelve.ms,
    'ms',
    { atMost: 1000 },
    theirs ? `DLX6 takes ${time(theirs)}` : '',
  );
  const [sixteen] = interleave(
    1,
    command(`count cover ${large} --threads 1`, '2444888770250892795802079170816'),
  );
  report('domino tilings of 16×16', sixteen.ms, 'ms', {}, '');

  const [keyed, plain] = interleave(
    7,
    ...[512, 0].map((megabytes) => work('cover', 'countOurs', 365_596, 'queens14', megabytes)),
  );
  const detail = `${time(keyed)}; ${time(plain)}`;
  report(
    'queens 14 as a cover',
    keyed.ms / plain.ms,
    'times the time with no memory',
    { atMost: 1.05 },
    detail,
  );
}

function flights(corpus) {
  if (spawnSync(PYTHON, ['-c', 'import networkx']).status !== 0)
    return console.log('| cheapest routes | skipped: set PYTHON to a Python that has networkx | | |');
  const args = [join(corpus, 'graphs/flights-airport.csv'), 'ABE', 'SFO', '1000'];
  const ranking = `ranked paths ${args[0]} --from ABE --to SFO --weight count --limit 1000 --json`;
  const script = pathTo('./work/networkx_routes.py');
  const [ours, theirs] = interleave(3, command(ranking), () => timed(PYTHON, [script, ...args]));
  const detail = `${time(ours)}; ${time(theirs)}`;
  report(
    'the 1,000 cheapest routes',
    theirs.ms / ours.ms,
    'times the speed of `networkx`',
    { atLeast: 10 },
    detail,
  );
}

export default function ({ corpus, folder }) {
  grids(folder);
  tilings(folder);
  if (!corpus) return console.log('| networks and routes | skipped: set TREMAUX_CORPUS | | |');
  networks(corpus);
  flights(corpus);
}
