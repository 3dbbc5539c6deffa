// How each reader grows with its input, and how soon it refuses one that is past a limit.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { interleave, MAIN, report, time, weighedCommand } from '../harness.js';

const HEAP_MEGABYTES = 256;

const lines = (count, lineAt, joint = '\n') =>
  Array.from({ length: count }, (_, place) => lineAt(place)).join(joint);
const chain = (size, text) => ({ text, args: 'count reachable FILE --from 1', answer: size + 1 });
const edges = (size, spell, joint) => lines(size, (place) => spell(place + 1, place + 2), joint);

/** Each takes a number of edges, options, puzzles or squares. */
const INPUTS = {
  'edges.txt': (size) =>
    chain(
      size,
      edges(size, (a, b) => `${a} ${b}`),
    ),
  'edges.csv': (size) => chain(size, `from,to\n${edges(size, (a, b) => `${a},${b}`)}`),
  'edges.json': (size) => chain(size, `{${edges(size, (a, b) => `"${a}":[${b}]`, ',')}}`),
  'edges.dot': (size) => chain(size, `digraph {${edges(size, (a, b) => `${a}->${b}`)}}`),
  'edges.col': (size) => chain(size, `p edge ${size + 1} ${size}\n${edges(size, (a, b) => `e ${a} ${b}`)}`),
  'edges.graphml': (size) =>
    chain(
      size,
      `<graphml><graph edgedefault="directed">${lines(size + 1, (place) => `<node id="${place + 1}"/>`)}${edges(size, (a, b) => `<edge source="${a}" target="${b}"/>`)}</graph></graphml>`,
    ),
  'pasted.txt': (size) => chain(size, `\tFrom\tTo\n${edges(size, (a, b) => `${a % 2 || ''}\t${a}\t${b}`)}`),
  'arrows.txt': (size) => ({
    ...chain(size, `1 -> v 2\n${edges(size, (a, b) => `v ${a + 1} -> v ${b + 1}`)}`),
    answer: size + 2,
  }),
  'edges.adjlist': (size) =>
    chain(
      size,
      edges(size, (a, b) => `${a} ${b} 1`),
    ),
  'edges.sif': (size) =>
    chain(
      size,
      edges(size, (a, b) => `${a} pp ${b}`),
    ),
  'edges.gr': (size) => chain(size, `p tw ${size + 1} ${size}\n${edges(size, (a, b) => `${a} ${b}`)}`),
  'edges.net': (size) => chain(size, `*Vertices ${size + 1}\n*Arcs\n${edges(size, (a, b) => `${a} ${b}`)}`),
  'edges.mtx': (size) =>
    chain(
      size,
      `%%MatrixMarket matrix coordinate pattern general\n${size + 1} ${size + 1} ${size}\n${edges(size, (a, b) => `${a} ${b}`)}`,
    ),
  'edges.gml': (size) =>
    chain(
      size,
      `graph [${lines(size + 1, (place) => `node [ id ${place + 1} ]`)}${edges(size, (a, b) => `edge [ source ${a} target ${b} ]`)}]`,
    ),
  'edges.gexf': (size) =>
    chain(
      size,
      `<gexf><graph><nodes>${lines(size + 1, (place) => `<node id="${place + 1}"/>`)}</nodes><edges>${edges(size, (a, b) => `<edge source="${a}" target="${b}"/>`)}</edges></graph></gexf>`,
    ),
  'cruiser.json': (size) =>
    chain(
      size,
      `{"modules":[${edges(size, (a, b) => `{"source":"${a}","dependencies":[{"resolved":"${b}"}]}`, ',')}]}`,
    ),
  'npm.json': (size) =>
    chain(
      size,
      `{"name":"1",${edges(size, (_, b) => `"dependencies":{"${b}":{"version":"1"`, ',')}${'}}'.repeat(size)}}`,
    ),
  'matrix.csv': (size) => {
    const n = Math.round(Math.sqrt(10 * size));
    return chain(
      n - 1,
      lines(n, (row) => lines(n, (column) => Number(column === (row + 1) % n), ',')),
    );
  },
  'options.dlx': (size) => ({
    text: `${lines(size, String, ' ')}\n${lines(size, String)}`,
    args: 'count cover FILE',
    answer: 1,
  }),
  'puzzles.txt': (size) => ({
    text: lines(size, () => '.234341221434321'),
    args: 'count sudoku FILE --size 4',
    answer: lines(size, () => 1),
  }),
  'board.txt': (size) => {
    const n = Math.round(Math.sqrt(size));
    return { text: lines(n, () => 'x'.repeat(n)), args: 'count queens FILE', answer: 0 };
  },
};

const PAST_LIMITS = {
  'wide.txt': ['count queens FILE', () => lines(2001, () => '.'.repeat(2001))],
  'long.txt': ['count sudoku FILE', () => '.'.repeat(20_000_000)],
  'large.dot': ['count cycles FILE', () => `digraph {${'a->b;'.repeat(2_100_000)}}`],
  'deep.dot': ['count cycles FILE', () => `digraph ${'{'.repeat(1_000_000)}`],
  'deep.graphml': ['count cycles FILE', () => `<graphml>${'<a>'.repeat(1_000_000)}`],
  'deep.json': ['count cycles FILE', () => `${'['.repeat(1_000_000)}${']'.repeat(1_000_000)}`],
  'deep.gml': ['count cycles FILE', () => `graph [${'a ['.repeat(1_000_000)}`],
  'deep.gexf': ['count cycles FILE', () => `<gexf>${'<a>'.repeat(1_000_000)}`],
  'vast.net': ['count cycles FILE', () => '*Vertices 2000000000'],
  'vast.mtx': ['count cycles FILE', () => '%%MatrixMarket matrix array real general\n2000000000 2000000000'],
  'vast.col': ['count cycles FILE', () => 'p edge 2000000000 1\ne 1 2'],
  'vast.txt': ['count cycles FILE', () => Buffer.alloc(257 * 2 ** 20, 'a b\n')],
};

export default function ({ folder }) {
  const saved = (name, text, args) => {
    writeFileSync(join(folder, name), text);
    return args.replace('FILE', join(folder, name));
  };
  for (const [name, make] of Object.entries(INPUTS)) {
    const [large, usual] = interleave(
      3,
      ...[100_000, 10_000].map((size) => {
        const { text, args, answer } = make(size);
        return weighedCommand(`${saved(`${size}-${name}`, text, args)} --threads 1`, answer);
      }),
    );
    const memory = `${large.megabytes.toFixed(0)} MB; ${usual.megabytes.toFixed(0)} MB`;
    report(
      `\`${name}\``,
      large.ms / usual.ms,
      'times the time for a tenth',
      { atMost: 12 },
      `${time(large)}; ${time(usual)}; ${memory}`,
    );
  }
  const refusals = Object.entries(PAST_LIMITS).map(([name, [args, make]]) => {
    const words = saved(name, make(), args).split(' ');
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [
      `--max-old-space-size=${HEAP_MEGABYTES}`,
      MAIN,
      ...words,
    ]);
    if (status !== 2) throw new Error(`${name} gave status ${status}: ${stderr}`);
    return { name, ms: performance.now() - start };
  });
  const [slowest] = refusals.sort((a, b) => b.ms - a.ms);
  report(
    `the slowest of ${refusals.length} refusals, in a heap of ${HEAP_MEGABYTES} MB`,
    slowest.ms,
    'ms',
    { atMost: 2000 },
    `\`${slowest.name}\``,
  );
}
