// Runs only with --gpu. It times the default tuning, and then varies one parameter at a time.
import { command, interleave, report, time, work } from '../harness.js';
import { gpuName } from '../work/queens.js';

const COUNTS = { 12: 14200, 13: 73712, 20: 39029188884, 21: 314666222712, 22: 2691008701644 };
const SWEEP = {
  inFlight: [1, 2, 3, 6],
  workgroupSize: [32, 64, 128, 256],
  invocations: [16_384, 65_536, 262_144, 1_048_576],
  prefixRows: [2, 3, 4, 5, 6],
  tableMegabytes: [8, 32, 128, 512],
};

function sweep(n, rounds, mostValues) {
  const tuned = (tuning) => work('queens', 'countOnGpu', COUNTS[n], n, JSON.stringify(tuning));
  for (const [name, all] of Object.entries(SWEEP)) {
    const values = all.slice(0, mostValues);
    const [usual, ...others] = interleave(
      rounds,
      tuned({}),
      ...values.map((value) => tuned({ [name]: value })),
    );
    for (const [place, other] of others.entries()) {
      const detail = `${time(other)}; ${time(usual)}`;
      report(
        `n=${n}, ${name} ${values[place]}`,
        usual.ms / other.ms,
        "times the default's speed",
        {},
        detail,
      );
    }
  }
}

export default async function () {
  const adapter = await gpuName();
  // Software would take weeks over the real boards, so small ones show that the suite itself works.
  const isSoftware = adapter.startsWith('software');
  const targets = isSoftware
    ? [[13, {}]]
    : [
        [21, { atMost: 3 }],
        [22, { atMost: 13 }],
      ];
  for (const [n, target] of targets) {
    const [whole] = interleave(3, command(`count queens ${n} --gpu`, COUNTS[n]));
    report(`count n=${n}, whole command`, whole.ms / 1000, 's', target, adapter);
  }
  if (isSoftware) sweep(12, 1, 1);
  else sweep(20, 3, Infinity);
}
