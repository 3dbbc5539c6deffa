import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { interleave, PYTHON, pathTo, report, time, timed, weighedCommand, work } from '../harness.js';
import { EDGES } from '../work/graphs.js';

function comparePaths(graph, name, expected) {
  const peers = [['graphology-simple-path', 5, work('graphs', 'graphology', expected, graph)]];
  if (spawnSync(PYTHON, ['-c', 'import rustworkx']).status === 0) {
    const args = [pathTo('./work/rustworkx_paths.py'), JSON.stringify(EDGES[graph])];
    peers.push(['rustworkx', 1.5, () => timed(PYTHON, args, expected)]);
  } else console.log(`| ${name} | skipped: set PYTHON to a Python that has rustworkx | | |`);

  const [collected, streamed, ...others] = interleave(
    5,
    work('graphs', 'collect', expected, graph),
    work('graphs', 'stream', expected, graph),
    ...peers.map(([, , run]) => run),
  );
  for (const [index, [peer, atLeast]] of peers.entries()) {
    for (const [how, ours] of [
      ['collected', collected],
      ['streamed', streamed],
    ]) {
      const theirs = others[index];
      report(
        `${name}, ${how}`,
        theirs.ms / ours.ms,
        `times the speed of \`${peer}\``,
        { atLeast },
        `${time(ours)}; ${time(theirs)}`,
      );
    }
  }
  report(`${name}, streamed`, streamed.megabytes, 'MB', { atMost: 100 }, '');
}

function searchChain(folder, size) {
  const file = join(folder, `chain-${size}.csv`);
  writeFileSync(file, `from,to\n${Array.from({ length: size - 1 }, (_, v) => `v${v},v${v + 1}\n`).join('')}`);
  return weighedCommand(`find paths ${file} --from v0 --to v${size - 1}`);
}

export default function ({ folder }) {
  comparePaths('grid', '6×6 grid', 1_262_816);
  comparePaths('clique', 'K11', 986_410);
  const [small, large] = interleave(3, searchChain(folder, 1e5), searchChain(folder, 1e6));
  const name = 'read and search a chain of a million';
  report(name, large.megabytes, 'MB', { atMost: 500 }, '');
  report(
    name,
    large.ms / small.ms,
    'times the time for 100,000',
    { atMost: 12 },
    `${time(large)}; ${time(small)}`,
  );
}
