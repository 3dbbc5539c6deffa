import { interleave, report, time, work } from '../harness.js';

const PEERS = ['combinatorial-generators', 'obliterator'];

export default function () {
  for (const [kind, name, expected] of [
    ['permutations', 'permutations of 10', 3_628_800],
    ['combinations', 'combinations of 12 from 24', 2_704_156],
  ]) {
    const [ours, ...peers] = interleave(
      9,
      ...['tremaux', ...PEERS].map((library) => work('arrangements', 'list', expected, library, kind)),
    );
    for (const [index, peer] of peers.entries()) {
      report(
        name,
        peer.ms / ours.ms,
        `times the speed of \`${PEERS[index]}\``,
        { atLeast: 1 },
        `${time(ours)}; ${time(peer)}`,
      );
    }
  }
  const [many, few] = interleave(
    1,
    ...[1e8, 1e6].map((limit) => work('arrangements', 'stream', limit, limit)),
  );
  const detail = `${many.megabytes.toFixed(0)} MB; ${few.megabytes.toFixed(0)} MB`;
  report(
    'streaming 100 million solutions',
    many.megabytes / few.megabytes,
    'times the memory of 1 million',
    { atMost: 1.2 },
    detail,
  );
}
